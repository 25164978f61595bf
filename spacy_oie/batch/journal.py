"""Keeps a run's results beside its output until the run is whole, so that a killed run resumes."""

import base64
import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout
from spacy.tokens import DocBin

from spacy_oie.batch.documents import Document
from spacy_oie.batch.worker import Failure, Result
from spacy_oie.errors import OIEError
from spacy_oie.export.formats import export
from spacy_oie.export.rows import read_rows
from spacy_oie.files import atomic, remove, write_json


@dataclass
class Totals:
    documents: int = 0
    triples: int = 0
    failures: list[Failure] = field(default_factory=list)

    def add(self, batch: list[Document], result: Result) -> None:
        self.documents += len(batch)
        self.triples += result.triples
        self.failures += result.failures


class Journal:
    """The state says how much of the results file counts, and holds a hash of the settings and the input so far."""

    def __init__(self, output: Path, format: str, settings: str) -> None:
        self.output, self.format = output, format
        self.folder = output.with_name(f".{output.name}.partial")
        self.results, self.state = self.folder / "results", self.folder / "state.json"
        self.digest = hashlib.sha256(f"{format} {settings}".encode())
        self.totals = Totals()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps a second run out, and removes the folder if there is nothing left to resume."""
        try:
            lock = FileLock(self.folder / "lock").acquire(timeout=2)
        except Timeout as error:
            raise OIEError(f"Another run is writing {self.output}.") from error
        try:
            with lock:
                yield
        finally:
            if not self.state.exists():
                remove(self.folder)

    def resume(self, documents: Iterator[Document]) -> None:
        """Takes from `documents` those that an earlier run finished."""
        size = 0
        if self.state.is_file() and self.results.is_file():
            state = json.loads(self.state.read_text(encoding="utf-8"))
            self.totals, size = Totals(**state["totals"]), state["size"]
            self._hash(islice(documents, self.totals.documents))
            if self.digest.hexdigest() != state["digest"] or self.results.stat().st_size < size:
                raise OIEError(
                    f"An unfinished run of {self.output} had other input or settings. "
                    f"Delete {self.folder} to start again."
                )
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.results.open("ab") as file:
            file.truncate(size)

    def _hash(self, documents: Iterator[Document]) -> None:
        for document in documents:
            self.digest.update(json.dumps(document).encode())

    def add(self, batch: list[Document], result: Result) -> None:
        with self.results.open("ab") as file:
            file.write(result.lines.encode())
            size = file.tell()
        self._hash(iter(batch))
        self.totals.add(batch, result)
        write_json(self.state, {"size": size, "digest": self.digest.hexdigest(), "totals": asdict(self.totals)})

    def finish(self) -> None:
        if self.format == "jsonl":
            self.results.replace(self.output)
        elif self.format == "spacy":
            merged = DocBin(store_user_data=True)
            with self.results.open("rb") as file, atomic(self.output) as scratch:
                for line in file:
                    merged.merge(DocBin(store_user_data=True).from_bytes(base64.b64decode(line)))
                merged.to_disk(scratch)
        else:
            export(read_rows(self.results), self.output, self.format, overwrite=True)
        self.state.unlink(missing_ok=True)
        self.results.unlink(missing_ok=True)
