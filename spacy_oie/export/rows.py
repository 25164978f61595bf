"""The flat record of one triple, from which every export is written."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from spacy_oie.errors import OIEError
from spacy_oie.files import ENCODING, decoding
from spacy_oie.storage import doc_triples
from spacy_oie.triple import Slot

Row = dict[str, Any]
Source = Doc | Iterable[Doc | Row]

COLUMNS = (
    *("doc_id", "subject", "relation", "object", "extra", "confidence", "negated", "modality", "attribution"),
    *("condition", "subject_label", "object_label", "sentence", "offsets", "source", "rule"),
)
#: Where a `Doc` keeps its id.
ID_KEY = "doc_id"
_ENCODE = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def doc_rows(doc: Doc, doc_id: str) -> list[Row]:
    triples = doc_triples(doc)
    entities = {entity.end_char: entity for entity in doc.ents} if triples else {}

    def label(slot: Slot) -> str | None:
        entity = entities.get(slot.offsets[-1][1])
        before = slot.text[: max(entity.start_char - slot.offsets[0][0], 0)] if entity else ""
        return entity.label_ if entity and before.lower() in ("", "the ", "a ", "an ") else None

    return [
        {
            "doc_id": doc_id,
            "subject": t.subject.text,
            "relation": t.relation.text,
            "object": t.object.text,
            "extra": [slot.text for slot in t.extra],
            "confidence": t.confidence,
            "negated": t.negated,
            "modality": t.modality,
            "attribution": t.attribution and t.attribution.text,
            "condition": t.condition and t.condition.text,
            "subject_label": label(t.subject),
            "object_label": label(t.object),
            "sentence": t.sentence.text,
            "offsets": {
                "subject": t.subject.offsets,
                "relation": t.relation.offsets,
                "object": t.object.offsets,
                "extra": [slot.offsets for slot in t.extra],
                "attribution": t.attribution.offsets if t.attribution else (),
                "condition": t.condition.offsets if t.condition else (),
                "sentence": t.sentence.offsets[0],
            },
            "source": t.source,
            "rule": t.rule,
        }
        for t in triples
    ]


def id_of(doc: Doc, default: object) -> str:
    return str(doc.user_data.get(ID_KEY, default))


def to_rows(source: Source) -> Iterator[Row]:
    """A document's id is `doc.user_data["doc_id"]`, or else its position. Rows pass through."""
    for position, item in enumerate([source] if isinstance(source, Doc) else source):
        yield from doc_rows(item, id_of(item, position)) if isinstance(item, Doc) else (item,)


def json_line(value: Any) -> str:
    return _ENCODE(value) + "\n"


def read_rows(path: Path) -> Iterator[Row]:
    required = set(COLUMNS)
    with decoding(path), path.open(encoding=ENCODING) as file:
        for number, line in enumerate(file, 1):
            if not line.isspace():
                try:
                    row = json.loads(line)
                except ValueError:
                    row = None
                if not isinstance(row, dict) or not required <= row.keys():
                    raise OIEError(f"{path}, line {number}: not a triple as `spacy-oie extract` writes it")
                yield row


def is_asserted(row: Row) -> bool:
    """Whether the text states the triple as a plain fact."""
    return not (row["negated"] or row["modality"] or row["attribution"] or row["condition"])


def qualifiers(row: Row) -> str:
    names = ("attribution", "condition")
    return "; ".join(["negated"] * row["negated"] + [f"{name}: {row[name]}" for name in names if row[name]])
