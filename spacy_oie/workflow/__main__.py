"""Runs one step of the project: `python -m spacy_oie.workflow STEP PROFILE [--option value]`."""

import argparse
import importlib
import sys
from pathlib import Path

from spacy_oie.cli import guarded
from spacy_oie.workflow.run import Run

#: Each step's module and function.
STEPS = {
    "download": ("data", "download"),
    "prepare": ("data", "prepare"),
    "annotate": ("data", "annotate"),
    "train": ("learning", "train"),
    "learn-rules": ("learning", "learn_rules"),
    "evaluate": ("results", "evaluate_run"),
    "package": ("results", "package"),
    "experiments": ("experiments", "run_experiments"),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_oie.workflow")
    parser.add_argument("step", choices=STEPS)
    parser.add_argument("profile")
    for name in ("text", "labelled", "style", "teacher", "endpoint", "llm", "only", "name"):
        parser.add_argument(f"--{name}", default=argparse.SUPPRESS)
    options = vars(parser.parse_args())
    module, function = STEPS[options.pop("step")]
    step = getattr(importlib.import_module(f"spacy_oie.workflow.{module}"), function)
    return guarded(lambda: step(Run(Path(), options.pop("profile")), **options))


if __name__ == "__main__":
    sys.exit(main())
