"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from spacy_oie.batch.documents import Reading
from spacy_oie.pipelines import PARSER


def positive(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise ArgumentTypeError("must be a whole number above 0")
    return int(text)


def add_inputs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        default=["-"],
        metavar="INPUT",
        help="text, JSONL, CSV, TSV or .spacy files, folders, or - for standard input",
    )
    parser.add_argument("--text-column", default="text", help="in JSONL and tables (default: text)")
    parser.add_argument("--id-column", help="in JSONL and tables (default: id, or else the file and row)")
    parser.add_argument(
        "--documents",
        choices=("auto", "lines", "files"),
        default="auto",
        help="what a document is in a text file (auto: a line, but the file if it is in a folder or hard-wrapped)",
    )


def reading(options: Namespace) -> Reading:
    return Reading(options.text_column, options.id_column, options.documents)


def add_output(parser: ArgumentParser, help: str, *, required: bool = True) -> None:
    parser.add_argument("--output", "-o", type=Path, required=required, help=help)
    parser.add_argument("--overwrite", action="store_true", help="replace the output if it exists")


def add_parser_pipeline(parser: ArgumentParser) -> None:
    parser.add_argument("--pipeline", default=PARSER, help=f"the spaCy pipeline that parses (default: {PARSER})")


def add_extractor(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--pipeline",
        help=f"a spaCy pipeline's name or folder (default: {PARSER}, or a sentencizer for cycle_oie)",
    )
    parser.add_argument("--rules", help="a rule file for hypergraph_oie")
    parser.add_argument("--model", help="a folder or hub name for cycle_oie")
    parser.add_argument("--min-confidence", type=float, help="default: the rule set's or the model's own")
