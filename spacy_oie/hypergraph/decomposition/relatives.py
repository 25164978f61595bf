"""Puts a relative clause's antecedent in the place of its pronoun, or of its gap."""

from spacy_oie.hypergraph.build import ATTACHED
from spacy_oie.hypergraph.decomposition import predicates
from spacy_oie.hypergraph.decomposition.context import Arguments, has_role
from spacy_oie.hypergraph.edge import Edge, join, replaced
from spacy_oie.hypergraph.vocabulary import NOT_OBJECTS
from spacy_oie.text.sentence import Sentence


def resolve(sentence: Sentence, predicate: Edge, arguments: Arguments, antecedent: Edge) -> Arguments:
    for position, (role, edge) in enumerate(arguments):
        if edge.words and edge.words[0] < predicate.head and (filled := _fill(sentence, edge, antecedent)):
            # "where" and "when" stand for no argument.
            argument = [] if sentence.tags[edge.head] == "WRB" else [(role, filled)]
            return arguments[:position] + argument + arguments[position + 1 :]
    if not has_role(arguments, "sp"):
        return [("p" if predicates.is_passive(sentence, predicate) else "s", antecedent), *arguments]
    if antecedent.root in NOT_OBJECTS or (has_role(arguments, "ocrp") and not predicates.is_stranded(predicate)):
        return arguments
    return [*arguments, ("o", antecedent)]


def _fill(sentence: Sentence, edge: Edge, antecedent: Edge) -> Edge | None:
    if not edge.parts:
        is_pronoun = sentence.tags[edge.head] in ("WDT", "WP", "WRB") or edge.root == "that"
        return antecedent if is_pronoun and edge.type[0] == "C" else None
    if edge.kind[0] == "M" and edge.parts[0].root == "whose":
        return join((ATTACHED, edge, antecedent))
    if edge.kind[0] in "TB" and (filled := _fill(sentence, edge.parts[-1], antecedent)):
        return replaced(edge, len(edge.parts) - 1, filled)
    return None
