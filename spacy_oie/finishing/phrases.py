"""Phrase boundaries, judged from the words alone."""

from collections.abc import Sequence

from spacy_oie.candidate import Candidate
from spacy_oie.finishing.lexicon import PAUSES, PREPOSITIONS
from spacy_oie.finishing.segments import next_pause
from spacy_oie.finishing.tidy import is_punctuation
from spacy_oie.text.sentence import Sentence


def piece_starts(slot: Sequence[int]) -> set[int]:
    """The first word of each contiguous piece."""
    return {i for before, i in zip([-2, *slot], slot, strict=False) if i != before + 1}


def keep_comparison(sentence: Sentence, candidate: Candidate) -> None:
    """Extends "higher" or "more water" to the "than" that it needs."""
    lower, used, slot = sentence.lower, candidate.positions(), candidate.arguments[-1]
    if not any(lower[i] in ("more", "less", "fewer", "worse") or lower[i].endswith("er") for i in used) or slot[
        -1
    ] != max(used):
        return
    rest = lower[slot[-1] + 1 : next_pause(lower, slot[-1] + 1)][:8]
    if "than" in rest and (rest[0] in PREPOSITIONS) and "rather" not in rest and "more" not in rest:
        slot += range(slot[-1] + 1, phrase_end(sentence, slot[-1] + 1 + rest.index("than"), used))


def phrase_end(sentence: Sentence, start: int, taken: set[int]) -> int:
    """Where the phrase that begins at `start` stops: at a pause, a new clause or a word that is taken."""
    lower = sentence.lower
    end = start + 1
    while end < len(lower) and end not in taken and lower[end] not in PAUSES and lower[end] != "but":
        if lower[end] == "and" and "between" not in lower[start:end]:
            break
        end += 1
    while end > start + 1 and is_punctuation(lower[end - 1]) and lower[end - 1] != "%":
        end -= 1
    return end
