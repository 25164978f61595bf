"""CaRB and CaRB (1-1): word overlap, slot by slot."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from spacy_oie.data.corpus import Extraction
from spacy_oie.scoring.tally import Step, Tally, binarised, greedy

_FORMS_OF_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
_SAYING = ("said", "told", "added", "adds", "says")


@lru_cache(maxsize=1 << 16)
def _bag(slot: str) -> tuple[Counter[str], int]:
    return Counter(slot.split()), len(slot.split())


def _shared(a: Counter[str], b: Counter[str]) -> int:
    return sum([min(a[word], b[word]) for word in a.keys() & b.keys()])


def _overlap(gold: tuple[str, ...], predicted: tuple[str, ...]) -> tuple[float, float]:
    (gold_relation, gold_words), (relation, predicted_words) = _bag(gold[1]), _bag(predicted[1])
    shared = _shared(gold_relation, relation)
    if relation["be"] > gold_relation["be"] and not _FORMS_OF_BE.isdisjoint(gold_relation):
        shared += 1
    if not shared or len(predicted) < len(gold):
        return 0.0, 0.0
    for i in range(0, len(gold), 2):
        (ours, our_size), (theirs, their_size) = _bag(predicted[i]), _bag(gold[i])
        shared += _shared(ours, theirs)
        predicted_words += our_size
        gold_words += their_size
    return shared / predicted_words, shared / gold_words


@lru_cache(maxsize=1 << 18)
def pair_score(gold: tuple[str, ...], predicted: tuple[str, ...]) -> tuple[float, float]:
    """Precision and recall of one prediction's slots against one gold tuple's."""
    gold, predicted = binarised(gold), binarised(predicted)
    straight = _overlap(gold, predicted)
    if len(predicted) == 3 and any(verb in gold[1] for verb in _SAYING):
        return max(straight, _overlap(gold, predicted[::-1]))
    return straight


def _pairs(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> list[tuple[float, float, int, int]]:
    slots = [p.slots for p in predicted]
    scored = ((pair_score(g.slots, p), i, j) for i, g in enumerate(gold) for j, p in enumerate(slots))
    return [(precision, recall, i, j) for (precision, recall), i, j in scored if precision]


def tally(gold: Sequence[Extraction], predicted: Sequence[Extraction], *, one_to_one: bool = False) -> Tally:
    pairs = _pairs(gold, predicted)
    steps, before = [], (0.0, 0, 0.0)
    for threshold in sorted({p.confidence for p in predicted}, reverse=True):
        kept = [pair for pair in pairs if predicted[pair[3]].confidence >= threshold]
        precision = sum([match[0] for match in greedy([(p, i, j) for p, _, i, j in kept])])
        if one_to_one:
            recall = sum([match[0] for match in greedy([(r, i, j) for _, r, i, j in kept])])
        else:
            recall = sum({i: r for r, i in sorted([(r, i) for _, r, i, _ in kept])}.values())
        count = sum([p.confidence >= threshold for p in predicted])
        steps.append(Step(threshold, precision - before[0], count - before[1], recall - before[2]))
        before = (precision, count, recall)
    return Tally(len(gold), steps)


def precisions(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> list[float]:
    """Each prediction's precision against the gold tuple matched to it."""
    matched = {j: p for p, _, j in greedy([(p, i, j) for p, _, i, j in _pairs(gold, predicted)])}
    return [matched.get(j, 0.0) for j in range(len(predicted))]


def agreements(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> list[float]:
    """What confidence estimates: the mean of a prediction's precision and of its support by any gold tuple.

    Precision alone gives 0 to (Ada; founded Lumen in; 1999) whenever (Ada; founded; Lumen) takes the
    gold tuple. Support ignores that, and where the relation ends and the object begins.
    """
    support = [max((_support(g.slots, p.slots) for g in gold), default=0.0) for p in predicted]
    return [(a + b) / 2 for a, b in zip(precisions(gold, predicted), support, strict=True)]


def _support(gold: tuple[str, ...], predicted: tuple[str, ...]) -> float:
    if not pair_score(gold, predicted)[0]:
        return 0.0
    bags = [(_bag(slots[0]), _bag(" ".join(slots[1:]))) for slots in (predicted, gold)]
    return sum(_shared(ours, theirs) for (ours, _), (theirs, _) in zip(*bags, strict=True)) / sum(
        size for _, size in bags[0]
    )
