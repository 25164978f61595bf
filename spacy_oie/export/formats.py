"""The output formats, by file extension."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from spacy_oie.errors import OIEError, check_choice
from spacy_oie.export import graph_files, tables, viewer
from spacy_oie.export.rows import Row, Source, to_rows
from spacy_oie.files import atomic

WRITERS: dict[str, Callable[[Iterable[Row], Path], None]] = {
    "jsonl": tables.write_jsonl,
    "csv": tables.write_csv,
    "tsv": partial(tables.write_csv, delimiter="\t"),
    "parquet": tables.write_parquet,
    "carb": tables.write_carb,
    "graphml": graph_files.write_graphml,
    "ttl": graph_files.write_turtle,
    "neo4j": graph_files.write_neo4j,
    "html": viewer.write_html,
}


def output_format(path: Path, format: str | None, *, overwrite: bool, also: tuple[str, ...] = ()) -> str:
    """Checks all that can be checked before the work starts."""
    format = format or path.suffix.lower().lstrip(".")
    check_choice("output format", format, (*WRITERS, *also))
    if format == "parquet":
        tables.arrow_schema()
    if path.is_dir() and (
        format != "neo4j" or {file.name for file in path.iterdir()} - {"nodes.csv", "relationships.csv"}
    ):
        raise OIEError(f"{path} is a folder that holds other things. Name another output.")
    check_free(path, overwrite=overwrite)
    return format


def check_free(path: Path, *, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise OIEError(f"{path} exists. Pass --overwrite (in Python, overwrite=True) to replace it.")


def export(source: Source, path: Path | str, format: str | None = None, *, overwrite: bool = False) -> None:
    """Writes the triples of documents or rows. The file appears only when it is whole."""
    writer = WRITERS[output_format(Path(path), format, overwrite=overwrite)]
    with atomic(Path(path)) as scratch:
        writer(to_rows(source), scratch)
