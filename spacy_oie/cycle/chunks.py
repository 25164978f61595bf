"""Splits a sentence that is too long for the model at its clause boundaries."""

from collections.abc import Sequence

from spacy_oie.finishing.lexicon import PERSONAL_SUBJECTS, SUBORDINATORS

MAX_TOKENS = 110
#: A part this short that still fills the model's output is a loop, and splitting it further gains nothing.
MIN_WORDS = 12


def chunks(lower: Sequence[str], lengths: Sequence[int], words: range) -> list[range]:
    """Parts of at most `MAX_TOKENS`. `lengths` holds each word's number of tokens."""
    if sum(lengths[words.start : words.stop]) <= MAX_TOKENS:
        return [words]
    return [chunk for half in halves(lower, words) for chunk in chunks(lower, lengths, half)]


def halves(lower: Sequence[str], words: range) -> tuple[range, range]:
    """Cuts at the strongest boundary, and of equals the nearest to the middle."""
    margin, middle = max(len(words) // 5, 1), (words.start + words.stop) / 2
    places = range(words.start + margin, words.stop - margin + 1)
    cut = max(places, key=lambda i: (_strength(lower, i), -abs(i - middle)))
    return range(words.start, cut), range(cut, words.stop)


def _strength(lower: Sequence[str], i: int) -> int:
    joins = lower[i] in ("and", "but", "wherein", "whereby") or lower[i] in SUBORDINATORS
    opens_clause = joins and "".join(lower[i + 1 : i + 2]) in (*PERSONAL_SUBJECTS, "the")
    if lower[i - 1] in (";", ":", ".", "—"):
        return 5
    return 2 * (lower[i - 1] == ",") + joins + opens_clause
