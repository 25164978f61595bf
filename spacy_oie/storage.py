"""How triples are kept on a `Doc`.

Each sentence has one entry in `user_data`, under a key of the kind that spaCy uses for span extensions,
because `Doc.from_docs` shifts those. The value is a JSON string with sentence-relative character
offsets, so it survives every serialiser and retokenising.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_oie.errors import OIEError, check_version
from spacy_oie.triple import Slot, Triple

VERSION = 1
_KEY = "spacy_oie"

Pieces = Sequence[Sequence[int]]


class Record(NamedTuple):
    """A stored triple. `slots` holds the subject, the relation, the object and further arguments."""

    slots: Sequence[Pieces]
    implied: str
    confidence: float
    negated: bool
    modality: str | None
    attribution: Pieces
    condition: Pieces
    rule: str | None
    #: The attribution's text, if it lies in another sentence.
    speaker: str = ""


def register_extensions(attribute: str = "triples") -> None:
    """Makes `Doc._.triples` and `Span._.triples` readable. The components call this themselves."""
    for holder, getter in ((Doc, doc_triples), (Span, span_triples)):
        register_getter(holder, attribute, getter, "Pass another name: config={'attribute': 'oie_triples'}.")


def register_getter(holder: Any, attribute: str, getter: Any, fix: str) -> None:
    if not holder.has_extension(attribute):
        holder.set_extension(attribute, getter=getter)
    elif holder.get_extension(attribute)[2] is not getter:
        raise OIEError(f"Another package has already registered {holder.__name__}._.{attribute}. {fix}")


def store(doc: Doc, source: str, sentences: Iterable[tuple[int, int, list[Record]]]) -> None:
    """Replaces the triples of `source` with the records of each (start, end, records)."""
    entries = {key: _load(doc, key) for key in _keys(doc)}
    for sources in entries.values():
        sources.pop(source, None)
    for start, end, records in sentences:
        entries.setdefault(("._.", _KEY, start, end), {})[source] = [list(record) for record in records]
    for key, sources in entries.items():
        if sources:
            doc.user_data[key] = json.dumps([VERSION, sources], separators=(",", ":"))
        else:
            del doc.user_data[key]


def doc_triples(doc: Doc) -> list[Triple]:
    text = doc.text
    # `Span.as_doc` copies the entries of sentences outside the span too.
    keys = sorted(key for key in _keys(doc) if key[2] >= 0 and key[3] <= len(text))
    return [triple for key in keys for triple in _triples(doc, key, text[key[2] : key[3]])]


def span_triples(span: Span) -> list[Triple]:
    """The triples whose subject, relation and arguments all lie inside the span."""
    doc, start, end = span.doc, span.start_char, span.end_char
    text = span.text
    key = ("._.", _KEY, end - len(text.lstrip()), start + len(text.rstrip()))
    if key in doc.user_data:
        return _triples(doc, key, text.strip())
    found = []
    for key in sorted(key for key in _keys(doc) if key[2] < end and key[3] > start):
        sentence = doc.char_span(key[2], key[3], alignment_mode="expand") if key[2] >= 0 else None
        if sentence is not None:
            shift = sentence.start_char
            found += _triples(doc, key, sentence.text[key[2] - shift : key[3] - shift])
    return [
        triple
        for triple in found
        if all(start <= a and b <= end for slot in (*triple, *triple.extra) for a, b in slot.offsets)
    ]


def _keys(doc: Doc) -> Iterator[Any]:
    return (key for key in doc.user_data if isinstance(key, tuple) and key[:2] == ("._.", _KEY))


def _load(doc: Doc, key: Any) -> dict[str, list[Any]]:
    version, sources = json.loads(doc.user_data[key])
    check_version("This document's store of triples", version, VERSION)
    return sources


def _triples(doc: Doc, key: Any, text: str) -> list[Triple]:
    base = key[2]

    def slot(pieces: Pieces, implied: str = "") -> Slot:
        words = [text[start:end] for start, end in pieces]
        offsets = tuple([(base + start, base + end) for start, end in pieces])
        return Slot(" ".join([implied, *words] if implied else words), offsets, implied, doc)

    def attribution(record: Record) -> Slot | None:
        if not record.speaker:
            return slot(record.attribution) if record.attribution else None
        # After `Span.as_doc`, that other sentence may be gone.
        size = doc[-1].idx + len(doc[-1])
        offsets = tuple((base + a, base + b) for a, b in record.attribution if 0 <= base + a < base + b <= size)
        return Slot(record.speaker, offsets, "", doc)

    sentence = slot([(0, len(text))])
    triples = []
    for source, rows in _load(doc, key).items():
        for record in map(Record._make, rows):
            subject, relation, first, *others = record.slots
            triples.append(
                Triple(
                    slot(subject),
                    slot(relation, record.implied),
                    slot(first),
                    tuple(map(slot, others)),
                    record.confidence,
                    record.negated,
                    record.modality,
                    attribution(record),
                    slot(record.condition) if record.condition else None,
                    source,
                    record.rule,
                    sentence,
                )
            )
    triples.sort(key=lambda triple: triple.subject.offsets[0][0])  # Each source's are in order already.
    return triples
