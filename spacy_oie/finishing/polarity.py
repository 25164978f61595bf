"""Puts back the negations, modals and hedges that govern a triple, and sets its flags."""

from spacy_oie.candidate import Candidate
from spacy_oie.finishing.lexicon import (
    AUXILIARIES,
    BE,
    DETERMINERS,
    DOUBTS,
    FILLERS,
    HEDGES,
    HEDGING_VERBS,
    LINKING_NOUNS,
    MODALS,
    NEGATIVE_ADVERBS,
    NEGATIVE_QUANTIFIERS,
    NEGATIVE_VERBS,
    NEGATORS,
    NONFACTUAL,
    PAUSES,
    PREPOSITIONS,
    RELATIVE_PRONOUNS,
    SUBORDINATORS,
    words,
)
from spacy_oie.finishing.phrases import phrase_end, piece_starts
from spacy_oie.text.sentence import Sentence

_OPERATORS = NEGATIVE_ADVERBS | MODALS | HEDGES | {"without"}
_ADVERBS = HEDGES | FILLERS
_RELEVANT = _OPERATORS | NEGATORS | NONFACTUAL | words("to instead rather lack absence")
_MODALITY = MODALS | DOUBTS | HEDGING_VERBS
_REPUTED = words("believed thought said alleged rumoured rumored supposed reported expected presumed")
_FULL_FORMS = {"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'d": "would", "cannot": "can"}
_NEGATIVE_PAIRS = [[word, "of"] for word in ("none", "neither", "few", "instead", "lack", "absence")] + [
    ["rather", "than"]
]
_LACKING = words("lack lacks lacked lacking")
#: The words with which a phrase that limits a statement begins.
_LIMITS = (
    PREPOSITIONS
    | SUBORDINATORS
    | words("who that which last this next every yesterday today tomorrow again yet twice often here there well")
)
_NO_PHRASES = words("circumstances circumstance means way time point event case account sense")


def restore(sentence: Sentence, vocabulary: set[str], candidate: Candidate, style: str) -> bool:
    """Says whether the triple is safe to keep."""
    if _RELEVANT.isdisjoint(vocabulary):
        return True
    used = candidate.positions()
    if candidate.relation and not _restore_verb(sentence, candidate, used):
        return False
    lower, opened = sentence.lower, candidate.subject[0]
    for slot in (candidate.subject, *candidate.arguments):
        _restore_quantifier(sentence, slot, used, is_subject=slot is candidate.subject)
    if candidate.implied and candidate.subject[0] != opened:
        return False  # "None of the cases described above" does not say that none were described.
    modal = [lower[i] for i in candidate.relation if lower[i] in _MODALITY and _is_operator(sentence, i)]
    modal += [lower[i] for i in candidate.relation if lower[i] in _REPUTED and lower[i + 1 : i + 2] == ["to"]]
    modal += [lower[slot[0]] for slot in candidate.arguments if lower[slot[0]] in DOUBTS - {"almost", "nearly"}]
    candidate.modality = " ".join(_FULL_FORMS.get(word, word) for word in modal) or None
    candidate.negated = is_negated(sentence, candidate)
    return not (candidate.negated and candidate.relation) or _keep_limits(sentence, candidate, used, style)


def _is_operator(sentence: Sentence, i: int) -> bool:
    """False for the "May" of a date, the "will" of "his will", and the "not" of "not only"."""
    lower = sentence.lower
    following = "".join(lower[i + 1 : i + 2])
    if lower[i] in MODALS:
        return i > 0 and not sentence.words[i].istitle() and lower[i - 1] not in ("a", "the", "his", "her", "their")
    if lower[i] == "few":
        return i == 0 or lower[i - 1] not in ("a", "the", "first", "last", "next", "past")
    if lower[i] == "no":
        return following not in (".", "-", "doubt", "matter", "less", "fewer") and not following[:1].isdigit()
    return following not in ("only", "just", "merely") or lower[i] not in ("not", "n't")


def is_negated(sentence: Sentence, candidate: Candidate) -> bool:
    lower = sentence.lower
    opening = [i for slot in candidate.arguments for i in slot[: 2 if lower[slot[0]] in PREPOSITIONS else 1]]
    for i in (*candidate.subject[:2], *candidate.relation, *opening):
        if (lower[i] in NEGATORS and _is_operator(sentence, i)) or (lower[i] in _LACKING and i in candidate.relation):
            return True
        if lower[i] in NEGATIVE_VERBS and i not in candidate.subject and _takes_verb(lower[i + 1 : i + 3]):
            return True
    verb = next((i for i in candidate.relation if lower[i] in NEGATIVE_VERBS), len(lower))
    return any(lower[i] == "from" and _takes_verb(lower[i : i + 2]) for i in range(verb, min(verb + 8, len(lower))))


