import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from spacy_oie.cli import options as shared
from spacy_oie.data import DATASETS
from spacy_oie.pipelines import COMPONENTS, PipelineSpec, extractor_names
from spacy_oie.scoring import METRICS
from spacy_oie.scoring.evaluation import evaluate
from spacy_oie.scoring.report import records, table, write_report

_STYLES = {"hypergraph_oie": ("facts", "clauses", "lsoie"), "cycle_oie": ("facts", "clauses")}


def add_arguments(parser: ArgumentParser) -> None:
    tests = [name for name, dataset in DATASETS.items() if dataset.role == "test"]
    parser.add_argument(
        "data", nargs="*", default=tests, help="named data sets or labelled files (default: every test set)"
    )
    parser.add_argument("--component", choices=COMPONENTS, help="default: hypergraph_oie, or those of a saved pipeline")
    parser.add_argument("--style", nargs="+", choices=_STYLES["hypergraph_oie"], help="default: every style")
    shared.add_extractor(parser)
    parser.add_argument("--metric", nargs="+", choices=METRICS, default=(), help="default: each data set's own")
    parser.add_argument("--json", action="store_true", help="print the scores as JSON, in fractions")
    parser.add_argument("--report", "--output", "-o", type=Path, help="write an HTML report, and JSON beside it")


def run(options: Namespace) -> None:
    spec = PipelineSpec(options.pipeline, options.component, None, options.min_confidence, options.rules, options.model)
    nlp = spec.base()
    if extractor_names(nlp):
        nlp = replace(spec, style=options.style).load()
    else:
        # All styles share one pipeline, so that each sentence is parsed once.
        for style in options.style or (("facts",) if options.rules else _STYLES[spec.factory]):
            name = f"{spec.factory} {Path(options.rules).stem if options.rules else style}".replace(".", " ")
            nlp.add_pipe(spec.factory, name=name, config={**spec.config(), "style": style})
    evaluations = evaluate(nlp, options.data, options.metric)
    if options.report:
        write_report(options.report, evaluations)
    print(json.dumps(records(evaluations)) if options.json else "\n".join(table(evaluations)))
