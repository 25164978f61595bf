"""What every matcher gives for one sentence, and the matching that they share."""

from collections.abc import Sequence
from typing import NamedTuple


class Step(NamedTuple):
    """What a sentence adds to the totals when the threshold comes down to `confidence`."""

    confidence: float
    precision: float
    predictions: int
    recall: float


class Tally(NamedTuple):
    gold: int
    steps: list[Step]


def greedy(pairs: Sequence[tuple[float, int, int]]) -> list[tuple[float, int, int]]:
    """Matches (score, gold, prediction) one to one, best first. Ties go to the earliest."""
    gold_used, predicted_used, matches = set(), set(), []
    for pair in sorted(pairs, key=lambda pair: (-pair[0], pair[1], pair[2])):
        if pair[1] not in gold_used and pair[2] not in predicted_used:
            gold_used.add(pair[1])
            predicted_used.add(pair[2])
            matches.append(pair)
    return matches


def binarised(slots: tuple[str, ...]) -> tuple[str, ...]:
    """Subject, relation, and all further arguments as one object."""
    return slots if len(slots) <= 3 else (slots[0], slots[1], " ".join(slots[2:]))
