from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy_oie.cli import options as shared
from spacy_oie.data import load
from spacy_oie.data.prepare import without
from spacy_oie.files import write_json, write_text
from spacy_oie.hypergraph.learning import learn
from spacy_oie.hypergraph.learning.thesis import Thesis, sweep, sweep_page
from spacy_oie.pipelines import load_parser


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpora", nargs="*", default=["lsoie-wiki"], help="to learn from (default: lsoie-wiki)")
    parser.add_argument("--dev", help="to score on (default: the last quarter of the corpora)")
    parser.add_argument("--max-size", type=shared.positive, default=Thesis().max_size, help="of a relation")
    parser.add_argument(
        "--report", "--output", "-o", type=Path, required=True, help="the HTML page; JSON goes beside it"
    )
    shared.add_parser_pipeline(parser)


def run(options: Namespace) -> None:
    train = [item for source in options.corpora for item in load(source)]
    dev = load(options.dev) if options.dev else train[len(train) * 3 // 4 :]
    parse = learn.parser(load_parser(options.pipeline))
    results = sweep(without(train, dev, "training data"), dev, parse, max_size=options.max_size)
    write_json(options.report.with_suffix(".json"), results)
    write_text(options.report, sweep_page(results))
    print("Best:", max(results, key=lambda row: row["f1"]))
