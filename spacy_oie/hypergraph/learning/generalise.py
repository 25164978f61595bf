"""Turns a mapped tuple and a clause into a pattern: labelled subedges become variables, the rest wildcards."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy_oie.hypergraph.edge import Edge
from spacy_oie.hypergraph.learning.mapping import Mapped

SUBJECT, RELATION, OBJECT = 0, 1, 2
_CORE = "ocr"
_MAX_DEPTH = 2
#: Which specifiers a rule takes as further arguments: from prepositional phrases alone to all.
_REMAINDERS = ("S[p]", "S[pn]", "S[pnb]", "S[pnbi]", "S[pnbig]", "S[pnbigc]")
#: The relations that nouns carry: the builder, the subject's role in it, and the implied word.
_NOUN_RELATIONS = {
    ("Bt", "m", "is"),
    ("Bp", "a", "has"),
    ("Bl", "m", "is"),
    ("Bl", "m", "is in"),
    ("Bi", "m", ""),
}
_SINGULAR = {"are": "is", "was": "is", "were": "is", "have": "has"}


@dataclass
class Marked:
    """An edge with its variables marked. Without `parts`, it is one variable or, with no slot, a wildcard."""

    edge: Edge
    slot: int | None = None
    parts: list["Marked"] = field(default_factory=list)

    def leaves(self) -> list["Marked"]:
        """In reading order, in which a builder stands between its two arguments."""
        parts = self.parts
        if self.edge.kind[:1] == "B" and parts:
            parts = [parts[1], parts[0], parts[2]]
        return [leaf for part in parts for leaf in part.leaves()] if parts else [self]

    def depth(self) -> int:
        return 1 + max(part.depth() for part in self.parts) if self.parts else 0


def mark(edge: Edge, mapped: Mapped) -> Marked | None:
    """`None` unless the clause holds the tuple's subject, relation and first object."""
    marked = Marked(edge, None, [_mark(part, mapped.labels, _MAX_DEPTH) for part in edge.parts])
    slots = {leaf.slot for leaf in marked.leaves()}
    connector = marked.parts[0]
    named = connector.slot == RELATION or (
        bool(mapped.implied) and not connector.slot and (edge.kind[0] == "B" or not connector.edge.words)
    )
    if named and edge.kind == "P":
        connector.slot = RELATION
    return marked if named and {SUBJECT, OBJECT} <= slots else None


def _mark(edge: Edge, labels: dict[int, int], depth: int) -> Marked:
    slots = {labels[i] for i in edge.words if i in labels}
    if (
        slots
        and depth
        and (edge.kind[:1] == "T" or (edge.kind[:1] == "B" and edge.roles == "ma" and edge.parts[0].words))
    ):
        parts = [_mark(part, labels, depth - 1) for part in edge.parts]
        cut = any(part.parts for part in parts) or (edge.kind[0] == "B" and parts[2].slot is None)
        if cut or len({part.slot for part in parts} - {None}) > 1:
            return Marked(edge, None, parts)
    head = labels.get(edge.head)
    return Marked(edge, head if head is not None or len(slots) != 1 or edge.type[0] == "P" else slots.pop())


def _names(marked: Marked) -> dict[int, str]:
    leaves = marked.leaves()
    relations = [leaf for leaf in leaves if leaf.slot == RELATION]
    arguments = sorted((leaf for leaf in leaves if leaf.slot not in (None, RELATION)), key=lambda leaf: leaf.slot or 0)
    names = {id(leaf): f"ARG{n}" for n, leaf in enumerate(arguments)}
    return names | {id(leaf): f"REL{n}" if len(relations) > 1 else "REL" for n, leaf in enumerate(relations, 1)}


def _write(marked: Marked, names: dict[int, str], subtypes: bool) -> str:
    edge = marked.edge
    if marked.parts:
        connector, *arguments = (_write(part, names, subtypes) for part in marked.parts)
        return f"({connector}{'.' + edge.roles if edge.roles else ''} {' '.join(arguments)})"
    keeps_subtype = subtypes and edge.type[0] in "STB"
    type = edge.type.replace("pc", "p") if keeps_subtype else edge.type[0]
    return f"{names.get(id(marked), '*')}/{type}"


