"""Gives slots clean edges: whole words, balanced brackets and no stray punctuation."""

import unicodedata
from functools import lru_cache

from spacy_oie.candidate import Candidate
from spacy_oie.finishing.lexicon import NEGATIVE_ADVERBS, PAUSES, RELATIVE_PRONOUNS
from spacy_oie.text.sentence import Sentence

_PAIRS = (("(", ")"), ("[", "]"), ("{", "}"), ("<", ">"))
_MARKS = frozenset("()[]{}<>\"'")
_NO_THINGS = (NEGATIVE_ADVERBS - {"neither", "nowhere"}) | {"respectively"}
_JOINERS = ("-", "/", "–")
_MEANINGFUL = frozenset("%‰#&@§")


@lru_cache(maxsize=1 << 14)
def is_punctuation(word: str) -> bool:
    return all(unicodedata.category(c)[0] in "PZC" or c in "`|<>" for c in word)


def tidy(sentence: Sentence, candidate: Candidate) -> bool:
    """Tidies the slots, and says whether a whole triple is left."""
    lower = sentence.lower
    used = candidate.positions()
    subject = candidate.subject = tidy_slot(sentence, candidate.subject, used)
    if len(subject) > 1 and lower[subject[-1]] in NEGATIVE_ADVERBS and candidate.relation:
        candidate.relation.insert(0, subject.pop())
    candidate.relation = tidy_slot(sentence, candidate.relation, used)
    candidate.arguments = [slot for raw in candidate.arguments if (slot := tidy_slot(sentence, raw, used))]
    if not (subject and candidate.arguments and (candidate.relation or candidate.implied)):
        return False
    first = candidate.arguments[0]
    for slot in (subject, first):
        word = lower[slot[0]]
        if len(slot) == 1 and word in _NO_THINGS:
            return False
        if len(slot) == 1 and word in RELATIVE_PRONOUNS and (word != "that" or 0 < slot[0] < len(lower) - 2):
            return False
    slots = candidate.slots
    overlap = len(set().union(*slots)) < sum(map(len, slots))
    return not overlap and [lower[i] for i in subject] != [lower[i] for i in first]


def tidy_slot(sentence: Sentence, slot: list[int], used: set[int]) -> list[int]:
    """`used` holds the triple's words, which the slot must not take from another."""
    lower = sentence.lower
    start, end = 0, len(slot)
    if len(slot) > 1 and len(lower[slot[0]]) == 1 and lower[slot[0] + 1 : slot[0] + 2] == [")"]:
        start = 1  # The label of "(a) the buyer".
    while start < end and _is_stray(sentence, slot[start], opening=True):
        start += 1
    while end > start and (
        lower[slot[end - 1]] in ("and", "or", "but") or _is_stray(sentence, slot[end - 1], opening=False)
    ):
        end -= 1
    if start == end or (end - start == 1 and is_punctuation(lower[slot[start]])):
        return []
    filled = [slot[start]]
    for i in slot[start + 1 : end]:
        if 1 < i - filled[-1] <= 5:
            gap = range(filled[-1] + 1, i)
            if all(is_punctuation(lower[j]) and j not in used for j in gap):
                filled += gap
        filled.append(i)
    while _joined(sentence, filled[0] - 1) and filled[0] - 2 not in used:
        filled[:0] = filled[0] - 2, filled[0] - 1
    while _joined(sentence, filled[-1] + 1) and filled[-1] + 2 not in used:
        filled += filled[-1] + 1, filled[-1] + 2
    words = [lower[i] for i in filled]
    return filled if _MARKS.isdisjoint(words) else _balance(sentence, filled, words)


def _is_stray(sentence: Sentence, i: int, *, opening: bool) -> bool:
    word = sentence.lower[i]
    if word[0].isalnum() or word in _MEANINGFUL or not is_punctuation(word):
        return False
    is_sign = (
        opening and word in ("-", "–") and sentence.spaced(i) and "".join(sentence.lower[i + 1 : i + 2])[:1].isdigit()
    )
    return not (is_sign and not sentence.spaced(i + 1))


def _joined(sentence: Sentence, i: int) -> bool:
    """Whether word `i` is a hyphen or slash inside a word, as in "non-toxic"."""
    lower = sentence.lower
    return (
        0 < i < len(lower) - 1
        and lower[i] in _JOINERS
        and not (sentence.spaced(i) or sentence.spaced(i + 1))
        and lower[i - 1] not in PAUSES
        and lower[i + 1] not in PAUSES
    )


def _balance(sentence: Sentence, slot: list[int], words: list[str]) -> list[int]:
    lower = sentence.lower
    for opener, closer in (*_PAIRS, ('"', '"'), ("'", "'")):
        if opener == closer:
            quotes = [i for i in slot if lower[i] == opener]
            surplus = (1 if sentence.spaced(quotes[0]) else -1) if len(quotes) % 2 else 0
        else:
            surplus = words.count(opener) - words.count(closer)
        after, before = slot[-1] + 1, slot[0] - 1
        if surplus > 0:
            after += lower[after : after + 1] in ([","], ["."], ["!"], ["?"])
            if lower[after : after + 1] == [closer]:
                slot = [*slot, *range(slot[-1] + 1, after + 1)]
            elif opener in '("':
                slot.remove(max(i for i in slot if lower[i] == opener))
        elif surplus < 0:
            if before >= 0 and lower[before] == opener:
                slot = [before, *slot]
            elif opener in '("':
                slot.remove(min(i for i in slot if lower[i] == closer))
    return slot
