"""Finds the conditions that a triple depends on."""

from collections.abc import Sequence

from spacy_oie.candidate import Candidate
from spacy_oie.finishing.lexicon import AUXILIARIES, DETERMINERS, PERSONAL_SUBJECTS, words
from spacy_oie.finishing.segments import Segments, next_pause

_MARKERS = [
    phrase.split()
    for phrase in (
        "only if,even if,as if,as though,if,unless,provided that,providing that,assuming that,supposing,"
        "as long as,so long as,in case,in the event,on condition,on the condition,whether or not,whenever"
    ).split(",")
]
_PARTICIPLES = words("provided providing assuming")
_INVERTED = words("had should were")
_SIGNS = _PARTICIPLES | words("if though unless supposing long case event condition whether whenever should")
_PAST = words(
    "was were had did would said came went got took made gave saw left began became found told thought knew ran "
    "fell won lost met sent built bought sold held led wrote spoke broke rose stood sat grew brought kept felt struck"
)
_ENDS = words(", ; : ) — then")
_IDIOMS = (["any", ","], ["any", ")"], ["not", "all"], ["studies", "of"], ["law", ","])


def marker_length(lower: Sequence[str], i: int) -> int:
    """The number of words in the conditional marker that starts at word `i`, or 0."""
    word, before, following = lower[i], lower[i - 1] if i else "", "".join(lower[i + 1 : i + 2])
    if word in _PARTICIPLES and (before in AUXILIARIES or before in PERSONAL_SUBJECTS):
        return 0
    if following in DETERMINERS or following in PERSONAL_SUBJECTS:
        if word == "should" and before not in ("nor", "so"):
            return 1
        if word in ("provided", "assuming") and before in ("", ",", ";", '"'):
            return 1
    if word in _INVERTED and i == 0:
        return 1
    return next((len(m) for m in _MARKERS if word == m[0] and lower[i : i + len(m)] == m), 0)


def _is_regular_past(lower: Sequence[str], i: int) -> bool:
    is_participle = any(word in AUXILIARIES for word in lower[max(i - 2, 0) : i]) or lower[i - 1] in DETERMINERS
    return lower[i].endswith("ed") and not lower[i].endswith("eed") and not is_participle


class Conditions:
    def __init__(self, lower: list[str], vocabulary: set[str]) -> None:
        self.lower = lower
        self.clauses: list[tuple[range, range]] = []
        # Outside the past, "when" means "whenever".
        habitual = "when" in vocabulary and not any(
            word in _PAST or _is_regular_past(lower, i) for i, word in enumerate(lower)
        )
        if _SIGNS.isdisjoint(vocabulary) and lower[0] not in _INVERTED and not habitual:
            return
        segments, i = Segments(lower), 0
        while i < len(lower):
            length = marker_length(lower, i) or (habitual and lower[i] == "when")
            if length and lower[i + length : i + length + 2] not in _IDIOMS:
                self.clauses.append((range(i, next_pause(lower, i + length, _ENDS)), segments.around(i)))
            i += length or 1

    def is_marker(self, relation: list[int]) -> bool:
        """Whether the "provided" of "provided that" has been taken for a verb."""
        return any(clause[0] in relation and self.lower[clause[0]] in _PARTICIPLES for clause, _ in self.clauses)

    def of(self, candidate: Candidate) -> list[int]:
        """The candidate's own condition, and any other whose segment holds its verb."""
        found = list(candidate.condition)
        verb, subject = candidate.verb, candidate.subject[0]
        for clause, segment in self.clauses:
            if verb not in segment or clause[0] in found or clause[0] in candidate.positions():
                continue
            # An apposition holds either way, and "as if" limits only its own clause.
            is_comparison = self.lower[clause[0]] == "as" and self.lower[clause[1]] != "long"
            if verb not in clause and (candidate.implied or is_comparison):
                continue
            if clause[0] == segment[0] and clause.stop >= segment[-1] and subject > clause[0] + 2:
                clause = range(clause[0], subject)  # No comma closed it, so the main clause does.
            found += clause
        return found
