"""One verb and its arguments."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from spacy_oie.hypergraph.decomposition import predicates
from spacy_oie.hypergraph.decomposition.arguments import visit_argument
from spacy_oie.hypergraph.decomposition.context import Arguments, Context, Place
from spacy_oie.hypergraph.decomposition.relatives import resolve
from spacy_oie.hypergraph.edge import Edge, relation
from spacy_oie.hypergraph.vocabulary import STATIVE

if TYPE_CHECKING:
    from spacy_oie.hypergraph.decomposition.walk import Walk

_SUBJECT = Place(is_subject=True)


def conditions(edges: Iterable[Edge]) -> tuple[int, ...]:
    return tuple([i for edge in edges if edge.kind == "Tf" for i in edge.words])


def visit_clause(walk: Walk, predicate: Edge, arguments: Arguments, context: Context) -> Edge | None:
    """Emits the clause and those inside it, and returns its subject."""
    sentence = walk.sentence
    if not walk.options.bare_verbs and (chain := predicates.chain(sentence, predicate, arguments)):
        return [visit_clause(walk, linked, merged, context) for linked, merged in chain][-1]
    if context.antecedent is not None:
        arguments = resolve(sentence, predicate, arguments, context.antecedent)
    tags = {walk.tags[i] for i in predicate.words}
    negative = predicates.is_negative(sentence, predicate, arguments)
    condition = context.condition + conditions([edge for _, edge in arguments])
    unreal = negative or bool(condition) or "MD" in tags or "TO" in tags
    past = "VBD" in tags or (context.past and tags.isdisjoint(("VBZ", "VBP")))
    role, given = next(((role, edge) for role, edge in arguments if role in "sp"), ("", None))
    subject = given or context.subject
    if given is not None and given is not context.antecedent and given is not context.subject:
        subject = walk.noun(
            given, Context("", context.attribution, context.condition, None, None, past, unreal), _SUBJECT
        )
    lends = role != "p" and context.origin != "reduced relative"
    inner = Context("", context.attribution, condition, subject, context.antecedent, past, unreal, lends)
    kept: Arguments = []
    for argument in arguments:
        if argument[1] is not given and (found := visit_argument(walk, predicate, argument, inner, kept)):
            kept.append(found)
    if subject is not None and not _is_misparsed(walk, predicate, subject, kept, context):
        passive = role == "p" if role else predicates.is_passive(sentence, predicate)
        edge, implied = _flat(walk, predicate, subject, kept, passive, past)
        walk.emit(edge, context._replace(condition=condition), implied, split=not negative)
    return subject


def _flat(walk: Walk, predicate: Edge, subject: Edge, kept: Arguments, passive: bool, past: bool) -> tuple[Edge, str]:
    """The clause with its subject, its objects, what follows the verb and what preceded it; and its implied verb."""
    kept.sort(key=lambda argument: (argument[0] not in "iocr", argument[1].head < predicate.head))
    if subject.root == "there" and len(kept) > 1 and kept[0][0] == "c" and kept[1][1].kind[:2] == "Tp":
        subject = kept.pop(0)[1]  # "There is a mill in Leeds" is about the mill.
    implied = ""
    if walk.options.bare_verbs:
        predicate = predicates.bare(predicate)
    elif passive or (walk.tags[predicate.head] == "VBG" and predicate.root not in STATIVE):
        dated = passive and any(role == "a" or edge.kind == "Tpt" or edge.root == "yesterday" for role, edge in kept)
        if predicates.lacks_auxiliary(predicate):
            implied = predicates.form_of_be(walk.sentence, subject, past or dated)
    return relation(predicate, [("p" if passive else "s", subject), *kept]), implied


def _is_misparsed(walk: Walk, predicate: Edge, subject: Edge, arguments: Arguments, context: Context) -> bool:
    """True for a verb in brackets that its subject is outside, a subject such as "which", or a stray object."""
    between = walk.lower[subject.words[-1] : predicate.head]
    if between.count("(") > between.count(")") and context.antecedent is None:
        return True
    return walk.lower[subject.words[0]] in ("which", "who", "whom") or any(
        role in "oc" and subject.head < edge.head < predicate.head and edge is not context.antecedent
        for role, edge in arguments
    )
