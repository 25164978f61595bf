"""Maps a labelled tuple's spans to subedges, and says why when it cannot."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_oie.candidate import Candidate
from spacy_oie.data.corpus import Extraction
from spacy_oie.finishing.tidy import is_punctuation
from spacy_oie.hypergraph.edge import Edge
from spacy_oie.text.alignment import Aligner
from spacy_oie.text.sentence import Sentence

#: A subedge stands for a span when the F1 of their words reaches this.
MIN_OVERLAP = 0.75

UNGROUNDED = "has words that are not in one parsed sentence"
OVERLAPPING = "has slots that share words"
NO_SUBEDGE = "has a span that cuts across the parse"


class Mapped(NamedTuple):
    #: For each word, its slot: 0 is the subject, 1 the relation, and the arguments follow.
    labels: dict[int, int]
    implied: str
    #: Whether every span is exactly a subedge, as the thesis requires.
    exact: bool


class Mapper:
    def __init__(self, sentence: Sentence, edges: Sequence[Edge]) -> None:
        self.sentence, self.aligner = sentence, Aligner.of(sentence)
        self.spans = {self._content(sub.words) for edge in edges for sub in edge.subedges()}

    def _content(self, words: Sequence[int]) -> frozenset[int]:
        return frozenset([i for i in words if not is_punctuation(self.sentence.lower[i])])

    def map(self, extraction: Extraction) -> Mapped | str:
        """The mapped tuple, or the reason that it is lost."""
        subject, relation, *arguments = (
            slot.replace("[", "").replace("]", "") if extraction.cluster is not None else slot
            for slot in extraction.slots
        )
        found: Candidate | None = self.aligner.candidate(subject, relation, arguments)
        if found is None:
            return UNGROUNDED
        slots = [self._content(slot) for slot in found.slots]
        labels = {i: n for n, slot in enumerate(slots) for i in slot}
        if len(labels) < sum(map(len, slots)):
            return OVERLAPPING
        # A relation is made of atoms and may be split, so only the other slots need a subedge each.
        inexact = [slot for slot in (slots[0], *slots[2:]) if slot and slot not in self.spans]
        for slot in inexact:
            if not any(2 * len(slot & span) >= MIN_OVERLAP * (len(slot) + len(span)) for span in self.spans):
                return NO_SUBEDGE
        return Mapped(labels, found.implied, not inexact)
