"""From decomposed clauses to finished candidates, through the rules."""

import math
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from spacy_oie import confidence
from spacy_oie.candidate import Candidate
from spacy_oie.finishing import finish
from spacy_oie.hypergraph.build import build_edge
from spacy_oie.hypergraph.decomposition import Clause, decompose
from spacy_oie.hypergraph.edge import Edge
from spacy_oie.hypergraph.pattern import Bindings
from spacy_oie.hypergraph.rules import Rule, RuleSet, Settings
from spacy_oie.hypergraph.vocabulary import TIMES
from spacy_oie.text.sentence import Sentence

_PLURALS = {"is": "are", "has": "have"}


class Match(NamedTuple):
    #: The head of the object. Two matches of one clause that share it are near-duplicates.
    key: int
    rule: Rule
    bindings: Bindings


def matches(rule: Rule, edge: Edge) -> Iterator[Match]:
    for bindings in rule.compiled.match(edge):
        key = next((bound.head for name, bound in bindings if name == rule.arguments[1]), None)
        if key is not None:
            yield Match(key, rule, bindings)


def choose(found: Iterable[Match], settings: Settings) -> list[Match]:
    """The first match for each object, in the rules' order, up to the limit."""
    chosen: dict[int, Match] = {}
    for match in found:
        chosen.setdefault(match.key, match)
        if len(chosen) >= settings.max_extractions:
            break
    return list(chosen.values())


def to_candidate(sentence: Sentence, clause: Clause, match: Match) -> Candidate:
    rule, bindings = match.rule, match.bindings
    arguments = [edge for wanted in rule.arguments for name, edge in bindings if name == wanted]
    relation = [i for wanted in rule.relations for name, edge in bindings if name == wanted for i in edge.words]
    implied = clause.implied or rule.implied
    if sentence.tags[arguments[0].head] == "NNS" and not clause.implied:
        implied = _PLURALS.get(implied, implied)
    precision = min(max(rule.precision, 0.02), 0.98)
    features = {
        "log-odds of the rule's precision": math.log(precision / (1 - precision)),
        f"from: {clause.origin}": 1.0,
        "arguments of the clause": min(len(clause.edge.roles), 6),
    }
    return Candidate(
        list(arguments[0].words),
        relation,
        [list(edge.words) for edge in arguments[1:]],
        implied,
        list(clause.attribution),
        list(clause.condition),
        rule.pattern,
        features,
    )


def combine(sentence: Sentence, candidates: list[Candidate]) -> list[Candidate]:
    """The thesis's post-processing: one tuple for each subject and relation, with each new argument added."""
    merged: dict[object, Candidate] = {}
    for candidate in candidates:
        first = merged.setdefault((tuple(candidate.subject), tuple(candidate.relation)), candidate)
        for argument in candidate.arguments if first is not candidate else ():
            text = sentence.text(argument)
            known = first.positions()
            if known.isdisjoint(argument) and all(
                SequenceMatcher(None, text, sentence.text(a)).ratio() < 0.5 for a in first.arguments
            ):
                first.arguments.append(argument)
    return list(merged.values())


def _splits_noun(sentence: Sentence, candidate: Candidate) -> bool:
    """Whether the parse has ended an argument in the middle of a compound: "the signal" from "the signal box"."""
    tags = sentence.tags
    last = max(max(slot, default=0) for slot in candidate.arguments)
    if last + 1 == len(tags) or not (tags[last].startswith("NN") and tags[last + 1].startswith("NN")):
        return False
    return (
        sentence.lower[last + 1] not in TIMES
        and not sentence.deps[last + 1].startswith(("nsubj", "oprd", "compound"))
        and last + 1 not in candidate.positions()
    )


def rate(sentence: Sentence, candidates: list[Candidate], settings: Settings) -> list[Candidate]:
    """Finishes the candidates and gives them their confidence."""
    finished = finish(sentence, [c for c in candidates if not _splits_noun(sentence, c)], settings.style)
    for candidate in finished:
        confidence.add_features(sentence, candidate)
        candidate.confidence = confidence.confidence(settings.confidence, candidate.features)
    return finished


class RuleExtractor:
    def __init__(self, rule_set: RuleSet) -> None:
        self.rule_set, self.settings = rule_set, rule_set.settings
        self._by_shape: dict[tuple[str, str], list[Rule]] = {}

    def clauses(self, sentence: Sentence) -> list[Clause]:
        return decompose(sentence, build_edge(sentence), self.settings.decomposition)

    def match(self, edge: Edge) -> list[Match]:
        shape = (edge.kind, edge.roles)
        rules = self._by_shape.get(shape)
        if rules is None:
            rules = [rule for rule in self.rule_set.rules if rule.compiled.admits(*shape)]
            if len(self._by_shape) < 10_000:
                self._by_shape[shape] = rules
        return choose((match for rule in rules for match in matches(rule, edge)), self.settings) if rules else []

    def propose(self, sentence: Sentence, clauses: list[Clause] | None = None) -> list[Candidate]:
        candidates, seen = [], set()
        for clause in self.clauses(sentence) if clauses is None else clauses:
            for match in self.match(clause.edge):
                # The parts of a split list repeat the matches that do not involve the list.
                identity = (match.rule.pattern, *[edge for _, edge in match.bindings])
                if identity not in seen:
                    seen.add(identity)
                    candidates.append(to_candidate(sentence, clause, match))
        return rate(sentence, combine(sentence, candidates) if self.settings.combine else candidates, self.settings)
