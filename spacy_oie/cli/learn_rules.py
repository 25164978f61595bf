import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from spacy_oie.cli import options as shared
from spacy_oie.data import load
from spacy_oie.export.formats import check_free
from spacy_oie.files import write_text
from spacy_oie.hypergraph.learning import learn
from spacy_oie.hypergraph.learning.thesis import PATTERN_SETS, Thesis
from spacy_oie.hypergraph.rules import STYLES, RuleSet
from spacy_oie.pipelines import load_parser


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpora", nargs="+", help="labelled files or named data sets")
    shared.add_output(parser, "the rule file")
    shared.add_parser_pipeline(parser)
    parser.add_argument("--style", choices=STYLES, default="facts")
    parser.add_argument("--dev", help="a corpus to choose and calibrate the rules on (default: the training sentences)")
    parser.add_argument("--start", nargs="+", default=(), help="rule files or shipped sets whose rules compete too")
    parser.add_argument("--lost", type=Path, help="write each tuple that could not be mapped, with the reason")
    thesis, defaults = parser.add_argument_group("the thesis's method"), Thesis()
    thesis.add_argument("--thesis", action="store_true", help="map exactly and rank patterns by frequency")
    thesis.add_argument("--patterns", type=shared.positive, default=defaults.patterns)
    thesis.add_argument(
        "--max-extractions", type=shared.positive, default=defaults.max_extractions, help="for each edge"
    )
    thesis.add_argument("--pattern-set", choices=PATTERN_SETS, default=defaults.pattern_set)
    thesis.add_argument("--max-size", type=shared.positive, default=defaults.max_size, help="of a relation")
    thesis.add_argument("--no-combine", action="store_true", help="keep similar extractions apart")


def run(options: Namespace) -> None:
    check_free(options.output, overwrite=options.overwrite)
    train = [item for source in options.corpora for item in load(source)]
    parse = learn.parser(load_parser(options.pipeline))
    if options.thesis:
        thesis = Thesis(
            options.patterns,
            options.max_extractions,
            options.pattern_set,
            options.max_size,
            not options.no_combine,
        )
        ranked, report = thesis.rank(train, parse)
        rule_set = thesis.rule_set(ranked)
    else:
        start = [RuleSet.load(source, options.style) for source in options.start]
        rule_set, report = learn.learn_rules(train, parse, options.style, dev=options.dev, start=start)
    write_text(options.output, rule_set.dumps())
    if options.lost:
        lost = (dict(zip(("text", "tuple", "reason"), each, strict=True)) for each in report.lost)
        write_text(options.lost, "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in lost))
    print(f"{report.summary()}\nWrote {len(rule_set.rules)} rules to {options.output}")