def _takes_verb(following: list[str]) -> bool:
    """True for what follows in "declined to comment" and "stopped selling", not in "declined to 5%"."""
    link, verb = [*following, "", ""][:2]
    return (
        link.endswith("ing") or (link == "to" and verb.isalpha()) or (link in ("from", "of") and verb.endswith("ing"))
    )


def _verb_group(sentence: Sentence, verb: int, used: set[int]) -> tuple[int, int]:
    """Where the auxiliaries and adverbs before a verb begin, and where the first that matters is."""
    lower = sentence.lower
    start = needed = verb
    while start > 0 and start - 1 not in used:
        word = lower[start - 1]
        governs = word in NONFACTUAL and (
            lower[start] in ("to", "from", "of") or (lower[start].endswith("ing") and word != "about")
        )
        if (
            (word in _OPERATORS and _is_operator(sentence, start - 1))
            or governs
            or (word, lower[start]) == ("no", "longer")
        ):
            needed = start - 1
        elif word in AUXILIARIES:
            needed -= needed == start < verb
        elif not (
            word in FILLERS
            or word in ("to", "from", "of")
            or (word.endswith("ly") and sentence.words[start - 1].islower())
        ):
            break
        start -= 1
    return start, needed


def _restore_verb(sentence: Sentence, candidate: Candidate, used: set[int]) -> bool:
    lower, relation, subject = sentence.lower, candidate.relation, candidate.subject
    verb = relation[0]
    # A verb that the attribution already names need not be repeated, unless it reverses the meaning.
    named = {i for i in candidate.attribution if lower[i] in NONFACTUAL and lower[i] not in NEGATIVE_VERBS}
    start, needed = _verb_group(sentence, verb, used | named)
    front = list(range(needed, verb))
    if needed == verb > 0 and lower[verb - 1] == "to" and verb - 1 not in used and not candidate.attribution:
        return False  # An infinitive says what is wanted or meant, not what happened.
    if start > 1 and lower[start - 1] in ("and", "or", "nor", ",") and subject[-1] < start:
        main = next((i for i in relation if lower[i] not in _ADVERBS and not lower[i].endswith("ly")), verb)
        shared = _shared_operators(sentence, subject[-1] + 1, start, main, used)
        if lower[start - 1] == "and" and lower[main].endswith("ed") and any(lower[i] in NEGATORS for i in shared):
            return False  # In "was not hurt and returned", the negation may or may not reach this verb.
        front[:0] = shared
    if not candidate.implied:
        front[:0] = _sentence_operators(sentence, subject[0], used)
    restored = front
    starts = piece_starts(relation)
    for position, i in enumerate(relation):
        if position and i in starts:
            restored += [j for j in range(_verb_group(sentence, i, used)[1], i) if j not in restored]
        restored.append(i)
        following = i + 1
        if following < len(lower) and following not in used and following not in restored:
            if lower[following] in ("not", "n't", "never") and _is_operator(sentence, following):
                if lower[i] in AUXILIARIES or lower[i] in MODALS:
                    restored.append(following)
            elif lower[following : following + 2] == ["no", "longer"]:
                restored += following, following + 1
            elif (
                lower[following] in NEGATIVE_QUANTIFIERS
                and position == len(relation) - 2
                and _is_operator(sentence, following)
            ):
                return False
    candidate.relation = list(dict.fromkeys(restored))
    used.update(restored)
    return True


def _shared_operators(sentence: Sentence, first: int, start: int, verb: int, used: set[int]) -> list[int]:
    """The "did not" that "did not design or build" gives to "build"."""
    lower = sentence.lower
    if any(lower[i] in AUXILIARIES - {"be", "have"} or lower[i] in MODALS for i in range(start, verb + 1)):
        return []
    end = first
    while end < start and (
        lower[end] in _OPERATORS
        or lower[end] in AUXILIARIES
        or lower[end] in FILLERS
        or lower[end] == "to"
        or lower[end + 1] == "to"
        and lower[end] in NONFACTUAL
    ):
        end += 1
    shared = [i for i in range(first, end) if i not in used]
    if not any((lower[i] in _OPERATORS or lower[i] in NONFACTUAL) and _is_operator(sentence, i) for i in shared):
        return []
    link, word = lower[start - 1], lower[verb]
    if link == "," and "or" not in lower[verb : verb + 12]:
        return []
    if link == "and" and end + 2 < start:
        # A verb with its own tense starts afresh: "did not resign and stayed".
        tensed = (
            word.endswith("ed")
            or (word.endswith("s") and not word.endswith("ss"))
            or sentence.tags[verb : verb + 1] == ["VBD"]
        )
        if tensed or lower[end - 1] in BE or lower[start - 2] == ",":
            return []
    return shared


