"""From labelled corpora to a calibrated rule set."""

import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from spacy.language import Language

from spacy_oie.data import Corpus, load
from spacy_oie.data.prepare import natural, surface_of, without
from spacy_oie.errors import OIEError
from spacy_oie.hypergraph.extraction import RuleExtractor
from spacy_oie.hypergraph.learning.generalise import faithful_patterns
from spacy_oie.hypergraph.learning.induction import MappingReport, induce
from spacy_oie.hypergraph.learning.seeds import seeds
from spacy_oie.hypergraph.learning.selection import select_rules, smoothed
from spacy_oie.hypergraph.rules import RuleSet, Settings
from spacy_oie.scoring.development import Development, calibrate
from spacy_oie.scoring.suites import STYLE_METRICS, companions
from spacy_oie.text.reader import read_texts
from spacy_oie.text.sentence import Sentence

log = logging.getLogger(__name__)

#: The most frequent patterns compete, and so do all those for nouns, which are few.
MAX_CANDIDATES = 250
#: Without a development corpus, rules are chosen on this many of the training sentences.
MAX_SELECTION_SENTENCES = 1500

Parser = Callable[[Corpus], list[list[Sentence]]]


def parser(nlp: Language) -> Parser:
    """Parses each distinct sentence once, however many corpora and styles use it."""
    parsed: dict[str, list[Sentence]] = {}

    def parse(corpus: Corpus) -> list[list[Sentence]]:
        texts = [surface_of(item).text for item in corpus]
        new = [text for text in dict.fromkeys(texts) if text not in parsed]
        with nlp.select_pipes(disable=[name for name in ("ner", "lemmatizer") if name in nlp.pipe_names]):
            parsed.update(zip(new, read_texts(nlp, new, needs_parse=True), strict=True))
        return [parsed[text] for text in texts]

    return parse


def learn_rules(
    train: Corpus, parse: Parser, style: str, *, dev: str | None = None, start: Sequence[RuleSet] = ()
) -> tuple[RuleSet, MappingReport]:
    """Patterns come from `train`; `dev` chooses among them and calibrates. The rules of `start` compete too."""
    settings, metric = Settings.for_style(style), STYLE_METRICS[style]
    if dev:
        sets = [(load(source), each) for source, each in [(dev, metric), *companions(dev, style)]]
        train = without(train, sets[0][0], "training data")
    else:
        usable = [item for item in train if metric != "lsoie" or all(any(e.arguments) for e in item.extractions)]
        sets = [(random.Random(0).sample(usable, min(len(usable), MAX_SELECTION_SENTENCES)), metric)]
    if not any(item.extractions for item in train) or not sets[0][0]:
        raise OIEError("There are no labelled tuples to learn from.")
    train = natural(train)
    induced, report = induce(
        train,
        parse(train),
        settings.decomposition,
        partial(faithful_patterns, binary=style == "facts", bare=style == "lsoie"),
    )
    min_support = 1 + min(len(train) // 2000, 2)
    pool = [
        *seeds(style),
        *[
            rule
            for n, rule in enumerate(induced)
            if rule.support >= min_support and (n < MAX_CANDIDATES or rule.implied)
        ],
        *(replace(rule) for each in start for rule in each.rules),
    ]
    distinct = list({rule.pattern: rule for rule in reversed(pool)}.values())[::-1]
    devs = [Development(corpus, parse(corpus), each) for corpus, each in sets]
    rule_set = RuleSet(settings, select_rules(distinct, devs, settings))
    calibrate_rules(rule_set, devs)
    log.info(f"{style}: chose {len(rule_set.rules)} of {len(distinct)} patterns")
    return rule_set, report


def calibrate_rules(rule_set: RuleSet, devs: Sequence[Development]) -> None:
    """Measures each rule's precision beside the others, then fits the confidence and the threshold."""
    extractor = RuleExtractor(rule_set)
    outcomes = devs[0].outcomes([extractor.propose(sentence) for sentence in devs[0].flat])
    for rule in rule_set.rules:
        precisions = [precision for candidate, precision in outcomes if candidate.rule == rule.pattern]
        rule.precision = smoothed(precisions)
        rule.support = len(precisions) if rule.authored else rule.support
    sets = [(dev, [extractor.propose(sentence) for sentence in dev.flat]) for dev in devs]
    rule_set.settings.confidence, rule_set.settings.threshold = calibrate(sets)
