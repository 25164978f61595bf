"""Finds which words of a sentence a triple's strings mean."""

from collections.abc import Sequence
from functools import cached_property

from spacy_oie.candidate import IMPLIED, Candidate
from spacy_oie.text.sentence import Sentence, straighten

#: A run of words that a slot copies: its length, and every place where it could start.
Run = tuple[int, list[int]]


def squash(text: str) -> str:
    return "".join(straighten(text).split())


class Aligner:
    """Aligns to one sentence. `keys` are its words without spaces, spelt as the slots will spell them."""

    def __init__(self, keys: Sequence[str], *, is_folded: bool = False) -> None:
        self.keys, self.is_folded = keys, is_folded
        self.by_initial: dict[str, list[int]] = {}
        for i, key in enumerate(keys):
            self.by_initial.setdefault(key[:1], []).append(i)

    @cached_property
    def _folded(self) -> "Aligner":
        """The second try, which ignores letter case."""
        return Aligner([key.lower() for key in self.keys], is_folded=True)

    @classmethod
    def of(cls, sentence: Sentence) -> "Aligner":
        return cls([squash(word) for word in sentence.words])

    def align(self, slots: Sequence[str]) -> list[list[int]] | None:
        """Each slot's word positions, or `None` if a slot has a word that the sentence lacks."""
        covers = [self._cover(slot, 0, set()) for slot in slots]
        if any(cover is None for cover in covers):
            return None if self.is_folded else self._folded.align([slot.lower() for slot in slots])
        starts = iter(_closest([run for cover in covers for run in cover or ()]))
        return [
            [i for length, _ in cover or () for start in [next(starts)] for i in range(start, start + length)]
            for cover in covers
        ]

    def candidate(self, subject: str, relation: str, arguments: Sequence[str]) -> Candidate | None:
        """Aligns a triple written as text. Its relation may begin with an implied word."""
        others = [squash(argument) for argument in arguments if argument.strip()]
        found = self.align([squash(subject), squash(relation), *others])
        words = relation.lower().split()
        implied = " ".join(words) if " ".join(words) in IMPLIED else "".join(words[:1])
        if implied in IMPLIED and not (found and _in_place(found)):
            rest = squash(" ".join(relation.split()[len(implied.split()) :]))
            found = self.align([squash(subject), rest, *others])
        else:
            implied = ""
        if not found or not found[0] or not (found[1] or implied):
            return None
        return Candidate(found[0], found[1], found[2:], implied)

    def _cover(self, slot: str, at: int, failed: set[int]) -> list[Run] | None:
        """Splits the slot into runs of the sentence's words, longest first."""
        if at == len(slot):
            return []
        options: dict[tuple[int, int], list[int]] = {}
        for start in self.by_initial.get(slot[at], ()):
            end, i = at, start
            while i < len(self.keys) and end < len(slot) and slot.startswith(self.keys[i], end):
                end, i = end + len(self.keys[i]), i + 1
                options.setdefault((end, i - start), []).append(start)
        for end, length in sorted(options, reverse=True):
            if end not in failed:
                rest = self._cover(slot, end, failed)
                if rest is not None:
                    return [(length, options[end, length]), *rest]
                failed.add(end)
        return None


def _in_place(slots: list[list[int]]) -> bool:
    """Whether the relation's first word stands where a real verb would, not elsewhere in the sentence."""
    subject, relation = slots[0], slots[1]
    following = [i for slot in slots[1:] for i in slot][1:]
    return not subject or relation[0] == subject[-1] + 1 or (bool(following) and 0 < following[0] - relation[0] <= 3)


def _closest(runs: list[Run]) -> list[int]:
    """Of repeated words, picks those that keep the triple together and in text order."""
    paths: list[tuple[float, list[int], frozenset[int]]] = [(0.0, [], frozenset())]
    previous_length = 0
    for length, starts in runs:
        extended = []
        for start in starts:
            taken = frozenset(range(start, start + length))
            costs = []
            for cost, path, used in paths:
                gap = start - path[-1] - previous_length if path else 0
                # Square roots favour one long jump over several short ones.
                step = gap**0.5 if gap >= 0 else 2 + (-gap) ** 0.5
                costs.append(cost + step + (0 if used.isdisjoint(taken) else 100))
            best = costs.index(min(costs))
            extended.append((costs[best], [*paths[best][1], start], paths[best][2] | taken))
        paths, previous_length = extended, length
    return min(paths, key=lambda path: path[0])[1]
