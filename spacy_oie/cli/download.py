from argparse import ArgumentParser, Namespace

from spacy_oie.data import DATASETS
from spacy_oie.data.download import fetch
from spacy_oie.errors import check_choice


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", default=list(DATASETS), help=f"default: all of {', '.join(DATASETS)}")


def run(options: Namespace) -> None:
    for name in options.names:
        check_choice("data set", name, DATASETS)
        for file in DATASETS[name].files:
            print(f"{name} ({DATASETS[name].role})\t{fetch(file)}")
