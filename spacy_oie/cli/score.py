import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy_oie.cli import options as shared
from spacy_oie.data import load, read_corpus
from spacy_oie.data.formats import FORMATS
from spacy_oie.errors import OIEError
from spacy_oie.scoring import METRICS, training_data_efficiency
from spacy_oie.scoring.evaluation import Evaluation
from spacy_oie.scoring.report import table, write_report


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("predictions", type=Path)
    parser.add_argument("--gold", required=True, help="a file, or a named data set such as carb-test")
    parser.add_argument("--metric", choices=METRICS, default="carb")
    parser.add_argument("--json", action="store_true", help="print the scores as JSON, in fractions")
    parser.add_argument("--report", type=Path, help="also write an HTML report")
    parser.add_argument("--format", choices=FORMATS, help="of the predictions (default: told from the file)")
    parser.add_argument("--gold-format", choices=FORMATS)
    parser.add_argument("--system", help="which system of a WiRe57 output file")
    parser.add_argument("--training-sentences", type=shared.positive, help="to add the training data efficiency")


def run(options: Namespace) -> None:
    gold = load(options.gold, options.gold_format)
    predictions = read_corpus(options.predictions, options.format, predictions=True, system=options.system)
    evaluation = Evaluation.of(options.predictions.name, Path(options.gold).name, gold, predictions, [options.metric])
    scores = evaluation.scores[options.metric]
    if not scores.gold:
        raise OIEError(f"{options.gold} holds no gold tuples.")
    if ignored := sum(len(item.extractions) for item in predictions) - scores.predictions:
        if not scores.predictions:
            raise OIEError(f"No sentence of {options.predictions} is in {options.gold}.")
        if options.metric != "benchie":  # BenchIE counts a repeated fact once, so its totals differ anyway.
            print(f"spacy-oie: ignored {ignored:,} predictions for sentences outside the gold", file=sys.stderr)
    extra = (
        {"tde": training_data_efficiency(scores.f1, options.training_sentences)} if options.training_sentences else {}
    )
    if options.report:
        write_report(options.report, [evaluation])
    if options.json:
        print(json.dumps({"metric": options.metric, **scores.to_dict(), **extra}))
    else:
        print("\n".join([*table([evaluation]), *(f"TDE {value:.1f}" for value in extra.values())]))
