"""Quality, speed and memory on CaRB test, beside the peers that are installed.

pip install textacy triplet-extract
python benchmarks/peers.py
"""

import importlib.util
import json
import sys
import time
from collections.abc import Callable
from dataclasses import replace

import spacy
from common import in_own_process, peak_megabytes, pipeline

from spacy_oie.data import Extraction, load
from spacy_oie.data.prepare import surface_of
from spacy_oie.data.treebank import Surface
from spacy_oie.scoring import score
from spacy_oie.scoring.evaluation import in_gold_words
from spacy_oie.text.alignment import Aligner
from spacy_oie.text.reader import whole_sentence

Extractor = Callable[[list[str]], list[list]]


def ours(system: str) -> Extractor:
    nlp = pipeline(*system.split())
    return lambda texts: [doc._.triples for doc in nlp.pipe(texts)]


def textacy() -> Extractor:
    from textacy.extract import subject_verb_object_triples

    nlp = spacy.load("en_core_web_sm")
    return lambda texts: [
        [
            (*(" ".join(token.text for token in slot) for slot in triple), 1.0)
            for triple in subject_verb_object_triples(doc)
        ]
        for doc in nlp.pipe(texts)
    ]


def triplet_extract() -> Extractor:
    from triplet_extract import OpenIEExtractor

    extractor = OpenIEExtractor()
    return lambda texts: [
        [(t.subject, t.relation, t.object, t.confidence) for t in found]
        for found in extractor.extract_batch(texts, progress=False)
    ]


def peer_in_gold_words(surface: Surface, triple: tuple) -> Extraction:
    """A peer gives strings, so they are aligned first. What cannot be aligned is scored as it is."""
    *slots, confidence = triple
    sentence = whole_sentence(surface.text)
    if found := Aligner.of(sentence).candidate(slots[0], slots[1], slots[2:]):
        slots = [" ".join(surface.gold_words(sentence.pieces(slot))) for slot in found.slots]
        slots[1] = f"{found.implied} {slots[1]}".strip()
    return Extraction(slots[0], slots[1], tuple(slots[2:]), confidence)


PEERS = {"textacy": textacy, "triplet_extract": triplet_extract}


def measure(system: str) -> dict[str, float]:
    gold = load("carb-test")
    surfaces = [surface_of(item) for item in gold]
    extract = PEERS[system]() if system in PEERS else ours(system)
    extract(["Ada founded Lumen."])
    start = time.perf_counter()
    found = extract([surface.text for surface in surfaces])
    speed = len(gold) / (time.perf_counter() - start)
    convert = peer_in_gold_words if system in PEERS else in_gold_words
    predicted = [
        replace(item, extractions=[convert(s, t) for t in ts])
        for item, s, ts in zip(gold, surfaces, found, strict=True)
    ]
    carb, one_to_one = (score(gold, predicted, metric) for metric in ("carb", "carb-1-1"))
    figures = {"CaRB F1": carb.f1, "CaRB AUC": carb.auc, "CaRB (1-1) F1": one_to_one.f1}
    return {
        **{k: round(100 * v, 1) for k, v in figures.items()},
        "sentences/s": round(speed),
        "peak MB": peak_megabytes(),
    }


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(sys.argv[1])))
    else:
        systems = [
            f"{component} {style}" for component in ("hypergraph_oie", "cycle_oie") for style in ("facts", "clauses")
        ]
        for system in [*systems, *PEERS]:
            installed = system not in PEERS or importlib.util.find_spec(system)
            print(f"{system:24}", in_own_process(system) if installed else "not installed", flush=True)
