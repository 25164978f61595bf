"""BenchIE's fact clusters."""

import re
from pathlib import Path

from spacy_oie.data.corpus import Corpus, Extraction, Labelled
from spacy_oie.files import at_line, numbered_lines

_SENTENCE = re.compile(r"sent_id:\s*(\S+)\s+(.*)")
_CLUSTER = re.compile(r"\d+\s*-->\s*Cluster\s+\d+:?", re.IGNORECASE)


def read_clusters(path: Path, text: str) -> Corpus:
    corpus: Corpus = []
    cluster = 0
    for number, line in numbered_lines(text):
        line = line.strip()
        if sentence := _SENTENCE.fullmatch(line):
            corpus.append(Labelled(sentence[2], tokenised=True, id=sentence[1]))
            cluster = 0  # A sentence's first cluster may lack its header.
        elif _CLUSTER.fullmatch(line):
            cluster += 1
        else:
            slots = [slot.strip() for slot in line.split(" --> ")]
            with at_line(path, number):
                if len(slots) < 3 or not corpus:
                    raise ValueError("expected 'sent_id:', a cluster's header or 'subject --> relation --> object'")
            corpus[-1].extractions.append(Extraction(slots[0], slots[1], tuple(slots[2:]), cluster=cluster))
    return corpus
