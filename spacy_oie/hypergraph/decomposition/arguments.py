"""A verb's objects, complements and specifiers, and the clauses inside them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_oie.finishing.lexicon import LINKING_NOUNS, REPORTING
from spacy_oie.hypergraph.decomposition import predicates
from spacy_oie.hypergraph.decomposition.context import Argument, Arguments, Context, Place
from spacy_oie.hypergraph.edge import Edge, atom, join, replaced
from spacy_oie.hypergraph.vocabulary import (
    BEING,
    GERUND_PREPOSITIONS,
    LINKERS,
    PREVENTING,
    TIMES,
    UNREALISED,
    VAGUE_ADVERBS,
)

if TYPE_CHECKING:
    from spacy_oie.hypergraph.decomposition.walk import Walk


def visit_argument(
    walk: Walk, predicate: Edge, argument: Argument, context: Context, earlier: Arguments
) -> Argument | None:
    """Returns what is left of the argument for the clause itself."""
    role, edge = argument
    if edge is context.antecedent:
        return argument
    if role == "j":
        return None
    if role == "t" or (role == "r" and edge.head < predicate.head and not _reports(walk, predicate, edge)):
        walk.visit(edge, Context(attribution=context.attribution))
        return None
    if (
        predicate.root in PREVENTING
        and edge.kind[:2] == "Tp"
        and (edge.parts[0].root, edge.parts[1].type) == ("from", "R")
    ):
        return "r", edge  # "prevented the crew" says nothing without it.
    if role == "r" or edge.type[0] == "R":
        _complement(walk, predicate, edge, context, earlier)
        return "r" if role == "o" else role, edge
    if edge.type[0] == "S":
        kept = _specifier(walk, predicate, edge, context, role)
        return (role, kept) if kept else None
    copula = role == "c" and predicate.root in BEING
    cut = walk.options.minimal and not context.unreal
    place = Place(False, cut, copula, context.subject if copula and cut else None)
    return "c" if role in "sp" else role, walk.noun(edge, context, place)


def _reports(walk: Walk, predicate: Edge, clause: Edge) -> bool:
    """Whether a clause before the verb is what it reports, and not a sentence of its own."""
    return predicate.root in REPORTING and ";" not in walk.lower[clause.words[-1] : predicate.head]


def _claimant(predicate: Edge, context: Context) -> list[int]:
    return [*(context.subject.words if context.subject else ()), *predicate.words]


def _complement(walk: Walk, predicate: Edge, edge: Edge, context: Context, earlier: Arguments) -> None:
    """A clause that is the object of a verb is that verb's claim, not the text's."""
    claimant = _claimant(predicate, context)
    if predicates.is_finite(walk.sentence, edge):
        claimant += [i for role, part in earlier if role in "oci" and len(part.words) <= 6 for i in part.words]
        walk.visit(edge, context.within("reported clause", claimant=claimant))
    elif walk.options.bare_verbs:
        subject = next((part for role, part in earlier if role == "o"), context.subject)
        walk.visit(edge, context.within("controlled verb", subject, claimant=claimant))
    else:
        walk.nouns_only(edge, context)


def _specifier(walk: Walk, predicate: Edge, edge: Edge, context: Context, role: str = "x") -> Edge | None:
    if edge.kind[0] != "T":
        parts = [_specifier(walk, predicate, p, context) or p if p.type[0] == "S" else p for p in edge.parts[1:]]
        return join([edge.parts[0], *parts], edge.roles)
    trigger, inside = edge.parts
    loose = edge.head < predicate.head or walk.lower[edge.words[0] - 1] == ","
    if inside.type[0] != "C":
        finite = predicates.is_finite(walk.sentence, inside)
        _adverbial_clause(walk, predicate, edge, context, finite)
        stands_alone = (edge.kind == "Tk" and finite) or (edge.kind == "Tg" and (loose or finite))
        return None if edge.kind == "Tf" or (role == "x" and stands_alone) else edge
    if (trigger.root, inside.root) == ("in", "order") and len(inside.words) > 2:
        walk.nouns_only(inside, context)
        return join((atom("_", "Ti"), atom("order", "R", edge.words)))
    if edge.kind == "Tb":
        links = inside.root in LINKERS and (loose or not inside.parts)
        vague = inside.root in VAGUE_ADVERBS and len(inside.words) <= 2 or inside.root == "in"
        if links or vague or walk.tags[inside.head] == "WRB":
            return None
    elif edge.kind == "Tn" and loose and inside.root not in TIMES and walk.tags[inside.head] != "CD":
        return None  # A bare noun that is set off and names no time is a label or a misparse.
    elif trigger.root == "according" or (loose and inside.root in LINKING_NOUNS and len(inside.words) <= 3):
        return None
    return replaced(edge, 1, walk.noun(inside, context, Place(cut=walk.options.minimal and not context.unreal)))


def _adverbial_clause(walk: Walk, predicate: Edge, edge: Edge, context: Context, finite: bool) -> None:
    trigger, inside = edge.parts
    habitual = trigger.root in ("when", "once", "until", "where", "after") and not predicates.is_past(
        walk.sentence, inside
    )
    gerund = edge.kind == "Tg" or (trigger.root in GERUND_PREPOSITIONS and context.lends_subject)
    if edge.kind == "Tf" or (finite and habitual):
        walk.visit(inside, context.within("conditional clause")._replace(condition=tuple(edge.words)))
    elif finite and trigger.root not in UNREALISED and edge.kind[:2] != "Tp":
        walk.visit(inside, context.within("adverbial clause")._replace(condition=()))
    elif not finite and gerund and not context.unreal:
        walk.visit(inside, context.within("participle", context.subject))
    elif walk.options.bare_verbs:
        walk.visit(
            inside, context.within("purpose", context.subject, claimant=_claimant(predicate, context) + trigger.words)
        )
    else:
        walk.nouns_only(inside, context)
