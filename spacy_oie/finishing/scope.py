"""Finds the reporting clause or the condition that a triple falls under."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from spacy_oie.candidate import Candidate
from spacy_oie.finishing.lexicon import (
    AUXILIARIES,
    DETERMINERS,
    MODALS,
    PAUSES,
    PERSONAL_SUBJECTS,
    PREPOSITIONS,
    QUOTES,
    REPORTING,
    SAYING,
    SUBORDINATORS,
    words,
)
from spacy_oie.finishing.tidy import tidy_slot
from spacy_oie.text.sentence import Sentence

_CONDITIONS = [
    phrase.split()
    for phrase in (
        "only if,even if,as if,as though,if,unless,provided that,providing that,assuming that,supposing,"
        "as long as,so long as,in case,in the event,on condition,on the condition,whether or not,whenever"
    ).split(",")
]
_CONDITION_WORDS = words(
    "if though unless provided providing assuming supposing long case event condition whether whenever"
)
_INVERTED = words("had should were")
_CONTRASTS = words("but while whereas although though yet however")
_LINKS = words("that whether how why")
_FRONTED = words("to in when after although though while as because since despite if given")
_CLAUSE_OPENERS = words("and but while although because after when as which who so")
#: How many words away a cue may be. Without a bound, very long sentences would take quadratic time.
_REACH = 120


def condition_length(lower: Sequence[str], i: int) -> int:
    """The number of words in the conditional marker that starts at word `i`, or 0."""
    word = lower[i]
    following = "".join(lower[i + 1 : i + 2])
    opens = i == 0 or lower[i - 1] in (",", ";", '"')
    nominal = following in DETERMINERS or following in PERSONAL_SUBJECTS
    if word in _INVERTED and (i == 0 or (word == "should" and nominal and lower[i - 1] not in ("nor", "so"))):
        return 1
    if word in ("provided", "providing", "assuming") and opens and nominal:
        return 1
    for phrase in _CONDITIONS:
        if word == phrase[0] and lower[i : i + len(phrase)] == phrase:
            if word in ("provided", "providing") and i and lower[i - 1] in AUXILIARIES:
                return 0
            return (
                0
                if phrase[-1] == "case" and "".join(lower[i + 2 : i + 3]) in ("studies", "law")
                else len(phrase)
            )
    return 0


class Scopes:
    def __init__(self, sentence: Sentence, vocabulary: set[str], candidates: list[Candidate]) -> None:
        self.sentence, self.candidates = sentence, candidates
        lower = self.lower = sentence.lower
        conditional = (
            not _CONDITION_WORDS.isdisjoint(vocabulary) or "should" in vocabulary or lower[0] in _INVERTED
        )
        self.conditions = list(self._conditions()) if conditional else []
        reported = not REPORTING.isdisjoint(vocabulary) or "according" in vocabulary
        self.cues = [i for i, w in enumerate(lower) if w in REPORTING or w == "according"] if reported else []
        self.walls = list(self._walls()) if self.cues or self.conditions else []

    def qualify(self, candidate: Candidate) -> None:
        """Completes the candidate's condition and attribution."""
        if self.conditions or candidate.condition:
            candidate.condition = self._tidy(self._condition(candidate))
        if (
            found := candidate.attribution
            or (self.cues and self._attribution(candidate))
            or self._claimant(candidate)
        ):
            candidate.attribution = self._tidy(found)

    def _claimant(self, candidate: Candidate) -> list[int]:
        """The subject and verb of a triple whose object is this triple's clause: "Critics claim" the drug works."""
        subject, relation = candidate.subject, candidate.relation
        if (
            candidate.implied
            or not relation
            or relation[0] != subject[-1] + 1
            or self.lower[relation[0]].endswith("ing")
        ):
            return []
        for other in self.candidates if len(self.candidates) <= _REACH else ():
            clause = other.arguments[0]
            if other.relation and subject[0] in clause[:2] and relation[0] in clause:
                opener = self.lower[subject[0] - 1]
                follows = (
                    subject[0] - other.relation[-1] in (1, 2) or subject[0] == clause[0] < other.subject[0]
                )
                if follows and opener not in PREPOSITIONS and opener not in SUBORDINATORS and opener != "so":
                    return [*other.subject, *(i for i in other.relation if self.lower[i] not in _LINKS)]
        return []

    def _tidy(self, positions: Sequence[int]) -> list[int]:
        return tidy_slot(self.sentence, sorted(set(positions)), set())

    def _walls(self) -> Iterator[int]:
        """Where a new, independent statement begins."""
        lower, quoted = self.lower, False
        yield -1
        for i, word in enumerate(lower[:-2]):
            quoted ^= word == '"'
            turns = word == ";" or (word == "," and lower[i + 1] in _CONTRASTS)
            if (
                turns
                and not quoted
                and "that" not in lower[i + 1 : i + 3]
                and lower[i + 1] not in ("or", "(")
            ):
                yield i
        yield len(lower)

    def _segment(self, i: int) -> tuple[int, int]:
        after = bisect_right(self.walls, i)
        return max(self.walls[after - 1] + 1, i - _REACH), min(self.walls[after], i + _REACH)

    def _conditions(self) -> Iterator[range]:
        i = 0
        while i < len(self.lower):
            length = condition_length(self.lower, i)
            if length and self.lower[i + 1 : i + 3] not in (["any", ","], ["any", ")"], ["not", "all"]):
                yield range(i, self._pause(i + length, (",", ";", ":", ")", "then", "—")))
            i += length or 1

    def _pause(self, i: int, pauses: Sequence[str] | frozenset[str] = PAUSES) -> int:
        limit = min(len(self.lower), i + _REACH)
        return next((j for j in range(i, limit) if self.lower[j] in pauses), limit)

    def _condition(self, candidate: Candidate) -> list[int]:
        found, used = list(candidate.condition), candidate.positions()
        verb = (candidate.relation or candidate.arguments[0])[0]
        for clause in self.conditions:
            start, end = self._segment(clause[0])
            if (
                not start <= verb < end
                or clause[0] in found
                or not used.isdisjoint(clause[:2])
                and clause[0] in used
            ):
                continue
            if verb not in clause and (
                candidate.implied or self.lower[clause[0]] == "as" and self.lower[clause[1]] != "long"
            ):
                continue  # An apposition holds either way, and "as if" limits only its own clause.
            subject = candidate.subject[0]
            if clause[0] == start and clause.stop >= end - 1 and subject > clause[0] + 2:
                clause = range(clause[0], subject)  # No comma closed it, so the main clause does.
            found += clause
        return found

    def _attribution(self, candidate: Candidate) -> Sequence[int]:
        lower, used = self.lower, candidate.positions()
        verb = (candidate.relation or candidate.arguments[0])[0]
        start, end = self._segment(verb)
        first = min(verb, candidate.subject[0])
        if candidate.implied and not candidate.relation:
            return []
        before = self.cues[bisect_left(self.cues, start) : bisect_left(self.cues, first)]
        for cue in reversed(before):
            if lower[cue] != "according" and self._introduces(cue, first):
                return self._reporter(cue, start)
        reports = not SAYING.isdisjoint([lower[i] for i in candidate.relation])
        for cue in self.cues[bisect_left(self.cues, start) : bisect_left(self.cues, verb + _REACH)]:
            if cue in used:
                continue
            if lower[cue] == "according":
                if cue < end and (
                    cue == 0 or lower[cue - 1] in PAUSES or lower[cue - 1] in QUOTES or cue > verb
                ):
                    stop = self._pause(cue)
                    if verb not in range(cue, stop) or cue < first:
                        return range(cue, first if cue < first < stop else stop)
            elif not reports and (aside := self._aside(cue)) and verb not in aside:
                if verb < cue or (first < cue or lower[cue + 1 : cue + 2] == [","]) and aside[0] > 0:
                    return aside
        return []

    def _introduces(self, cue: int, first: int) -> bool:
        """Whether the cue opens a clause that reaches the triple beginning at `first`."""
        lower = self.lower
        gap = lower[cue + 1 : first]
        if cue and lower[cue - 1] in DETERMINERS and lower[cue].endswith("ed"):
            return False
        if "," in gap and '"' not in gap and "," not in lower[:cue] and lower[0] in _FRONTED:
            return False  # "To test whether …, we": the comma ends the cue's reach.
        opening = gap[:6] if lower[cue] in SAYING or lower[cue].endswith("ed") else gap[:1]
        if not _LINKS.isdisjoint(opening[:1]) or (
            "that" in opening and PAUSES.isdisjoint(opening[: opening.index("that")])
        ):
            return lower[first : first + 1] != ["that"]
        if gap[:2] in ([",", '"'], [":", '"']) or (
            lower[cue] in SAYING and (gap[:1] in ([":"], ['"']) or ":" in gap[:4])
        ):
            return gap.count('"') != 2
        if lower[cue] not in SAYING:
            return False
        if cue == 0 or self._aside(cue):
            return False
        if lower[cue] not in ("said", "says", "say", "told") and (len(gap) > 4 or "," in gap):
            return False
        return gap[:1] not in ([","], ["to"], ["by"], ["of"], ["as"]) and _CLAUSE_OPENERS.isdisjoint(gap[:1])

    def _reporter(self, cue: int, floor: int) -> Sequence[int]:
        for other in self.candidates:
            if cue in other.relation:
                return [*other.subject, *(i for i in other.relation if i <= cue)]
        start = cue
        while start > max(floor, cue - 12) and self.lower[start - 1] not in PAUSES | QUOTES | _CLAUSE_OPENERS:
            start -= 1
        return range(start, cue + 1)

    def _aside(self, cue: int) -> range | None:
        """A reporting clause after a comma or a quotation, as in ', Renn said.' and '," said Renn.'"""
        lower = self.lower
        if lower[cue] not in SAYING and not (
            lower[cue] in REPORTING and lower[cue].endswith(("ed", "s", "wrote"))
        ):
            return None
        start, stop = cue, self._pause(cue)
        while start > 0 and lower[start - 1] not in (",", '"', "—"):
            start -= 1
            if cue - start > 8:
                return None
        if (
            start == 0
            or lower[start] in _CLAUSE_OPENERS
            or lower[cue].endswith("ing")
            or lower[cue] in MODALS
        ):
            return None
        after_quote = lower[start - 1] == '"' and not self.sentence.spaced(start - 1)
        closes = (
            stop == cue + 1
            and cue > start
            and "to" not in lower[start:cue]
            and lower[cue - 1] not in AUXILIARIES
        )
        inverted = (
            cue == start
            and lower[cue] in ("said", "says", "claims", "argues", "writes", "wrote")
            and stop - cue <= 10
            and lower[cue + 1 : cue + 2] not in (["to"], ["that"])
        )
        told = (
            lower[cue] in ("said", "told", "says")
            and stop >= len(lower) - 1
            and stop - cue <= 6
            and cue > start
        )
        told = (
            told and lower[cue + 1] not in PERSONAL_SUBJECTS and lower[cue + 1] != "that"
            if cue + 1 < len(lower)
            else told
        )
        is_verb = (
            lower[cue] in SAYING
            or after_quote
            or any(cue in other.relation for other in self.candidates)
            or lower[cue] in ("claims", "reports", "added", "explained", "noted", "wrote")
        )
        return (
            range(start, stop)
            if is_verb
            and (closes or after_quote or (inverted and lower[cue] in SAYING) or (told and start > 3))
            else None
        )
