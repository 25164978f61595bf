"""Merges mentions into nodes, and gives each triple its edge."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_oie.export.rows import Row, Source, is_asserted, to_rows
from spacy_oie.finishing.lexicon import PRONOUNS, words

_ARTICLE = re.compile(r"(?:the|an?) (?=\S)")
#: A mention with one of these means something only within its own document.
_DEPENDENT = (PRONOUNS - {"that"}) | words(
    "my your his its our their myself himself herself itself ourselves themselves"
)

EDGE_TYPES = {
    **dict.fromkeys(
        ("relation", "extra", "modality", "attribution", "condition", "sentence", "doc_id", "source"),
        "string",
    ),
    **{"confidence": "double", "negated": "boolean", "asserted": "boolean"},
}


def node_id(mention: str, doc_id: str) -> str:
    """Equal for mentions that differ only in case or article."""
    parts = mention.split()
    key = " ".join(parts).casefold()
    if article := _ARTICLE.match(key):
        key = key[article.end() :]
    # "US" and "IT" are names. A tab cannot be in a key, so a scoped id never meets another.
    local = any(
        part.lower() in _DEPENDENT and (len(part) == 1 or not part.isupper())
        for part in parts[: 1 if parts[-1] == "I" else None]
    )
    return f"{key}\t{doc_id}" if local or key == "that" else key


def node_values(name: str, label: str | None) -> dict[str, str]:
    return {"name": name, "entity": label} if label else {"name": name}


class Graph:
    """Streams the edges, and meanwhile collects `nodes`: each id's name and entity label."""

    def __init__(self) -> None:
        self.nodes: dict[str, tuple[str, str | None]] = {}

    def node(self, mention: str, label: str | None, doc_id: str) -> str:
        key = node_id(mention, doc_id)
        known = self.nodes.get(key)
        if known is None or (label and not known[1]):
            self.nodes[key] = (mention, label)
        return key

    def edges(self, rows: Iterable[Row]) -> Iterator[tuple[str, str, dict[str, Any]]]:
        for row in rows:
            values = {**row, "extra": " | ".join(row["extra"]) or None, "asserted": is_asserted(row)}
            yield (
                self.node(row["subject"], row["subject_label"], row["doc_id"]),
                self.node(row["object"], row["object_label"], row["doc_id"]),
                {name: values[name] for name in EDGE_TYPES if values[name] is not None},
            )


def to_networkx(source: Source) -> Any:
    """A `MultiDiGraph`. An edge's `asserted` is false if it is negated, modal, attributed or conditional."""
    import networkx

    graph, result = Graph(), networkx.MultiDiGraph()
    result.add_edges_from(graph.edges(to_rows(source)))
    for key, (name, label) in graph.nodes.items():
        result.nodes[key].update(node_values(name, label))
    return result
