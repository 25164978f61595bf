"""Tab-separated formats: CaRB's gold and predictions, BenchIE's predictions, CycleOIE's sequences, CoNLL."""

import math
import re
from collections.abc import Iterator
from itertools import chain, groupby, islice
from pathlib import Path

from spacy_oie.data.corpus import Corpus, Extraction, Labelled, grouped
from spacy_oie.files import at_line, numbered_lines

_SEQUENCE = re.compile(r"\s*subject\s*<is>(.*?)<and>\s*relation\s*<is>(.*?)<and>\s*object\s*<is>(.*)", re.S)
_CONLL_LABEL = re.compile(r"O|(?:P|A\d+)-[BI]")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_HEADERS = ("sentence", "source", "text", "id", "word_id")


def rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The rows' cells, without a header or a title above it."""
    found = ((number, _cells(line)) for number, line in numbered_lines(text))
    opening = list(islice(found, 10))
    header = next((n for n, (_, cells) in enumerate(opening) if cells[0].strip().lower() in _HEADERS), -1)
    return chain(opening[header + 1 :], found)


def _cells(line: str) -> list[str]:
    cells = line.strip().split("\t")
    if len(cells) > 1 and all(_QUOTED.fullmatch(cell) for cell in cells):  # As a spreadsheet saves it.
        return "\t".join(map(_unquote, cells)).strip().split("\t")
    return cells


def _expect(cells: list[str], *columns: str) -> None:
    if len(cells) < len(columns):
        raise ValueError(f"expected tab-separated {', '.join(columns)}, but found {len(cells)} column(s)")


def read_gold(path: Path, text: str) -> Corpus:
    found = []
    for number, cells in rows(text):
        with at_line(path, number):
            _expect(cells, "sentence", "relation")
        # CaRB marks context with "C: ". It is no argument.
        subject, *arguments = [cell.strip() for cell in cells[2:] if "C: " not in cell] or [""]
        found.append((cells[0].strip(), Extraction(subject, cells[1].strip(), tuple(arguments))))
    return grouped(found)


def read_predictions(path: Path, text: str) -> Corpus:
    found = []
    for number, cells in rows(text):
        with at_line(path, number):
            _expect(cells, "sentence", "confidence", "relation", "subject")
            if not is_number(cells[1]):
                raise ValueError(f"the confidence {cells[1]!r} is not a number such as 0.75")
        sentence, confidence, relation, subject, *arguments = (cell.strip() for cell in cells)
        found.append((sentence, Extraction(subject, relation, tuple(arguments), float(confidence))))
    return grouped(found)


def is_number(cell: str) -> bool:
    try:
        return math.isfinite(float(cell))
    except ValueError:
        return False


def read_benchie_predictions(path: Path, text: str) -> Corpus:
    corpus: dict[str, Labelled] = {}
    for number, cells in rows(text):
        with at_line(path, number):
            _expect(cells, "sentence id", "subject", "relation")
        key, subject, relation, *arguments = (cell.strip() for cell in cells)
        corpus.setdefault(key, Labelled("", id=key)).extractions.append(Extraction(subject, relation, tuple(arguments)))
    return list(corpus.values())


def parse_sequence(sequence: str) -> list[Extraction]:
    """Reads `subject <is> … <and> relation <is> … <and> object <is> … <then> …`."""
    extractions = []
    for part in filter(str.strip, sequence.split("<then>")):
        match = _SEQUENCE.fullmatch(part)
        if not match:
            raise ValueError("expected 'subject <is> … <and> relation <is> … <and> object <is> …'")
        subject, relation, obj = (slot.strip() for slot in match.groups())
        extractions.append(Extraction(subject, relation, (obj,)))
    return extractions


def read_sequences(path: Path, text: str) -> Corpus:
    corpus = []
    for number, cells in rows(text):
        with at_line(path, number):
            if len(cells) == 1 and "<is>" in cells[0]:
                _expect(cells, "sentence", "extraction")
            sentence, sequence = (_unquote(cell) for cell in [*cells, ""][:2])
            # Shuffling `principles.tsv` moved its header's second cell into a row.
            extractions = [] if sequence == "target" else parse_sequence(sequence)
            corpus.append(Labelled(sentence, extractions, tokenised=True))
    return corpus


def _unquote(cell: str) -> str:
    return (cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell).strip()


def is_conll(cells: list[str]) -> bool:
    return len(cells) == 8 and cells[0].isdigit() and bool(_CONLL_LABEL.fullmatch(cells[7].strip()))


def read_conll(path: Path, text: str) -> Corpus:
    """LSOIE and OIE2016: one word a line and one tuple a block, which begins at word 0."""
    lines, block = [], 0
    for number, cells in rows(text):
        with at_line(path, number):
            if not is_conll(cells):
                raise ValueError("expected 8 tab-separated columns, from a word number to a label such as A0-B")
        block += cells[0] == "0"
        lines.append((block, cells[1], cells[7].strip().split("-")[0]))
    found = []
    for _, group in groupby(lines, key=lambda line: line[0]):
        words: dict[str, list[str]] = {"text": []}
        for _, word, label in group:
            words["text"].append(word)
            words.setdefault(label, []).append(word)
        subject, *arguments = [" ".join(words[label]) for label in sorted(words) if label[0] == "A"] or [""]
        found.append((" ".join(words["text"]), Extraction(subject, " ".join(words.get("P", ())), tuple(arguments))))
    return grouped(found)
