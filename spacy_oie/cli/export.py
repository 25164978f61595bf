from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy.vocab import Vocab

from spacy_oie.cli import options as shared
from spacy_oie.data.jsonl import read_docbin
from spacy_oie.export.formats import WRITERS, export
from spacy_oie.export.rows import read_rows


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("triples", type=Path, help="a .jsonl or .spacy file from `spacy-oie extract`")
    shared.add_output(parser, "its extension gives the format")
    parser.add_argument("--format", choices=WRITERS, help="in place of the extension")


def run(options: Namespace) -> None:
    path = options.triples
    source = read_docbin(path).get_docs(Vocab()) if path.suffix.lower() == ".spacy" else read_rows(path)
    export(source, options.output, options.format, overwrite=options.overwrite)
