"""The thesis's own method: exact mapping, patterns ranked by frequency, and a sweep of its settings."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import product
from typing import Any

from spacy_oie.data import Corpus
from spacy_oie.data.prepare import natural, with_objects
from spacy_oie.errors import check_choice
from spacy_oie.hypergraph.decomposition import Options
from spacy_oie.hypergraph.extraction import RuleExtractor
from spacy_oie.hypergraph.learning.generalise import Marked, thesis_pattern
from spacy_oie.hypergraph.learning.induction import MappingReport, induce
from spacy_oie.hypergraph.learning.learn import Parser
from spacy_oie.hypergraph.learning.mapping import Mapped
from spacy_oie.hypergraph.rules import Rule, RuleSet, Settings
from spacy_oie.pages import Chart, page
from spacy_oie.scoring.development import Development

#: How deep each set's patterns are.
PATTERN_SETS = {"base": (1,), "expanded": (2,), "all": (1, 2)}


@dataclass(frozen=True)
class Thesis:
    """The defaults are the thesis's final system."""

    patterns: int = 15
    max_extractions: int = 3
    pattern_set: str = "base"
    #: The largest relation to learn from, counting its predicate.
    max_size: int = 4
    combine: bool = True

    def rank(self, train: Corpus, parse: Parser) -> tuple[list[Rule], MappingReport]:
        check_choice("pattern set", self.pattern_set, PATTERN_SETS)

        def generalise(marked: Marked, mapped: Mapped) -> Iterator[tuple[str, str]]:
            fits = marked.edge.kind == "P" and 3 <= len(marked.parts) <= self.max_size
            if mapped.exact and fits and marked.depth() in PATTERN_SETS[self.pattern_set]:
                yield thesis_pattern(marked), ""

        train = natural(train)
        return induce(train, parse(train), Options(bare_verbs=True), generalise)

    def rule_set(self, ranked: list[Rule]) -> RuleSet:
        options = Options(lists=True, bare_verbs=True, embedded=False)
        return RuleSet(Settings("lsoie", options, self.max_extractions, self.combine), ranked[: self.patterns])


def sweep(train: Corpus, dev: Corpus, parse: Parser, *, max_size: int = 4) -> list[dict[str, Any]]:
    """Precision and recall under the thesis's protocol, for each combination of its settings."""
    dev = with_objects(dev)
    development = Development(dev, parse(dev), "lsoie")
    results = []
    for pattern_set in PATTERN_SETS:
        ranked, _ = Thesis(pattern_set=pattern_set, max_size=max_size).rank(train, parse)
        clauses = list(map(RuleExtractor(Thesis().rule_set(ranked)).clauses, development.flat))
        for combine, limit, count in product((True, False), (1, 3, 5), (1, 5, 10, 15, 20, 30)):
            settings = Thesis(count, limit, pattern_set, max_size, combine)
            extractor = RuleExtractor(settings.rule_set(ranked))
            scores = development.score(list(map(extractor.propose, development.flat, clauses)))
            results.append(
                {**asdict(settings), "precision": scores.precision, "recall": scores.recall, "f1": scores.f1}
            )
    return results


def sweep_page(results: list[dict[str, Any]]) -> str:
    charts = {name: Chart(f"{name} patterns, from 1 to 30 of them", "recall", "precision") for name in PATTERN_SETS}
    for row in results:
        name = f"at most {row['max_extractions']} an edge" + ("" if row["combine"] else ", not combined")
        charts[row["pattern_set"]].series.setdefault(name, []).append((row["recall"], row["precision"]))
    return page("charts.html", title="The thesis's settings", charts=charts.values())
