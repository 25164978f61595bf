"""GraphML, RDF Turtle and Neo4j's import CSV, written as streams: the libraries' writers hold the whole graph."""

import csv
import re
from collections.abc import Iterable
from functools import lru_cache
from json.encoder import encode_basestring as quoted
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.sax.saxutils import escape

from spacy_oie.export.graph import EDGE_TYPES, Graph, node_values
from spacy_oie.export.rows import Row

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TURTLE_HEAD = """@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix oie: <urn:spacy-oie:> .
"""


def _literal(value: Any) -> str:
    return str(value).lower()


def write_graphml(rows: Iterable[Row], path: Path) -> None:
    graph = Graph()
    numbers: dict[str, int] = {}

    def data(values: dict[str, Any]) -> str:
        cells = [
            f'<data key="{k}">{escape(v) if v.__class__ is str else _literal(v)}</data>' for k, v in values.items()
        ]
        return _NOT_XML.sub(" ", "".join(cells))

    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for owner, types in (("node", {"name": "string", "entity": "string"}), ("edge", EDGE_TYPES)):
            file.writelines(
                f'<key id="{k}" for="{owner}" attr.name="{k}" attr.type="{v}"/>\n' for k, v in types.items()
            )
        file.write('<graph edgedefault="directed">\n')
        for start, end, values in graph.edges(rows):
            source, target = numbers.setdefault(start, len(numbers)), numbers.setdefault(end, len(numbers))
            file.write(f'<edge source="n{source}" target="n{target}">{data(values)}</edge>\n')
        for key, (name, label) in graph.nodes.items():
            file.write(f'<node id="n{numbers[key]}">{data(node_values(name, label))}</node>\n')
        file.write("</graph>\n</graphml>\n")


@lru_cache(maxsize=1 << 16)
def _iri(kind: str, key: str) -> str:
    return f"<urn:spacy-oie:{kind}:{quote(key, safe='')}>"


def write_turtle(rows: Iterable[Row], path: Path) -> None:
    """Each triple is an `rdf:Statement` with its sentence. Only an asserted one is also stated directly."""
    graph = Graph()
    with path.open("w", encoding="utf-8") as file:
        file.write(_TURTLE_HEAD)
        for start, end, values in graph.edges(rows):
            s, p, o = _iri("node", start), _iri("relation", values["relation"].casefold()), _iri("node", end)
            details = "".join(
                [f"; oie:{k} {quoted(v) if v.__class__ is str else _literal(v)}" for k, v in values.items()]
            )
            file.write(f"[] a rdf:Statement; rdf:subject {s}; rdf:predicate {p}; rdf:object {o}{details} .\n")
            if values["asserted"]:
                file.write(f"{s} {p} {o} .\n")
        for key, (name, label) in graph.nodes.items():
            kind = f"; a {_iri('entity', label)}" if label else ""
            file.write(f"{_iri('node', key)} rdfs:label {quoted(name)}{kind} .\n")


def write_neo4j(rows: Iterable[Row], folder: Path) -> None:
    """An asserted triple's type is its relation, such as FOUNDED. Any other's is QUALIFIED."""
    graph = Graph()
    numbers: dict[str, int] = {}
    folder.mkdir()
    with (folder / "relationships.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([":START_ID", ":END_ID", ":TYPE", *(f"{name}:{kind}" for name, kind in EDGE_TYPES.items())])
        for start, end, values in graph.edges(rows):
            kind = re.sub(r"\W+", "_", values["relation"]).upper() if values["asserted"] else "QUALIFIED"
            # Neo4j's importer refuses a line break inside a field unless it is told to expect one.
            cells = [
                " ".join(v.split()) if v.__class__ is str else _literal(v)
                for v in (values.get(k, "") for k in EDGE_TYPES)
            ]
            writer.writerow(
                [numbers.setdefault(start, len(numbers)), numbers.setdefault(end, len(numbers)), kind, *cells]
            )
    with (folder / "nodes.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id:ID", "name", ":LABEL"])
        writer.writerows(
            [numbers[key], name, f"Mention;{label}" if label else "Mention"]
            for key, (name, label) in graph.nodes.items()
        )
