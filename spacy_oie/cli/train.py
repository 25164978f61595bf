import json
from argparse import ArgumentParser, Namespace
from typing import Any

from spacy_oie.cli import options as shared
from spacy_oie.cycle.training.config import load_settings
from spacy_oie.export.formats import check_free


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("config", help="a config file, or one of small, adapt, release, paper")
    shared.add_output(parser, "a folder for the model and its curves. A killed run resumes from it")
    parser.add_argument(
        "--set", nargs="+", action="extend", default=[], metavar="KEY=VALUE", help="such as cycle.epochs=2"
    )


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def run(options: Namespace) -> None:
    settings = load_settings(
        options.config, {key: _value(value) for key, _, value in (s.partition("=") for s in options.set)}
    )
    if not (options.output / "checkpoint.pt").exists():
        check_free(options.output / "model", overwrite=options.overwrite)
    from spacy_oie.cycle.training.trainer import Trainer

    Trainer(settings, options.output).run()
    print(f"The model is in {options.output / 'model'}")