def thesis_pattern(marked: Marked) -> str:
    """As in the thesis: main types, the clause's own roles, and a wildcard for each unlabelled argument."""
    names = _names(marked)
    connector, *arguments = (_write(part, names, subtypes=False) for part in marked.parts)
    ordered = sorted(zip(marked.edge.roles, arguments, strict=True), key=lambda pair: "spamcoitjxr".index(pair[0]))
    return f"({connector}.{{{''.join(role for role, _ in ordered)}}} {' '.join(text for _, text in ordered)})"


def faithful_patterns(marked: Marked, mapped: Mapped, *, binary: bool, bare: bool) -> Iterator[tuple[str, str]]:
    """The (pattern, implied word) pairs that it suggests, if it leaves out nothing that changes the meaning."""
    edge, names = marked.edge, _names(marked)
    connector = _write(marked.parts[0], names, subtypes=True)
    arguments = list(zip(edge.roles, marked.parts[1:], strict=True))
    if edge.kind[0] == "B":
        role = next((role for role, part in arguments if part.slot == SUBJECT), "")
        implied = _SINGULAR.get(mapped.implied, mapped.implied)
        flat = marked.depth() == 1 and (implied != "is in") == (edge.kind != "Bl" or bool(edge.parts[0].words))
        if (
            flat
            and (edge.kind, role, implied) in _NOUN_RELATIONS
            and (marked.parts[0].slot == RELATION) == (edge.kind in ("Bl", "Bi") and implied != "is in")
        ):
            root = connector.replace("*", "+") if implied == "is in" else connector
            yield (
                f"({root}.{edge.roles} {' '.join(_write(part, names, True) for _, part in arguments)})",
                implied,
            )
        return
    bound = [(role, part) for role, part in arguments if part.parts or part.slot is not None]
    slots = [leaf.slot for _, part in bound[1:] for leaf in part.leaves() if leaf.slot is not None]
    objects = [slot for slot in slots if slot != RELATION]
    if bare and edge.roles[0] == "p" and [role for role, part in arguments if part.slot == SUBJECT] == ["a"]:
        yield f"({connector}.{{pa,[ix]}}-{_CORE} ARG1/C (*/Tp ARG0/C) ARG2.../S[pn])", ""
    if (
        arguments[0][1].slot != SUBJECT
        or SUBJECT in slots
        or any(role in _CORE for role, part in arguments if not part.parts and part.slot is None)
        or not all(_loses_nothing(part) for _, part in bound)
        or slots[-len(objects) :] != objects
        or (binary and len(objects) > 1)
    ):
        return
    if not binary:
        # Specifiers that are further arguments give way to one variable for all that are left.
        bound = [(role, part) for role, part in bound if role not in "ax" or (part.slot or 0) <= OBJECT]
        names = _names(Marked(edge, None, [marked.parts[0], *(part for _, part in bound)]))
    roles = "[sp]" + "".join(role for role, _ in bound[1:])
    written = " ".join(_write(part, names, subtypes=True) for _, part in bound)
    if binary:
        yield f"({connector}.{{{roles}}}-{_CORE} {written})", ""
    following = sum(name.startswith("ARG") for name in names.values())
    for types in () if binary else _REMAINDERS:
        yield f"({connector}.{{{roles},[aix]}}-{_CORE} {written} ARG{following}.../{types})", ""


def _loses_nothing(marked: Marked) -> bool:
    """Only a noun's optional phrase may be left out, and then whole."""
    if not marked.parts:
        return marked.slot is not None
    connector, *arguments = marked.parts
    if marked.edge.kind[0] == "T":
        return (connector.slot == RELATION or not connector.edge.words) and _loses_nothing(arguments[0])
    main, other = arguments
    if other.slot is None and not other.parts:
        return marked.edge.kind in ("Br", "Bl") and connector.slot is None and _loses_nothing(main)
    return (
        marked.edge.kind in ("Bo", "Br", "Bl")
        and connector.slot == RELATION
        and _loses_nothing(main)
        and _loses_nothing(other)
    )
