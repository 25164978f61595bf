"""Matches graphbrain's pattern language against edges that carry word positions.

graphbrain parses the notation. Its own matcher cannot tell two equal atoms apart, and does not know the
published shorthands `[sp]` (any of these) and `ARG...` (all that are left), so matching is done here.
"""

import re
from collections.abc import Iterator
from itertools import islice, product

from graphbrain import hedge
from graphbrain.hyperedge import Hyperedge, str2atom

from spacy_oie.hypergraph.edge import Edge

Bindings = tuple[tuple[str, Edge], ...]

_ATOM = re.compile(
    r"(?P<root>[^/]+?)(?P<rest>\.\.\.)?(?:/(?P<type>(?:[\w#]|\[[\w#]+\])+)(?:\.(?P<roles>[^./]+))?(?P<late>\.\.\.)?)?"
)
_ROLES = re.compile(r"(?P<open>\{)?(?P<wanted>(?:[a-z?,]|\[[a-z?]+\])*)(?(open)\})(?:-(?P<banned>[a-z?]+))?")
_NO_MATCH: list[Bindings] = []
_MATCH: list[Bindings] = [()]
#: Bounds the ways in which one pattern is tried on a clause with very many arguments.
_MAX_ASSIGNMENTS = 200


class Pattern:
    variables: list[str]
    #: Whether it takes every argument that is left.
    rest = False
    roles = ""

    def match(self, edge: Edge) -> list[Bindings]:
        raise NotImplementedError

    def admits(self, kind: str, roles: str) -> bool:
        """False if no edge with this connector type and these roles can match."""
        return True


def compile_pattern(text: str) -> Pattern:
    try:
        parsed = hedge(text) if text.count("(") == text.count(")") else None
    except (IndexError, AttributeError):
        parsed = None
    if parsed is None or any(part is None for part in _walk(parsed)):
        raise ValueError("the pattern's brackets do not match, or it is empty")
    return _compile(parsed)


def _walk(edge: Hyperedge) -> Iterator[Hyperedge]:
    yield edge
    if edge is not None and not edge.atom:
        for part in edge:
            yield from _walk(part)


def _compile(pattern: Hyperedge) -> Pattern:
    if pattern.atom:
        return _Atom(pattern[0], pattern.parens)
    function = str(pattern[0])
    if function == "any":
        return _Any([_compile(part) for part in pattern[1:]])
    if function == "var" and len(pattern) == 3:
        return _Named(str(pattern[2]), _compile(pattern[1]))
    if function in ("var", "atoms", "lemma"):
        raise ValueError(f"({function} …) is not supported here; use (any …) or (var PATTERN NAME)")
    return _Compound(_compile(pattern[0]), [_compile(part) for part in pattern[1:]])


class _Atom(Pattern):
    def __init__(self, text: str, parenthesised: bool) -> None:
        parts = _ATOM.fullmatch(text)
        if not parts or (parts["type"] and parts["type"].lstrip("[")[0] not in "CPMBTJRS"):
            raise ValueError(f"{text!r} is not an atom such as ARG0/C or REL/P.{{so}}")
        root = parts["root"]
        self.rest = bool(parts["rest"] or parts["late"] or root == "...") and not parenthesised
        self.atomic = False if parenthesised else True if root[0] == "." and root != "..." else None
        name = root.lstrip("*.")
        is_variable = name[:1].isupper()
        self.variables = [name] if is_variable else []
        self.root = None if is_variable or not name else root
        self.type = re.compile(parts["type"]).match if parts["type"] else None
        self.roles = parts["roles"] or ""

    def match(self, edge: Edge) -> list[Bindings]:
        if (
            (self.type and not self.type(edge.type))
            or (self.atomic is not None and self.atomic == bool(edge.parts))
            or (self.root and (edge.parts or str2atom(edge.root) != self.root))
        ):
            return _NO_MATCH
        return [((self.variables[0], edge),)] if self.variables else _MATCH


