"""The triple and its slots, as users read them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, cast

from spacy.tokens import Doc, Span


@dataclass(frozen=True, slots=True)
class Slot:
    """Some of a document's words.

    `text` is the pieces at `offsets`, joined by single spaces. In a relation they follow `implied`,
    the word that the text leaves unsaid, such as the *is* of an apposition.
    """

    text: str
    offsets: tuple[tuple[int, int], ...]
    implied: str
    doc: Doc = field(compare=False, repr=False)

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple(_span(self.doc, start, end) for start, end in self.offsets)

    @property
    def ents(self) -> tuple[Span, ...]:
        """The named entities that lie wholly inside the slot."""
        return tuple(entity for span in self.spans for entity in span.ents)

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "offsets": [list(pair) for pair in self.offsets]}

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True, repr=False)
class Triple:
    """One statement of a sentence. Unpacking it gives the subject, the relation and the object."""

    subject: Slot
    relation: Slot
    object: Slot
    extra: tuple[Slot, ...]
    confidence: float
    negated: bool
    modality: str | None
    attribution: Slot | None
    condition: Slot | None
    source: str
    rule: str | None
    sentence: Slot

    @property
    def sent(self) -> Span:
        return self.sentence.spans[0]

    def to_dict(self) -> dict[str, Any]:
        return {
            "subject": self.subject.to_dict(),
            "relation": self.relation.to_dict(),
            "object": self.object.to_dict(),
            "extra": [slot.to_dict() for slot in self.extra],
            "confidence": self.confidence,
            "negated": self.negated,
            "modality": self.modality,
            "attribution": self.attribution and self.attribution.to_dict(),
            "condition": self.condition and self.condition.to_dict(),
            "sentence": self.sentence.to_dict(),
            "source": self.source,
            "rule": self.rule,
        }

    def __iter__(self) -> Iterator[Slot]:
        return iter((self.subject, self.relation, self.object))

    def __repr__(self) -> str:
        qualifiers = {"attribution": self.attribution, "condition": self.condition}
        slots = "; ".join(slot.text for slot in (*self, *self.extra))
        return f"({slots})" + "".join(f" [{name}: {slot}]" for name, slot in qualifiers.items() if slot)


def _span(doc: Doc, start: int, end: int) -> Span:
    # Tokens may have been merged since extraction, so the offsets can fall inside one.
    return cast(Span, doc.char_span(start, end, alignment_mode="expand"))