def _sentence_operators(sentence: Sentence, subject: int, used: set[int]) -> list[int]:
    """What stands before the subject yet governs the verb: "Never did", "At no time was", "Allegedly,"."""
    lower = sentence.lower
    before = subject - 1 - (subject > 1 and lower[subject - 1] == ",")
    if before < 0:
        return []
    if lower[before] in DOUBTS and lower[before] not in ("almost", "nearly"):
        return [] if before in used else [before]
    if lower[before] in AUXILIARIES or lower[before] in MODALS:
        for i in range(before - 1, max(before - 4, -1), -1):
            if lower[i] in NEGATORS and _is_operator(sentence, i):
                i -= i > 0 and lower[i - 1] in PREPOSITIONS
                return [j for j in range(i, subject) if j not in used]
    for i in range(subject, min(len(lower) - 1, subject + 40)):
        if lower[i] in (",", ";", "and", "but", "that", "which", "who"):
            break
        if lower[i] == "no" and lower[i + 1] in _NO_PHRASES and lower[i - 1] in PREPOSITIONS and i not in used:
            return [i - 1, i, i + 1]
    return []


def _restore_quantifier(sentence: Sentence, slot: list[int], used: set[int], *, is_subject: bool) -> None:
    """Extends the slot to the "no", "not" or "none of" before it."""
    lower, first = sentence.lower, slot[0]
    for i in range(first - 1, max(first - 4, -1), -1):
        word = lower[i]
        if i in used or word in PAUSES:
            return
        adjacent = i == first - 1
        if lower[i - 1 : i + 1] in _NEGATIVE_PAIRS and i - 1 not in used and _is_operator(sentence, i - 1):
            i -= 1
        elif word in ("no", "neither", "few") or (adjacent and word in ("not", "nor", "hardly", "scarcely")):
            if not _is_operator(sentence, i) or (is_subject and word == "not" and i and lower[i - 1] in AUXILIARIES):
                return
        elif adjacent and word == "without" and not is_subject:
            pass
        elif (
            word in PREPOSITIONS
            or word in SUBORDINATORS
            or word in ("that", "and")
            or (lower[i + 1] in DETERMINERS and word != "of")
            or not sentence.words[first].islower()
            and word not in DETERMINERS
        ):
            return
        else:
            continue
        slot[:0] = range(i, first)
        used.update(slot)
        return


def _keep_limits(sentence: Sentence, candidate: Candidate, used: set[int], style: str) -> bool:
    """A negative statement grows stronger when a phrase is cut: "eats no meat" from "eats no meat on Fridays"."""
    lower = sentence.lower
    taken = used.union(candidate.condition, candidate.attribution)
    verb, last = candidate.relation[0], max(used)
    after_subject = candidate.subject[-1] + 1
    if lower[candidate.subject[0]] in NEGATIVE_QUANTIFIERS and after_subject < verb:
        # "No patient who took it fell ill" says neither that no patient took it nor that none fell ill.
        limit = lower[after_subject:verb]
        if len(limit) == 1 and limit[0] in RELATIVE_PRONOUNS:
            return False
        if (limit[0] in RELATIVE_PRONOUNS or limit[0] in PREPOSITIONS) and PAUSES.isdisjoint(limit):
            candidate.subject += [i for i in range(after_subject, verb) if i not in used]
    if any(
        i + 1 not in taken and lower[i + 1] in PREPOSITIONS
        for i in used
        if verb <= i < last and i not in candidate.subject
    ):
        return False
    following = "".join(lower[last + 1 : last + 2])
    if last + 1 not in taken and (following in _LIMITS or (following.endswith("ly") and len(following) > 5)):
        argument = next((slot for slot in candidate.arguments if slot[-1] == last), None)
        if argument is None:
            return False
        argument += range(last + 1, phrase_end(sentence, last + 1, taken))
    first = candidate.subject[0]
    if (
        1 < first <= 12
        and lower[0] in PREPOSITIONS
        and lower[1] not in LINKING_NOUNS
        and taken.isdisjoint(range(first))
    ):
        fronted = list(range(phrase_end(sentence, 0, taken)))
        if len(fronted) >= first - 1 and style == "facts":
            candidate.arguments[-1] += fronted
        elif len(fronted) >= first - 1:
            candidate.arguments.append(fronted)
    return True
