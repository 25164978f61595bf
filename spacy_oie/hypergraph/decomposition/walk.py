"""The walk over one sentence's edge. The other modules call back into it for the edges inside theirs."""

from spacy_oie.hypergraph.decomposition import clauses, conjunctions, nouns
from spacy_oie.hypergraph.decomposition.context import Clause, Context, Options, Place
from spacy_oie.hypergraph.decomposition.lists import split_lists
from spacy_oie.hypergraph.edge import Edge
from spacy_oie.text.sentence import Sentence

_TOP_LEVEL = ("main clause", "conjoined verb", "noun")
_ANYWHERE = Place()


class Walk:
    def __init__(self, sentence: Sentence, options: Options) -> None:
        self.sentence, self.options = sentence, options
        self.lower, self.tags = sentence.lower, sentence.tags
        self.clauses: list[Clause] = []

    def visit(self, edge: Edge, context: Context) -> None:
        letter = edge.kind[:1]
        if letter == "P":
            clauses.visit_clause(self, edge.parts[0], edge.arguments(), context)
        elif letter == "J" and edge.type != "C":
            conjunctions.visit_conjunction(self, edge, context)
        elif letter == "T":
            self.visit(edge.parts[1], context)
        else:
            self.noun(edge, context)

    def noun(self, edge: Edge, context: Context, place: Place = _ANYWHERE) -> Edge:
        """Emits the clauses inside a noun phrase, and returns it without those that it does not need."""
        if edge.parts and edge.type[0] == "C":
            return nouns.visit_noun(self, edge, context, place)
        self.nouns_only(edge, context)
        return edge

    def nouns_only(self, edge: Edge, context: Context) -> None:
        """Takes the appositions and relative clauses from a clause that is not itself asserted."""
        for part in edge.parts[1:]:
            self.noun(part, context._replace(unreal=True))

    def emit(self, edge: Edge, context: Context, implied: str = "", *, split: bool = True) -> None:
        if self.options.embedded or context.origin in _TOP_LEVEL:
            for part in split_lists(self.sentence, edge) if split and self.options.lists else (edge,):
                self.clauses.append(Clause(part, context.origin, context.attribution, context.condition, implied))


def decompose(sentence: Sentence, edge: Edge | None, options: Options) -> list[Clause]:
    walk = Walk(sentence, options)
    if edge is not None:
        walk.visit(edge, Context())
    return walk.clauses
