"""Tells a corpus file's format from its name and first line."""

import re
import unicodedata
from pathlib import Path

from spacy_oie.data import tabbed
from spacy_oie.data.benchie import read_clusters
from spacy_oie.data.corpus import Corpus
from spacy_oie.data.jsonl import read_jsonl, read_stored_triples
from spacy_oie.data.wire57 import read_wire57
from spacy_oie.errors import check_choice
from spacy_oie.files import read_text

READERS = {
    "jsonl": read_jsonl,
    "carb": tabbed.read_gold,
    "carb-predictions": tabbed.read_predictions,
    "conll": tabbed.read_conll,
    "cycleoie": tabbed.read_sequences,
    "benchie": read_clusters,
    "benchie-predictions": tabbed.read_benchie_predictions,
}
FORMATS = (*READERS, "wire57", "docbin")


def read_corpus(
    path: Path | str, format: str | None = None, *, predictions: bool = False, system: str | None = None
) -> Corpus:
    """Reads gold, or with `predictions` a system's output. `system` picks one of WiRe57's systems."""
    path = Path(path)
    format = format or {".spacy": "docbin", ".json": "wire57", ".jsonl": "jsonl"}.get(path.suffix.lower())
    if format == "docbin":
        return read_stored_triples(path)
    # Accents are composed so that gold and predictions compare, but never with a letter of a JSON escape.
    text = "".join(unicodedata.normalize("NFC", part) for part in re.split(r"(\\u[0-9a-fA-F]{4}|\\.)", read_text(path)))
    format = format or _format_of(text, predictions)
    check_choice("corpus format", format, FORMATS)
    return read_wire57(path, text, system) if format == "wire57" else READERS[format](path, text)


def _format_of(text: str, predictions: bool) -> str:
    _, cells = next(tabbed.rows(text), (0, [""]))
    if cells[0].startswith("sent_id:"):
        return "benchie"
    if cells[0].startswith('{"'):
        return "jsonl"
    if "<is>" in cells[-1]:
        return "cycleoie"
    if tabbed.is_conll(cells):
        return "conll"
    if predictions and cells[0].isdigit():
        return "benchie-predictions"
    return "carb-predictions" if predictions or tabbed.is_number("".join(cells[1:2])) else "carb"