class _Any(Pattern):
    def __init__(self, options: list[Pattern]) -> None:
        self.options = options
        self.variables = options[0].variables
        self.roles = options[0].roles

    def match(self, edge: Edge) -> list[Bindings]:
        return next(filter(None, (option.match(edge) for option in self.options)), _NO_MATCH)


class _Named(Pattern):
    def __init__(self, name: str, inner: Pattern) -> None:
        self.name, self.inner = name, inner
        self.variables = [name, *inner.variables]
        self.roles = inner.roles

    def match(self, edge: Edge) -> list[Bindings]:
        return [((self.name, edge), *bindings) for bindings in self.inner.match(edge)]


class _Compound(Pattern):
    def __init__(self, connector: Pattern, arguments: list[Pattern]) -> None:
        self.connector = connector
        self.variables = [name for part in (connector, *arguments) for name in part.variables]
        spec = _ROLES.fullmatch(connector.roles)
        if not spec:
            raise ValueError(f"{connector.roles!r} is not a list of roles such as {{so}} or {{s[ax]}}-oc")
        required, _, optional = spec["wanted"].partition(",")
        wanted = [role.strip("[]") for role in re.findall(r"\[.*?\]|.", required + optional)]
        self.required = len(re.findall(r"\[.*?\]|.", required))
        self.unordered, self.banned = bool(spec["open"]), spec["banned"] or ""
        self.remainder = arguments.pop() if arguments and arguments[-1].rest else None
        self.remainder_roles = "".join(wanted[len(arguments) :])
        if wanted and not len(arguments) <= len(wanted) <= len(arguments) + bool(self.remainder):
            raise ValueError(f"the roles {connector.roles!r} do not fit its {len(arguments)} argument(s)")
        self.arguments, self.wanted = arguments, wanted[: len(arguments)]
        self._assignments: dict[tuple[str, int], list[tuple[int, ...]]] = {}

    def admits(self, kind: str, roles: str) -> bool:
        connector = self.connector
        if isinstance(connector, _Atom) and connector.type and not connector.type(kind):
            return False
        return not self.wanted or bool(self._assign(roles, len(roles)))

    def _assign(self, roles: str, size: int) -> list[tuple[int, ...]]:
        """The ways to give each of the pattern's arguments one of the edge's. Equal roles keep their order."""
        found = self._assignments.get((roles, size))
        if found is None:
            wanted = self.wanted
            if not self.unordered:
                fits = size == len(self.arguments) or (size > len(self.arguments) and bool(self.remainder))
                fits = fits and all(role in options for role, options in zip(roles.ljust(size), wanted, strict=False))
                found = [tuple(range(len(self.arguments)))] if fits else []
            else:
                places = [[i for i, role in enumerate(roles) if role in options] for options in wanted]
                while len(places) > self.required and not places[-1]:
                    places.pop()
                found = [
                    choice
                    for choice in islice(product(*places), _MAX_ASSIGNMENTS)
                    if len(set(choice)) == len(choice)
                    and all(a < b for a, b, x, y in zip(choice, choice[1:], wanted, wanted[1:], strict=False) if x == y)
                    and not any(role in self.banned for i, role in enumerate(roles) if i not in choice)
                ]
            if len(self._assignments) < 10_000:
                self._assignments[roles, size] = found
        return found

    def match(self, edge: Edge) -> list[Bindings]:
        parts = edge.parts
        if not parts or not (heads := self.connector.match(parts[0])):
            return _NO_MATCH
        results = []
        for choice in self._assign(edge.roles, len(parts) - 1):
            partial = heads
            for pattern, i in zip(self.arguments, choice, strict=False):
                found = pattern.match(parts[i + 1])
                if not found:
                    break
                partial = [a + b for a in partial for b in found]
            else:
                if self.remainder:
                    left = [
                        part
                        for i, part in enumerate(parts[1:])
                        if i not in choice and (not self.remainder_roles or edge.roles[i] in self.remainder_roles)
                    ]
                    more = tuple(
                        [binding for part in left for found in self.remainder.match(part) for binding in found]
                    )
                    partial = [bindings + more for bindings in partial]
                results += partial
        return results
