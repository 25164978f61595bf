"""Conjoined clauses and verbs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_oie.hypergraph.decomposition import predicates
from spacy_oie.hypergraph.decomposition.clauses import conditions, visit_clause
from spacy_oie.hypergraph.decomposition.context import Arguments, Context, has_role
from spacy_oie.hypergraph.edge import Edge, atom, join

if TYPE_CHECKING:
    from spacy_oie.hypergraph.decomposition.walk import Walk


def visit_conjunction(walk: Walk, edge: Edge, context: Context) -> None:
    """Later verbs take the subject and the auxiliaries that they lack from earlier ones."""
    link, *members = edge.parts
    members = [m.parts[1] if m.kind[:1] == "T" and m.parts[1].kind == "P" else m for m in members]
    first = members[0]
    negative = first.kind == "P" and predicates.is_negative(walk.sentence, first.parts[0], first.arguments())
    if link.root in ("or", "than", "instead") and not negative:
        _alternatives(walk, link, members, context)
        return
    lender: Edge | None = None
    subject = context.subject
    for position, member in enumerate(members):
        own = context._replace(subject=subject)
        if member.kind != "P":
            walk.visit(member, own)
            continue
        predicate, arguments = member.parts[0], member.arguments()
        if lender is not None and not has_role(arguments, "sp"):
            if predicates.is_doubtful_conjunct(walk.sentence, lender, predicate, link):
                continue
            predicate, passive = predicates.inherit(walk.sentence, lender, predicate, link)
            arguments += [("p", subject)] if passive and subject else []
            origin = "conjoined verb" if context.origin == "main clause" else context.origin
            own = own._replace(origin=origin, antecedent=None, condition=own.condition + conditions(first.parts))
        elif position and not any(walk.tags[part.head][0] == "W" for _, part in arguments):
            own = own._replace(antecedent=None)
        if not has_role(arguments, "ocrax") or _ends_with_verb(predicate, arguments):
            arguments += _shared_arguments(walk, predicate, members[position + 1 : position + 4])
        subject, lender = visit_clause(walk, predicate, arguments, own) or subject, predicate


def _ends_with_verb(predicate: Edge, arguments: Arguments) -> bool:
    return all(edge.head < predicate.head for _, edge in arguments)


def _shared_arguments(walk: Walk, predicate: Edge, later: list[Edge]) -> Arguments:
    """What "designed" shares in "designed and built the bridge"."""
    tag = walk.tags[predicate.head]
    for edge in later:
        if edge.kind != "P" or has_role(edge.arguments(), "sp") or walk.tags[edge.head] != tag:
            break
        shared = [argument for argument in edge.arguments() if argument[1].head > edge.head]
        if shared and edge.head - predicate.head <= 2 * len(later) + 1:
            takes_object = has_role(shared, "o") and not predicates.is_intransitive(predicate)
            return shared if tag == "VBN" or takes_object else []
    return []


def _alternatives(walk: Walk, link: Edge, members: list[Edge], context: Context) -> None:
    """Only one of them need be true, so they stay in one clause."""
    if any(member.kind != "P" for member in members):
        return
    predicate, arguments, last = members[0].parts[0], members[0].arguments(), members[-1].arguments()
    if not _ends_with_verb(predicate, arguments):
        rest = atom(link.root, "C", sorted([*link.words, *(i for member in members[1:] for i in member.words)]))
        arguments[-1] = (arguments[-1][0], predicates.extended(arguments[-1][1], rest))
        visit_clause(walk, predicate, arguments, context)
    elif all(len(member.parts) == 1 for member in members[1:-1]) and not has_role(last, "sp"):
        verbs = sorted([*link.words, *(i for member in members[1:] for i in member.parts[0].words)])
        visit_clause(walk, join((atom(link.root, "Mn", verbs), predicate)), arguments + last, context)
