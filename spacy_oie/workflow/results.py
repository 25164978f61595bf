"""The steps that report on what was trained, and package it."""

import logging
import subprocess
import sys
import tempfile
from pathlib import Path

import spacy.cli
from spacy.language import Language

from spacy_oie.cycle.card import STYLES, Card
from spacy_oie.data import load, read_corpus
from spacy_oie.files import atomic
from spacy_oie.pipelines import COMPONENTS, PARSER, load_parser, load_pipeline
from spacy_oie.scoring.evaluation import Evaluation, evaluate
from spacy_oie.scoring.report import table, write_report
from spacy_oie.text.reader import sentence_pipeline
from spacy_oie.workflow.data import own_style
from spacy_oie.workflow.run import Run

log = logging.getLogger(__name__)


def _trained(run: Run, factory: str, style: str) -> dict[str, str] | None:
    """The config that names what this run made, if it made that style."""
    if factory == "hypergraph_oie":
        return {"style": style, "rules": str(run.rules / f"{style}.jsonl")}
    return {"style": style, "model": str(run.model)} if style in Card.read(run.model).styles else None


def _compared(run: Run, factory: str, style: str) -> Language:
    nlp = load_parser() if factory == "hypergraph_oie" else sentence_pipeline()
    nlp.add_pipe(factory, name=f"{factory} {style}, shipped", config={"style": style})
    if config := _trained(run, factory, style):
        nlp.add_pipe(
            factory,
            name=f"{factory} {style}, {'adapted' if run.profile.mode == 'adapt' else 'trained'}",
            config=config,
        )
    return nlp


def evaluate_run(run: Run, only: str = "") -> None:
    profile = run.profile
    evaluations: list[Evaluation] = []
    notes = set()
    for style in STYLES:
        corpora = {name: load(name)[: profile.benchmark_sentences] for name in profile.benchmarks}
        if style == own_style(run) and (own := read_corpus(run.prepared / "test.jsonl")):
            corpora["your held-out sentences"] = own
        if labelled := read_corpus(run.annotated / f"raw-test.{style}.jsonl"):
            corpora[f"your held-out text, model-labelled {style}"] = labelled
            notes.add(
                f"{labelled[0].annotator} labelled your held-out {style}, "
                "so scores on them measure agreement with it, not truth."
            )
        for factory in [only] if only else COMPONENTS:
            evaluations += evaluate(_compared(run, factory, style), corpora)
    if profile.benchmark_sentences:
        notes.add(f"Each benchmark is cut to its first {profile.benchmark_sentences} sentences.")
    write_report(run.project / f"report{'-' + only if only else ''}.html", evaluations, " ".join(sorted(notes)))
    log.info("\n".join(table(evaluations)))


def package(run: Run, name: str) -> None:
    """Both components are in the package. The T5 is disabled, or each triple would come twice."""
    nlp = load_pipeline(PARSER)
    nlp.add_pipe("hypergraph_oie", config=_trained(run, "hypergraph_oie", own_style(run)) or {})
    styles = sorted(Card.read(run.model).styles, key=lambda style: style != own_style(run))
    nlp.add_pipe("cycle_oie", config=_trained(run, "cycle_oie", styles[0]) or {})
    nlp.disable_pipe("cycle_oie")
    nlp.meta.update(name=name, version="0.1.0", description=f"{PARSER} with triple extractors from spacy-oie")
    with tempfile.TemporaryDirectory() as scratch, atomic(run.folder / "package") as folder:
        nlp.to_disk(Path(scratch) / "pipeline")
        spacy.cli.package(Path(scratch) / "pipeline", Path(scratch), create_sdist=False, silent=True)
        source = Path(scratch) / f"en_{name}-0.1.0"
        subprocess.run(
            [
                sys.executable,
                "-m",
                "pip",
                "wheel",
                "-q",
                "--no-deps",
                "--no-build-isolation",
                "-w",
                folder,
                source,
            ],
            check=True,
        )
    log.info(f"Install it with: pip install {next((run.folder / 'package').glob('*.whl'))}")
