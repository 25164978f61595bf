"""Streams documents from files, folders and standard input."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from spacy.vocab import Vocab

from spacy_oie.data.jsonl import read_docbin
from spacy_oie.errors import OIEError
from spacy_oie.export.rows import id_of
from spacy_oie.files import ENCODING, json_object

_TEXT_SUFFIXES = (".txt", ".md", ".text", ".rst")
_SUFFIXES = (*_TEXT_SUFFIXES, ".jsonl", ".ndjson", ".csv", ".tsv", ".spacy")
_NOT_UTF8 = "not UTF-8 text; save it as UTF-8"
_SURROGATE = re.compile("[\ud800-\udfff]")
csv.field_size_limit(1 << 30)


class Document(NamedTuple):
    id: str
    text: str
    #: Why it could not be read.
    error: str | None = None


@dataclass(frozen=True)
class Reading:
    text_column: str = "text"
    id_column: str | None = None
    #: What a document is in a text file: "lines", "files" or "auto".
    documents: str = "auto"


def read_documents(inputs: Sequence[str], reading: Reading, *, skip: Sequence[Path] = ()) -> Iterator[Document]:
    """`skip` names files in the folders that are not input, such as this run's own output."""
    sources = [source for name in inputs for source in _sources(name, [path.resolve() for path in skip])]
    for path, whole in sources:
        for document in _read(path, reading, whole):
            doc_id = _SURROGATE.sub("?", document.id)
            yield (Document(doc_id, "", _NOT_UTF8) if _SURROGATE.search(document.id + document.text) else document)


def _sources(name: str, skip: list[Path]) -> list[tuple[Path | None, bool]]:
    """Each file, and whether it was found in a folder."""
    path = Path(name)
    if name == "-":
        return [(None, False)]
    if not path.exists():
        raise OIEError(f"{name} does not exist.")
    if not path.is_dir():
        return [(path, False)]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and file.resolve() not in skip
        and not any(part[0] == "." for part in file.relative_to(path).parts)
    ]
    known = [file for file in files if file.suffix.lower() in _SUFFIXES]
    if not known:
        raise OIEError(f"{name} holds no {', '.join(_SUFFIXES)} file.")
    if others := sorted(set(files) - set(known)):
        print(
            f"spacy-oie: skipping {len(others):,} file(s) of other kinds, such as {others[0]}",
            file=sys.stderr,
        )
    return [(file, True) for file in known]


def _read(path: Path | None, reading: Reading, in_folder: bool) -> Iterator[Document]:
    name, suffix = (str(path), path.suffix.lower()) if path else ("stdin", "")
    try:
        if path and suffix == ".spacy":
            for number, doc in enumerate(read_docbin(path).get_docs(Vocab()), 1):
                yield Document(id_of(doc, f"{name}:{number}"), doc.text)
            return
        # Bytes that are not UTF-8 become surrogates, so that only their own document fails.
        with io.TextIOWrapper(
            path.open("rb") if path else sys.stdin.buffer, ENCODING, "surrogateescape", newline=""
        ) as file:
            opening = list(islice(file, 100))
            lines = chain(opening, file)
            if "".join(opening[:1]).startswith(("\udcff\udcfe", "\udcfe\udcff")):
                raise OIEError(_NOT_UTF8)
            if suffix in (".jsonl", ".ndjson") or (not path and "".join(opening[:1]).startswith('{"')):
                yield from _json_lines(name, lines, reading)
            elif suffix in (".csv", ".tsv"):
                yield from _table(name, opening, lines, reading)
            elif reading.documents == "files" or (reading.documents == "auto" and (in_folder or _is_wrapped(opening))):
                yield Document(name, "".join(lines))
            else:
                yield from (
                    Document(f"{name}:{n}", line.rstrip("\r\n")) for n, line in enumerate(lines, 1) if line.strip()
                )
    except (OSError, OIEError, csv.Error) as error:
        yield Document(name, "", str(error))


def _is_wrapped(lines: list[str]) -> bool:
    """Whether sentences run on from line to line, so that a line cannot be a document."""
    pairs = [(a.rstrip(), b.lstrip()) for a, b in pairwise(lines) if a.strip() and b.strip()]
    run_on = sum(len(a) > 30 and a[-1] not in '.!?"”' and b[0].islower() for a, b in pairs)
    return run_on > len(pairs) / 4 and max(map(len, lines)) <= 130 and any("." in line for line in lines)


def _record(place: str, values: dict[str, object], reading: Reading) -> Document:
    fields = {key.strip().lower(): value for key, value in values.items()}
    text, given = fields.get(reading.text_column.lower()), fields.get((reading.id_column or "id").lower())
    if reading.id_column and given is None:
        return Document(place, "", f"no {reading.id_column!r} among {', '.join(values)}")
    doc_id = place if given in (None, "") else str(given).strip()
    if not isinstance(text, str):
        return Document(
            doc_id, "", f"no text in {reading.text_column!r}; pass --text-column, one of {', '.join(values)}"
        )
    return Document(doc_id, text)


def _json_lines(name: str, lines: Iterable[str], reading: Reading) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _record(f"{name}:{number}", json_object(line), reading)
            except ValueError as error:
                yield Document(f"{name}:{number}", "", str(error))


def _table(name: str, opening: list[str], lines: Iterable[str], reading: Reading) -> Iterator[Document]:
    skipped, delimiter, header = _header(opening, reading.text_column)
    rows = csv.reader(
        islice(lines, skipped + 1, None), delimiter=delimiter, skipinitialspace=True, strict=delimiter != "\t"
    )
    number = 0
    for cells in rows:
        if any(map(str.strip, cells)) and cells != header:
            number += 1
            if len(header) == 1:
                cells = [f"{delimiter} ".join(cells)]
            if any(cells[len(header) :]):
                yield Document(
                    f"{name}:{number}", "", f"{len(cells)} cells under {len(header)} headings; quote the text"
                )
            else:
                yield _record(f"{name}:{number}", dict(zip(header, cells, strict=False)), reading)


def _header(opening: list[str], column: str) -> tuple[int, str, list[str]]:
    """The first line that names the text column: its place, its separator and its cells."""
    for position, line in enumerate(opening):
        for delimiter in ",\t;|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if column.lower() in [cell.strip().lower() for cell in cells]:
                return position, delimiter, cells
    raise OIEError(f"no column is named {column!r}; pass --text-column")
