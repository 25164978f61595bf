"""Runs the pipeline on one batch of documents."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_oie.batch.documents import Document
from spacy_oie.export.rows import ID_KEY, Row, doc_rows, json_line
from spacy_oie.pipelines import PipelineSpec

#: Past this many strings, new ones are freed after each batch, so that memory stays flat.
_MAX_STRINGS = 100_000

Failure = tuple[str, str]


class Result(NamedTuple):
    #: JSON lines of rows, or for the "spacy" format one line with a `DocBin`.
    lines: str
    triples: int
    failures: list[Failure]


class Worker:
    def __init__(self, spec: PipelineSpec, format: str = "jsonl") -> None:
        self.nlp: Language = spec.load()
        self.format = format

    def __call__(self, documents: Sequence[Document]) -> Result:
        failures: list[Failure] = []
        rows: list[Row] = []
        stored = DocBin(store_user_data=True)
        with self.nlp.memory_zone() if len(self.nlp.vocab.strings) > _MAX_STRINGS else nullcontext():
            for document, doc in self.docs(documents, failures):
                found = doc_rows(doc, document.id)
                if self.format == "html" and found:
                    found[0]["text"] = document.text
                if self.format == "spacy":
                    doc.user_data[ID_KEY] = document.id
                    stored.add(doc)
                rows += found
        if self.format == "spacy":
            return Result(base64.b64encode(stored.to_bytes()).decode() + "\n", len(rows), failures)
        return Result("".join(map(json_line, rows)), len(rows), failures)

    def docs(self, documents: Sequence[Document], failures: list[Failure]) -> Iterator[tuple[Document, Doc]]:
        failures += [(document.id, document.error) for document in documents if document.error]
        readable = [document for document in documents if not document.error]
        try:
            docs = list(self.nlp.pipe(document.text for document in readable))
        except Exception as error:
            if len(readable) == 1:
                failures.append((readable[0].id, str(error) or type(error).__name__))
            else:
                for document in readable:
                    yield from self.docs([document], failures)
        else:
            yield from zip(readable, docs, strict=True)
