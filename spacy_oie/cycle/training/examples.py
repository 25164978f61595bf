"""Labelled sentences as the model's tokens."""

import logging
import random
from collections.abc import Sequence
from typing import NamedTuple

from spacy_oie.cycle.card import STYLES
from spacy_oie.cycle.chunks import MAX_TOKENS
from spacy_oie.cycle.sequence import Format
from spacy_oie.cycle.training.config import Settings
from spacy_oie.data import load
from spacy_oie.data.prepare import natural, without
from spacy_oie.errors import OIEError
from spacy_oie.text.alignment import Aligner
from spacy_oie.text.reader import whole_sentence

log = logging.getLogger(__name__)

#: A source and its target.
Pair = tuple[list[str], list[str]]


class Example(NamedTuple):
    style: str
    sentence: list[str]
    extraction: list[str]


def read_examples(settings: Settings, format: Format) -> list[Example]:
    examples, dropped = [], 0
    dev = [item for style in STYLES for item in load(settings.data.dev_for(style))]
    for style in STYLES:
        for source in getattr(settings.data, style):
            for item in natural(without(load(source), dev, source)):
                sentence = whole_sentence(item.text)
                pieces, aligner = format.pieces(sentence), Aligner.of(sentence)
                aligned = [aligner.candidate(e.subject, e.relation, e.arguments) for e in item.extractions]
                candidates = [c for c in aligned if c and c.arguments]
                dropped += len(aligned) - len(candidates)
                tokens, target = (
                    [token for word in pieces for token in word],
                    format.target(pieces, candidates),
                )
                if (candidates or not aligned) and 0 < len(tokens) <= MAX_TOKENS and len(target) <= 4 * MAX_TOKENS:
                    examples.append(Example(style, tokens, target))
    if not examples:
        raise OIEError("There is nothing to train on. Set data.facts or data.clauses to labelled corpora.")
    random.Random(settings.training.seed).shuffle(examples)
    examples = examples[: max(round(len(examples) * settings.data.fraction), 1)]
    log.info(f"{len(examples):,} examples; dropped {dropped:,} tuples with no object or words outside the sentence")
    return examples


def batches(pairs: Sequence[Pair], size: int, seed: str) -> list[list[Pair]]:
    """Batches of similar length, which waste little on padding, in random order."""
    found = []
    for start in range(0, len(pairs), 200 * size):
        pool = sorted(pairs[start : start + 200 * size], key=lambda pair: (len(pair[0]) // 16, len(pair[1])))
        found += [pool[i : i + size] for i in range(0, len(pool), size)]
    random.Random(seed).shuffle(found)
    return found
