"""Noun phrases: their appositions, their relative clauses and the relations that they carry."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_oie.finishing.lexicon import NEGATIVE_QUANTIFIERS, NEGATORS, REPORTING, SAYING
from spacy_oie.hypergraph.decomposition import predicates
from spacy_oie.hypergraph.decomposition.context import Context, Place
from spacy_oie.hypergraph.edge import Edge, atom, join, relation, replaced
from spacy_oie.hypergraph.vocabulary import GENERIC, MONTHS, RANKS

if TYPE_CHECKING:
    from spacy_oie.hypergraph.decomposition.walk import Walk

_IS = atom("is", "P")


def visit_noun(walk: Walk, edge: Edge, context: Context, place: Place) -> Edge:
    kind, (connector, *parts) = edge.kind, edge.parts
    if kind[0] == "M":
        inside = walk.noun(parts[0], context)
        return edge if inside is parts[0] else replaced(edge, 1, inside)
    if kind in ("Ja", "Jp", "Jr", "Jn"):
        return _described(walk, edge, walk.noun(parts[0], context, place), context, place)
    cut = place.cut and kind != "Bq" and not place.after_copula
    kept = [walk.noun(part, context, Place(place.is_subject and i == 0, cut)) for i, part in enumerate(parts)]
    if kind == "Jx" and parts[1].kind == "Tc" and predicates.is_finite(walk.sentence, parts[1]):
        walk.visit(parts[1], context.within("reported clause", claimant=parts[0].words))  # "afraid that …"
    if kept != parts:
        edge = join([connector, *kept], edge.roles)
    if kind[0] == "B" and _holds_alone(walk, edge, context, place):
        walk.emit(edge, Context("noun", context.attribution), split=kind == "Bi")
    return kept[0] if kind == "Bi" and walk.lower[connector.words[0] - 1] == "," else edge


def _is_ranked(walk: Walk, edge: Edge) -> bool:
    return any(walk.lower[i] in RANKS or walk.tags[i] == "JJS" for i in edge.words)


def _is_name(walk: Walk, edge: Edge) -> bool:
    return walk.tags[edge.head].startswith("NNP")


def _holds_alone(walk: Walk, edge: Edge, context: Context, place: Place) -> bool:
    """Whether a builder says something that is true outside its clause."""
    connector, first, second = edge.parts
    if walk.lower[edge.words[0]] in NEGATORS:
        return False
    if edge.kind == "Bp":
        return _is_name(walk, first) and first.root not in MONTHS and not _is_ranked(walk, second)
    if edge.kind == "Bl" and connector.words:
        opener = first.words[0]
        known = _is_name(walk, first) or walk.tags[opener] in ("PRP$", "CD") or walk.lower[opener] == "the"
        return known and not place.after_copula and not context.unreal
    return edge.kind in ("Bt", "Bl") or not context.unreal


def _described(walk: Walk, edge: Edge, core: Edge, context: Context, place: Place) -> Edge:
    """A noun with its apposition or clause. Returns what its own clause needs of it."""
    other, restrictive = edge.parts[2], edge.kind == "Jr"
    opener = walk.lower[core.words[0]]
    asserted = opener not in NEGATIVE_QUANTIFIERS and not (restrictive and _is_generic(walk, core, context, place))
    outer = context if restrictive else context._replace(condition=())
    if other.type[0] == "C":
        minimal = walk.options.minimal
        description = walk.noun(
            other, outer._replace(unreal=False), Place(False, minimal, True, core if minimal else None)
        )
        if asserted:
            _apposition(walk, core, description, outer.within("bracket" if edge.kind == "Jp" else "apposition"))
    else:
        asserted = _relative_clause(walk, core, other, outer, place, asserted)
    needless = (
        asserted
        and place.cut
        and walk.tags[core.head].startswith("NN")
        and walk.tags[other.head] != "VBG"
        and (not place.after_copula or opener in ("a", "an"))
        and not _is_ranked(walk, core)
    )
    return join((edge.parts[0], core, other)) if restrictive and not needless else core


def _is_generic(walk: Walk, noun: Edge, context: Context, place: Place) -> bool:
    """Whether a restrictive clause would only pick out cases, as in "Users who cheat are banned"."""
    opener = walk.lower[noun.words[0]]
    if opener in GENERIC or (context.unreal and opener not in ("the", "this", "these") and not _is_name(walk, noun)):
        return True
    bare_plural = walk.tags[noun.head] == "NNS" and walk.tags[noun.words[0]] not in ("CD", "PRP$", "DT")
    return bare_plural and place.is_subject and not context.past


def _relative_clause(walk: Walk, noun: Edge, clause: Edge, context: Context, place: Place, asserted: bool) -> bool:
    """Says whether the clause is stated on its own."""
    has_trigger = clause.kind[:1] == "T"
    infinitive = predicates.is_infinitive(walk.sentence, clause)
    if has_trigger and clause.parts[1].type[0] == "C":
        walk.noun(clause.parts[1], context)
        return asserted
    if has_trigger and noun.root in REPORTING and predicates.is_complete(clause.parts[1]):
        walk.visit(clause, context.within("reported clause", claimant=noun.words))  # "the rumour that …"
    elif infinitive and walk.options.bare_verbs:
        walk.visit(clause, context.within("purpose", antecedent=noun, claimant=noun.words))
    elif infinitive or not asserted or _is_date(walk, noun, clause):
        walk.nouns_only(clause, context)
    else:
        arguments = clause.arguments() if clause.kind == "P" else []
        own_subject = any(role in "sp" and walk.tags[part.head][0] != "W" for role, part in arguments)
        indefinite = walk.lower[noun.words[0]] in ("a", "an")
        if place.names and indefinite and not own_subject and walk.tags[place.names.head] != "DT":
            noun = place.names
        finite = predicates.is_finite(walk.sentence, clause)
        walk.visit(clause, context.within("relative clause" if finite else "reduced relative", noun, noun))
        return True
    return False


def _is_date(walk: Walk, noun: Edge, clause: Edge) -> bool:
    """The parser hangs a clause on the nearest noun, but it seldom describes a date."""
    dated = noun.root in MONTHS or noun.root == "century" or noun.root.isdigit()
    return dated and walk.lower[clause.words[0]] not in ("when", "where", "during", "in")


def _apposition(walk: Walk, noun: Edge, description: Edge, context: Context) -> None:
    """Emits "noun is description", with the name as its subject."""
    # Labels, captions and references are full of punctuation that sets off no apposition.
    if walk.lower[description.words[0] - 1] in (":", ";") or walk.tags[description.head] == "CD":
        return
    if walk.lower[description.words[-1]] in SAYING or not any(tag.startswith("VB") for tag in walk.tags):
        return
    introduced = (
        walk.tags[description.words[0]] in ("DT", "PRP$", "CD")
        or description.type == "Ca"
        or description.kind[:1] in ("B", "J")
    )
    if not (introduced or _is_name(walk, noun) or _is_name(walk, description)):
        return  # Two bare nouns are more likely a list.
    if context.origin == "bracket" and not _abbreviates(walk, description, noun):
        return
    if context.origin == "apposition" and _is_name(walk, description) and walk.tags[noun.head] == "NN":
        noun, description = description, noun
    implied = predicates.form_of_be(walk.sentence, noun, past=False)
    walk.emit(relation(_IS, [("s", noun), ("c", description)]), context, implied)


def _abbreviates(walk: Walk, short: Edge, noun: Edge) -> bool:
    word = walk.sentence.words[short.head]
    initials = {walk.lower[i][0] for i in noun.words}
    return not short.parts and word.isupper() and len(word) > 1 and word[0].lower() in initials
