"""Decomposition's settings, its results, and what a clause inherits from those around it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from spacy_oie.hypergraph.edge import Edge

Argument = tuple[str, Edge]
Arguments = list[Argument]


@dataclass(frozen=True)
class Options:
    #: Split lists joined by "and".
    lists: bool = False
    #: Cut relative clauses out of objects, where the object says enough without them.
    minimal: bool = False
    #: Make every verb a clause of its own and leave out its auxiliaries, as LSOIE does.
    bare_verbs: bool = False
    #: Take clauses from inside other clauses. Without it, only conjunctions are decomposed, as in the thesis.
    embedded: bool = True


class Clause(NamedTuple):
    edge: Edge
    origin: str
    attribution: tuple[int, ...]
    condition: tuple[int, ...]
    #: "is", "was" and so on, when the verb is only understood.
    implied: str


class Context(NamedTuple):
    origin: str = "main clause"
    attribution: tuple[int, ...] = ()
    condition: tuple[int, ...] = ()
    #: The subject for a verb that has none.
    subject: Edge | None = None
    #: In a relative clause, the noun that it describes.
    antecedent: Edge | None = None
    past: bool = False
    #: Under a negation or a modal, a noun's relative clause may describe something that does not exist.
    unreal: bool = False
    #: Whoever "was detected by staining" did no staining, so a passive lends its subject to no gerund.
    lends_subject: bool = True

    def within(
        self, origin: str, subject: Edge | None = None, antecedent: Edge | None = None, *, claimant: Iterable[int] = ()
    ) -> "Context":
        return Context(origin, (*self.attribution, *claimant), self.condition, subject, antecedent, self.past)


class Place(NamedTuple):
    """Where a noun phrase stands, which decides what may be cut from it."""

    is_subject: bool = False
    #: Whether a restrictive clause may go.
    cut: bool = False
    after_copula: bool = False
    #: What the phrase is another name for: "Lumen" in "Lumen is a firm that makes lamps".
    names: Edge | None = None


def has_role(arguments: Arguments, roles: str) -> bool:
    return any(role in roles for role, _ in arguments)
