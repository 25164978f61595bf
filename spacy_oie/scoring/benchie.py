"""BenchIE: a prediction must equal one wording of a fact, in all three slots. It ignores confidence."""

import re
from collections.abc import Sequence
from functools import lru_cache

from spacy_oie.data.corpus import Extraction
from spacy_oie.scoring.tally import Step, Tally, binarised


@lru_cache(maxsize=1 << 14)
def _wordings(slot: str) -> frozenset[str]:
    wordings = [""]
    for i, part in enumerate(re.split(r"\[([^\]]*)\]", slot)):
        wordings = [wording + part for wording in wordings] + (wordings if i % 2 else [])
    return frozenset(" ".join(wording.split()) for wording in wordings)


def _cluster(gold: Sequence[Extraction], predicted: Extraction) -> int | None:
    slots = [" ".join(slot.split()) for slot in binarised(predicted.slots)]
    for i, wording in enumerate(gold):
        theirs = wording.slots
        if len(slots) == len(theirs) and all(a in _wordings(b) for a, b in zip(slots, theirs, strict=True)):
            return i if wording.cluster is None else wording.cluster
    return None


def tally(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> Tally:
    facts = len({i if wording.cluster is None else wording.cluster for i, wording in enumerate(gold)})
    clusters = [_cluster(gold, p) for p in predicted]
    hits = len(set(clusters) - {None})
    return Tally(facts, [Step(1.0, hits, hits + clusters.count(None), hits)])
