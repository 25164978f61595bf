"""A triple in the making: word positions in one `Sentence`."""

from dataclasses import dataclass, field

#: The only words that a relation may have without their being in the text.
IMPLIED = ("is", "are", "was", "were", "has", "have", "is in")


@dataclass(slots=True)
class Candidate:
    subject: list[int]
    relation: list[int]
    arguments: list[list[int]]
    implied: str = ""
    attribution: list[int] = field(default_factory=list)
    condition: list[int] = field(default_factory=list)
    rule: str | None = None
    #: What the extractor knows about how far to trust the triple, as named numbers.
    features: dict[str, float] = field(default_factory=dict)
    confidence: float = 1.0
    negated: bool = False
    modality: str | None = None

    @property
    def slots(self) -> list[list[int]]:
        return [self.subject, self.relation, *self.arguments]

    @property
    def verb(self) -> int:
        """Where the relation begins, or would begin if it is wholly implied."""
        return (self.relation or self.arguments[0])[0]

    def positions(self) -> set[int]:
        return set(self.subject).union(self.relation, *self.arguments)
