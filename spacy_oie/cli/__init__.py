"""The `spacy-oie` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import importlib
import logging
import os
import sys
from collections.abc import Callable, Sequence

from spacy_oie.errors import OIEError

COMMANDS = {
    "extract": "Extract triples from documents into a table, a graph or a page.",
    "export": "Convert extracted triples to another format.",
    "explain": "Show how the rules read a sentence.",
    "score": "Score any system's predictions against gold.",
    "evaluate": "Run a pipeline on benchmarks or on your labelled sentences.",
    "download": "Fetch and verify the named data sets.",
    "annotate": "Label raw text with the rules or an LLM.",
    "learn-rules": "Learn a rule set from labelled sentences.",
    "sweep": "Try the thesis's settings, and plot precision against recall.",
    "train": "Train the T5, supervised or in cycles.",
    "pack": "Shrink a trained T5 to its difference from the pretrained one.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = argparse.ArgumentParser(prog="spacy-oie", description="Open information extraction for spaCy.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:  # Only the chosen command pays for its imports.
            module = importlib.import_module(f"spacy_oie.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    return guarded(lambda: options.run(options))


def guarded(run: Callable[[], int | None]) -> int:
    """Shows the package's log, and turns a fault in the input into a message and exit status 2."""
    log, handler = logging.getLogger("spacy_oie"), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        return run() or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (OIEError, OSError) as error:
        print(f"spacy-oie: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        log.removeHandler(handler)
