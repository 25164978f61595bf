"""Finds the reporting clause that a triple falls under."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from spacy_oie.candidate import Candidate
from spacy_oie.finishing.lexicon import (
    AUXILIARIES,
    DETERMINERS,
    PAUSES,
    PERSONAL_SUBJECTS,
    PREPOSITIONS,
    QUOTES,
    REPORTING,
    SAYING,
    SUBORDINATORS,
    words,
)
from spacy_oie.finishing.segments import REACH, Segments, next_pause
from spacy_oie.text.sentence import Sentence

_CUES = REPORTING | {"according", "whether", "opinion", "legend"}
_LINKS = words("that whether how why")
_FRONTED = words("to in when after although though while as because since despite if given")
_CLAUSE_OPENERS = words("and but while although because after when as which who so")
_BOUNDARIES = PAUSES | QUOTES | _CLAUSE_OPENERS
_POSSESSIVES = words("my our your his her its their")
_SAID = words("said says say told")
#: Verbs that are sure to report when they close an aside.
_ASIDES = SAYING | words("claims claim reports added explained noted wrote writes")


class Attributions:
    def __init__(self, sentence: Sentence, candidates: Sequence[Candidate]) -> None:
        self.sentence, self.lower, self.candidates = sentence, sentence.lower, candidates
        self.cues = [i for i, word in enumerate(sentence.lower) if word in _CUES]

    @cached_property
    def _segments(self) -> Segments:
        return Segments(self.lower)

    @cached_property
    def _by_verb(self) -> dict[int, Candidate]:
        return {i: candidate for candidate in reversed(self.candidates) for i in candidate.relation}

    def of(self, candidate: Candidate) -> Sequence[int]:
        if candidate.attribution or not candidate.relation:
            return candidate.attribution
        return (self._from_cues(candidate) if self.cues else ()) or self._from_nesting(candidate)

    def _from_nesting(self, candidate: Candidate) -> Sequence[int]:
        """The subject and verb of the triple whose object is this one's clause: "Critics claim" the drug works."""
        lower, first, verb = self.lower, candidate.subject[0], candidate.verb
        if not first or candidate.implied or verb != candidate.subject[-1] + 1 or lower[verb].endswith("ing"):
            return ()
        if lower[first - 1] in PREPOSITIONS or lower[first - 1] in SUBORDINATORS or lower[first - 1] == "so":
            return ()
        outer = self._by_verb.get(first - 1) or self._by_verb.get(first - 2)
        if (
            outer is None
            or outer.subject[0] in candidate.condition
            or first not in outer.arguments[0][:2]
            or verb not in outer.arguments[0]
        ):
            return ()
        return [*outer.subject, *(i for i in outer.relation if lower[i] not in _LINKS)]

    def _from_cues(self, candidate: Candidate) -> Sequence[int]:
        lower, verb, used = self.lower, candidate.verb, candidate.positions()
        segment, first = self._segments.around(verb), min(verb, candidate.subject[0])
        near = self.cues[bisect_left(self.cues, segment.start) : bisect_left(self.cues, verb + REACH)]
        for cue in reversed(near):
            if cue < first and lower[cue] not in ("according", "whether") and self._introduces(cue, first):
                return self.reporter(cue)
        reports = any(lower[i] in SAYING for i in candidate.relation)
        for cue in (cue for cue in near if cue not in used):
            if lower[cue] == "according":
                stands_apart = cue == 0 or cue > verb or lower[cue - 1] in _BOUNDARIES
                if cue in segment and stands_apart:
                    stop = next_pause(lower, cue)
                    return range(cue, first if cue < first < stop else stop)
            elif lower[cue] == "whether":
                if cue in segment and cue < first and "," not in lower[cue:first] and not candidate.condition:
                    return self.reporter(cue)
            elif not reports and (aside := self.aside(cue)) and verb not in aside:
                return aside
        return ()

    def _introduces(self, cue: int, first: int) -> bool:
        """Whether the cue opens a clause that reaches the triple beginning at `first`."""
        lower = self.lower
        word, gap = lower[cue], lower[cue + 1 : first]
        if cue and lower[cue - 1] in DETERMINERS and word.endswith("ed"):
            return False  # "the proposed law"
        if word in ("view", "opinion") and gap[:1] == [","] and lower[0] == "in" and "of" not in lower[:cue]:
            return "'s" in lower[:cue] or lower[1] in _POSSESSIVES  # "In Renn's view,", unlike "In full view,"
        if lower[0] in _FRONTED and "," in gap and '"' not in gap and "," not in lower[:cue]:
            return False  # "To test whether …, we"
        if gap[:3] == ["has", "it", "that"]:
            return True
        opening = gap[: min(6 if word in SAYING or word.endswith("ed") else 1, next_pause(gap, 0))]
        if "that" in opening or not _LINKS.isdisjoint(opening[:1]):
            return True
        if gap[:2] in ([",", '"'], [":", '"']) or (word in SAYING and (gap[:1] == ['"'] or ":" in gap[:4])):
            return gap.count('"') != 2
        if word not in SAYING or cue == 0 or self.aside(cue) or (word not in _SAID and (len(gap) > 4 or "," in gap)):
            return False
        return "".join(gap[:1]) not in _CLAUSE_OPENERS | {",", "to", "by", "of"}

    def reporter(self, cue: int) -> Sequence[int]:
        """The cue with its subject."""
        if outer := self._by_verb.get(cue):
            return [*outer.subject, *(i for i in outer.relation if i <= cue)]
        start = cue
        while start > max(cue - 12, 0) and self.lower[start - 1] not in _BOUNDARIES:
            start -= 1
        return range(start, cue + 1)

    def aside(self, cue: int) -> range | None:
        """The reporting clause, if the cue is in one that follows a comma or a quotation."""
        lower, word = self.lower, self.lower[cue]
        start = next((i for i in range(cue, max(cue - 9, 0), -1) if lower[i - 1] in (",", '"', "—")), 0)
        if not start or lower[start] in _CLAUSE_OPENERS or word.endswith("ing"):
            return None
        stop = next_pause(lower, cue)
        following = "".join(lower[cue + 1 : cue + 2])
        if lower[start - 1] == '"' and not self.sentence.spaced(start - 1):
            found = word in _ASIDES or word.endswith(("ed", "s"))  # '," Renn shouted.'
        elif cue == start:
            found = word in _SAID and stop - cue <= 10 and following not in ("to", "that")  # ', said Renn.'
        elif stop == cue + 1:
            active = "to" not in lower[start:cue] and lower[cue - 1] not in AUXILIARIES
            found = active and (word in _ASIDES or cue in self._by_verb)  # ', Renn said.'
        else:
            closes = start > 3 and stop >= len(lower) - 1 and stop - cue <= 4
            found = word in _SAID and closes and following not in PERSONAL_SUBJECTS  # ', Renn told reporters.'
        return range(start, stop) if found else None
