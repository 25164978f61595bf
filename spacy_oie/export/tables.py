"""One triple a row: JSONL, CSV, TSV, Parquet, CaRB's tabbed format, pandas and the terminal."""

import csv
import re
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from spacy.util import minibatch

from spacy_oie.errors import import_extra
from spacy_oie.export.rows import COLUMNS, Row, Source, json_line, qualifiers, to_rows

_FORMULA_STARTS = frozenset("=+-@\t\r")
_NUMBER = re.compile(r"[-+][\d.,]+%?")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def write_jsonl(rows: Iterable[Row], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(json_line, rows))


def write_csv(rows: Iterable[Row], path: Path, delimiter: str = ",") -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(COLUMNS)
        for row in rows:
            flat = {**row, "extra": " | ".join(row["extra"]), "offsets": json_line(row["offsets"])[:-1]}
            cells = [flat[name] for name in COLUMNS]
            writer.writerow([_inert(c) if c.__class__ is str and c[:1] in _FORMULA_STARTS else c for c in cells])


def _inert(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return cell if _NUMBER.fullmatch(cell) else f"'{cell}"


def write_carb(rows: Iterable[Row], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for row in rows:
            cells = (
                row["sentence"],
                str(row["confidence"]),
                row["relation"],
                row["subject"],
                row["object"],
                *row["extra"],
            )
            file.write("\t".join([" ".join(cell.split()) for cell in cells]) + "\n")


def arrow_schema() -> Any:
    arrow = import_extra("pyarrow", "tables")
    pieces = arrow.list_(arrow.list_(arrow.int64()))
    offsets = dict.fromkeys(("subject", "relation", "object", "attribution", "condition"), pieces)
    types = {
        "extra": arrow.list_(arrow.string()),
        "confidence": arrow.float64(),
        "negated": arrow.bool_(),
        "offsets": arrow.struct({**offsets, "extra": arrow.list_(pieces), "sentence": arrow.list_(arrow.int64())}),
    }
    return arrow.schema([(name, types.get(name, arrow.string())) for name in COLUMNS])


def write_parquet(rows: Iterable[Row], path: Path) -> None:
    arrow, schema = import_extra("pyarrow", "tables"), arrow_schema()
    with import_extra("pyarrow.parquet", "tables").ParquetWriter(path, schema) as writer:
        for batch in minibatch(rows, 5000):
            writer.write_table(arrow.Table.from_pylist(batch, schema))


def to_pandas(source: Source) -> Any:
    return import_extra("pandas", "tables").DataFrame(to_rows(source), columns=COLUMNS)


def table_lines(rows: Iterable[Row]) -> Iterator[str]:
    """A table as wide as the terminal, with long cells wrapped."""
    room = max(shutil.get_terminal_size((120, 24)).columns, 70) - 13
    widths = [room * 5 // 20, room * 5 // 20, room * 6 // 20, room * 4 // 20, 4]

    def lines(cells: Iterable[str]) -> Iterator[str]:
        wrapped = [textwrap.wrap(_CONTROLS.sub(" ", cell), width) for cell, width in zip(cells, widths, strict=True)]
        for parts in zip_longest(*wrapped, fillvalue=""):
            yield "  ".join(part.ljust(width) for part, width in zip(parts, widths, strict=True)).rstrip()

    yield from lines(("subject", "relation", "object", "qualifiers", "conf"))
    yield from lines("-" * width for width in widths)
    for row in rows:
        arguments = "; ".join([row["object"], *row["extra"]])
        yield from lines((row["subject"], row["relation"], arguments, qualifiers(row), f"{row['confidence']:.2f}"))
