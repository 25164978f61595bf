"""Spots triples whose slots come from parts of the sentence that do not belong together."""

from spacy_oie.candidate import Candidate
from spacy_oie.finishing.lexicon import BE, PAUSES, PREPOSITIONS, words
from spacy_oie.text.sentence import Sentence

_NEVER_LAST = ("a", "an", "the", "of", "from", "to", "with", "than")
#: Irregular participles. Not "seen", "found" or "caught", whose subject does what follows.
_PARTICIPLES = words("made built done drawn grown written taken chosen cut run sent sold paid shot spun woven")


def is_coherent(sentence: Sentence, candidate: Candidate) -> bool:
    lower, subject, relation, first = sentence.lower, candidate.subject, candidate.relation, candidate.arguments[0]
    if _is_cut_short(sentence, subject) or _is_cut_short(sentence, candidate.arguments[-1]):
        return False
    if not relation:
        # Two items of a list are no apposition.
        gap = lower[subject[-1] + 1 : first[0]] or lower[first[-1] + 1 : subject[0]]
        return ";" not in gap and gap not in (["and"], [",", "and"])
    if lower[relation[-1]] in PREPOSITIONS and relation[-1] < relation[0] < first[0]:
        return False  # The preposition stands before the verb, and its supposed object after it.
    # Whatever "was made using" a kit did not use it.
    following = lower[subject[-1] + 1 : subject[-1] + 3]
    passive = (
        len(following) == 2 and following[0] in BE and (following[1].endswith("ed") or following[1] in _PARTICIPLES)
    )
    verb = next((i for i in relation if lower[i] not in BE), relation[0])
    return not (passive and verb > subject[-1] + 2 and lower[verb].endswith("ing") and subject[-1] + 2 not in relation)


def _is_cut_short(sentence: Sentence, slot: list[int]) -> bool:
    """Whether it ends on an article or a preposition whose phrase goes on."""
    following = "".join(sentence.lower[slot[-1] + 1 : slot[-1] + 2])
    last = sentence.words[slot[-1]]
    return last in _NEVER_LAST and following not in PAUSES and following not in BE and bool(following)
