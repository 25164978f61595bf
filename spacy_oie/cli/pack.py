from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy_oie.cli import options as shared
from spacy_oie.cycle.training.packing import pack
from spacy_oie.export.formats import check_free


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="the folder that `spacy-oie train` wrote")
    shared.add_output(parser, "a folder, which `model` takes like any other")
    parser.add_argument("--dev", default="carb-dev", help="the corpus to calibrate on")


def run(options: Namespace) -> None:
    check_free(options.output, overwrite=options.overwrite)
    print("Development F1:", pack(options.model, options.output, options.dev))
