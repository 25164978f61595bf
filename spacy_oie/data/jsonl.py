"""Our own JSONL, and the triples stored in a `DocBin`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_oie.data.corpus import Corpus, Extraction, Labelled
from spacy_oie.errors import OIEError, check_version
from spacy_oie.files import at_line, json_object, numbered_lines, write_text
from spacy_oie.storage import doc_triples

VERSION = 1


def read_jsonl(path: Path, text: str) -> Corpus:
    """A line is a sentence with its `triples`, or one triple as `spacy-oie extract` writes it."""
    corpus: Corpus = []
    for number, line in numbered_lines(text):
        with at_line(path, number):
            record = {key.lower(): value for key, value in json_object(line).items()}
            check_version("The line", record.get("version", VERSION), VERSION)
            if "sentence" in record and "subject" in record:
                if not corpus or corpus[-1].text != record["sentence"]:
                    corpus.append(Labelled(record["sentence"]))
                corpus[-1].extractions.append(parse_triple(record))
                continue
            if not isinstance(record.get("text"), str) or not isinstance(record.get("triples"), list):
                raise ValueError('expected "text", a string, and "triples", a list')
            corpus.append(
                Labelled(
                    record["text"],
                    [parse_triple(triple) for triple in record["triples"]],
                    id=None if record.get("id") is None else str(record["id"]),
                    style=record.get("style"),
                    annotator=record.get("annotator"),
                )
            )
    return corpus


def parse_triple(triple: Any) -> Extraction:
    if isinstance(triple, list):
        triple = {**dict(zip(("subject", "relation", "object"), triple, strict=False)), "extra": triple[3:]}
    if not isinstance(triple, dict) or not isinstance(triple.get("extra", []), list):
        raise ValueError("a triple is a list of strings, or an object with subject, relation and object")
    triple = {key.lower(): value for key, value in triple.items()}
    subject, relation, *arguments = slots = [
        *(triple.get(name) for name in ("subject", "relation", "object")),
        *triple.get("extra", ()),
    ]
    if not all(isinstance(slot, str) for slot in slots):
        raise ValueError("a triple needs a subject, a relation and an object, each a string")
    confidence = triple.get("confidence", 1.0)
    if not isinstance(confidence, int | float):
        raise ValueError(f"the confidence {confidence!r} is not a number")
    qualifiers = {name: triple.get(name) for name in ("attribution", "condition")}
    return Extraction(subject, relation, tuple(arguments), confidence, **qualifiers)


def to_line(labelled: Labelled) -> str:
    triples = [
        {
            "subject": e.subject,
            "relation": e.relation,
            "object": "".join(e.arguments[:1]),
            "extra": e.arguments[1:] or None,
            "confidence": None if e.confidence == 1 else e.confidence,
            "attribution": e.attribution,
            "condition": e.condition,
        }
        for e in labelled.extractions
    ]
    record = {
        "version": VERSION,
        "id": labelled.id,
        "text": labelled.text,
        "triples": [_present(triple) for triple in triples],
        "style": labelled.style,
        "annotator": labelled.annotator,
    }
    return json.dumps(_present(record), ensure_ascii=False) + "\n"


def _present(record: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if value is not None}


def write_corpus(path: Path | str, corpus: Iterable[Labelled]) -> None:
    write_text(Path(path), "".join(map(to_line, corpus)))


def read_docbin(path: Path) -> DocBin:
    try:
        return DocBin().from_disk(path)
    except ValueError as error:
        raise OIEError(f"{path} is not a DocBin file.") from error


def read_stored_triples(path: Path) -> Corpus:
    corpus: Corpus = []
    for doc in read_docbin(path).get_docs(Vocab()):
        by_sentence: dict[Any, Labelled] = {}
        for triple in doc_triples(doc):
            labelled = by_sentence.setdefault(triple.sentence.offsets, Labelled(triple.sentence.text))
            labelled.extractions.append(Extraction.of(triple))
        corpus += by_sentence.values()
    return corpus
