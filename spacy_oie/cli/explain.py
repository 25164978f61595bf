from argparse import ArgumentParser, Namespace

from spacy_oie.cli import options as shared
from spacy_oie.hypergraph.explain import explain
from spacy_oie.hypergraph.rules import STYLES, RuleSet
from spacy_oie.pipelines import load_parser


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sentence")
    parser.add_argument("--style", choices=STYLES, default="facts")
    parser.add_argument("--rules", help="a rule file")
    shared.add_parser_pipeline(parser)


def run(options: Namespace) -> None:
    rule_set = RuleSet.load(options.rules or options.style, options.style)
    print("\n".join(explain(load_parser(options.pipeline), options.sentence, rule_set)))
