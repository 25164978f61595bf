"""WiRe57's scorer, which the thesis uses for LSOIE too. It ignores confidence."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from spacy_oie.data.corpus import Extraction
from spacy_oie.scoring.tally import Step, Tally, binarised, greedy


@lru_cache(maxsize=1 << 18)
def _pair_score(gold: tuple[str, ...], inferred: tuple[int, ...], ours: tuple[str, ...]) -> tuple[float, float]:
    shared = predicted_words = gold_words = 0
    for i, slot in enumerate(gold):
        theirs, words = slot.split(), ours[i].split() if i < len(ours) else []
        real = len(theirs) - (inferred[i] if inferred else 0)
        found = sum([word in theirs for word in words])
        if i < 3 and not found and (real or (words and not theirs)):
            return 0.0, 0.0
        shared, predicted_words, gold_words = shared + found, predicted_words + len(words), gold_words + real
    return (shared / predicted_words, shared / gold_words) if shared and gold_words else (0.0, 0.0)


def _matches(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> dict[int, tuple[float, float]]:
    scores = {
        (i, j): _pair_score(g.slots, g.inferred, p.slots) for i, g in enumerate(gold) for j, p in enumerate(predicted)
    }
    pairs = [(2 * p * r / (p + r), i, j) for (i, j), (p, r) in scores.items() if p]
    return {j: scores[i, j] for _, i, j in greedy(pairs)}


def tally(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> Tally:
    matches = _matches(gold, predicted).values()
    return Tally(len(gold), [Step(1.0, sum(p for p, _ in matches), len(predicted), sum(r for _, r in matches))])


def precisions(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> list[float]:
    matches = _matches(gold, predicted)
    return [matches[j][0] if j in matches else 0.0 for j in range(len(predicted))]


def tally_exact(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> Tally:
    ours = [[slot.split() for slot in p.slots] for p in predicted]
    theirs = [[slot.split() for slot in g.slots] for g in gold]
    pairs = [(1.0, i, j) for i, g in enumerate(theirs) for j, p in enumerate(ours) if p[: len(g)] == g]
    hits = len(greedy(pairs))
    return Tally(len(gold), [Step(1.0, hits, len(predicted), hits)])


def tally_binary(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> Tally:
    """The thesis's binary variant: the gold's further arguments are ignored."""
    return tally([replace(g, arguments=g.arguments[:1]) for g in gold], predicted)


def tally_binarised(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> Tally:
    """Wire57-C: both sides' further arguments join the object."""
    joined = [[replace(e, arguments=binarised(e.slots)[2:] or ("",)) for e in side] for side in (gold, predicted)]
    return tally(*joined)
