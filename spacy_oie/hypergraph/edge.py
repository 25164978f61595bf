"""A hyperedge that remembers which words it came from."""

from collections.abc import Iterator, Sequence

from graphbrain.hyperedge import Hyperedge, build_atom

_INFERRED = {"P": "R", "T": "S", "B": "C"}


class Edge:
    """An atom if `parts` is empty; otherwise a connector and its arguments.

    graphbrain writes argument roles on the connector's atom. Here they are on the edge, so that
    decomposition can give one predicate other arguments.
    """

    __slots__ = ("type", "kind", "parts", "roles", "root", "head", "_words")
    type: str
    #: The connector's type, or "" for an atom.
    kind: str
    parts: Sequence["Edge"]
    roles: str
    root: str
    #: The position of the word that heads the edge, or -1 if it is not in the text.
    head: int
    _words: list[int] | None

    @property
    def words(self) -> list[int]:
        """The positions of the edge's words, in text order. Do not change the list."""
        if self._words is None:
            self._words = sorted([i for part in self.parts for i in part.words])
        return self._words

    def arguments(self) -> list[tuple[str, "Edge"]]:
        return list(zip(self.roles, self.parts[1:], strict=True))

    def subedges(self) -> Iterator["Edge"]:
        stack = [self]
        while stack:
            edge = stack.pop()
            yield edge
            stack.extend(reversed(edge.parts))

    def hyperedge(self, roles: str = "", as_type: str = "") -> Hyperedge:
        if not self.parts:
            return build_atom(self.root, (as_type or self.type) + (f".{roles}" if roles else ""))
        connector, *arguments = self.parts
        if not arguments:
            return connector.hyperedge(as_type="C")  # The notation has no relation without arguments.
        if connector.type[0] == "M":
            return Hyperedge((connector.hyperedge(), arguments[0].hyperedge(roles, as_type)))
        return Hyperedge((connector.hyperedge(self.roles), *(edge.hyperedge() for edge in arguments)))

    def __repr__(self) -> str:
        return str(self.hyperedge())


def atom(root: str, type: str, words: list[int] | None = None) -> Edge:
    """Without `words`, an atom that the text only implies."""
    edge = Edge()
    edge.type, edge.kind, edge.parts, edge.roles, edge.root = type, "", (), "", root
    edge.head, edge._words = words[-1] if words else -1, words or []
    return edge


def join(parts: Sequence[Edge], roles: str = "") -> Edge:
    """The edge of a connector and its arguments. Its type is inferred as in graphbrain."""
    edge = Edge()
    connector = parts[0]
    edge.kind = connector.type
    letter = connector.type[0]
    main = connector if letter == "P" else parts[2 if roles == "am" else 1]
    if letter == "M":
        edge.type = main.type
    else:
        edge.type = main.type[0] if letter == "J" else _INFERRED[letter] + connector.type[1:]
    edge.parts, edge.roles, edge.root, edge.head, edge._words = parts, roles, main.root, main.head, None
    return edge


def relation(predicate: Edge, arguments: Sequence[tuple[str, Edge]]) -> Edge:
    return join([predicate, *[edge for _, edge in arguments]], "".join([role for role, _ in arguments]))


def replaced(edge: Edge, position: int, part: Edge) -> Edge:
    return join([*edge.parts[:position], part, *edge.parts[position + 1 :]], edge.roles)
