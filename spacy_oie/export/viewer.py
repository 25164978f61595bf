"""The viewer: one self-contained page with the text, a table and a graph."""

import html
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from spacy.tokens import Doc

from spacy_oie.errors import OIEError
from spacy_oie.export.graph import Graph
from spacy_oie.export.rows import Row, doc_rows, id_of, is_asserted, qualifiers
from spacy_oie.pages import page

MAX_TRIPLES = 200_000


@dataclass(frozen=True, repr=False)
class Page:
    html: str

    def _repr_html_(self) -> str:
        source = html.escape(self.html)
        return f'<iframe srcdoc="{source}" sandbox="allow-scripts" style="width:100%;height:780px;border:0"></iframe>'


def render_docs(docs: Iterable[Doc]) -> Page:
    rows = (
        {**row, "text": text}
        for i, doc in enumerate(docs)
        for text in [doc.text]
        for row in doc_rows(doc, id_of(doc, i))
    )
    return render_rows(rows)


def render_rows(rows: Iterable[Row]) -> Page:
    """A document's first row may carry its whole `text`. Otherwise the page shows each sentence alone."""
    graph = Graph()
    numbers: dict[str, int] = {}
    texts: list[tuple[str, str, int]] = []
    triples: list[Row] = []
    whole = False
    for row in rows:
        if len(triples) == MAX_TRIPLES:
            raise OIEError(f"The viewer holds at most {MAX_TRIPLES:,} triples. Export a graph or a table instead.")
        offsets = row["offsets"]
        if "text" in row or not (whole and texts[-1][0] == row["doc_id"]):
            whole = "text" in row
            shown = (
                (row["doc_id"], row["text"], 0) if whole else (row["doc_id"], row["sentence"], offsets["sentence"][0])
            )
            texts += [shown] if texts[-1:] != [shown] else []
        ends = (graph.node(row[slot], row[f"{slot}_label"], row["doc_id"]) for slot in ("subject", "object"))
        marks = {
            "subject": offsets["subject"],
            "relation": offsets["relation"],
            "object": [piece for slot in (offsets["object"], *offsets["extra"]) for piece in slot],
            "qualifier": [*offsets["attribution"], *offsets["condition"]],
        }
        triples.append(
            {
                "cells": [
                    row["subject"],
                    row["relation"],
                    "; ".join([row["object"], *row["extra"]]),
                    qualifiers(row),
                ],
                "confidence": row["confidence"],
                "asserted": is_asserted(row),
                "text": len(texts) - 1,
                "nodes": [numbers.setdefault(key, len(numbers)) for key in ends],
                "marks": marks,
            }
        )
    data = {"texts": texts, "triples": triples, "nodes": [graph.nodes[key] for key in numbers]}
    return Page(page("viewer.html", title="Triples", data=data))


def write_html(rows: Iterable[Row], path: Path) -> None:
    path.write_text(render_rows(rows).html, encoding="utf-8")
