"""Chooses and orders rules by what each adds to F1, best and unfiltered, and to AUC on development data."""

from collections.abc import Sequence

from spacy_oie import confidence
from spacy_oie.candidate import Candidate
from spacy_oie.hypergraph.build import build_edge
from spacy_oie.hypergraph.decomposition import decompose
from spacy_oie.hypergraph.extraction import Match, choose, matches, rate, to_candidate
from spacy_oie.hypergraph.learning.seeds import LEADING
from spacy_oie.hypergraph.rules import Rule, Settings
from spacy_oie.scoring.aggregate import aggregate
from spacy_oie.scoring.development import Development
from spacy_oie.scoring.tally import Tally

#: A rule must add this much to the mean of the three, so that chance alone does not bring it in.
MIN_GAIN = 0.0004


class Trial:
    """Every rule's matches on one development set, so that any list of rules is quick to score."""

    def __init__(self, dev: Development, rules: Sequence[Rule], settings: Settings) -> None:
        self.dev, self.settings = dev, settings
        #: For each sentence and clause: each rule's matches, and what finishing made of them.
        self.found: list[list[dict[int, list[Match]]]] = []
        self.finished: dict[int, Candidate] = {}
        self.items: list[set[int]] = [set() for _ in rules]
        self.alone: list[list[tuple[Candidate, float]]] = [[] for _ in rules]
        by_shape: dict[tuple[str, str], list[int]] = {}
        for item, group in enumerate(dev.groups):
            for number in group:
                sentence = dev.flat[number]
                self.found.append([])
                for clause in decompose(sentence, build_edge(sentence), settings.decomposition):
                    shape = (clause.edge.kind, clause.edge.roles)
                    if shape not in by_shape:
                        by_shape[shape] = [r for r, rule in enumerate(rules) if rule.compiled.admits(*shape)]
                    found = {r: hits for r in by_shape[shape] if (hits := list(matches(rules[r], clause.edge)))}
                    self.found[-1].append(found)
                    for r, match in ((r, match) for r, hits in found.items() for match in hits):
                        self.items[r].add(item)
                        for candidate in rate(sentence, [to_candidate(sentence, clause, match)], settings):
                            self.finished[id(match)] = candidate
                            self.alone[r].append(
                                (
                                    candidate,
                                    dev.precisions(item, [dev.extraction(item, number, candidate)])[0],
                                )
                            )
        self._cache: dict[object, Tally] = {}

    def tally(self, item: int, rank: dict[int, int]) -> Tally:
        proposals = {}
        for number in self.dev.groups[item]:
            chosen = [
                match
                for found in self.found[number]
                for match in choose(
                    (m for r in sorted(found.keys() & rank.keys(), key=rank.__getitem__) for m in found[r]),
                    self.settings,
                )
            ]
            proposals[number] = [self.finished[id(match)] for match in chosen if id(match) in self.finished]
        key = (item, *(id(candidate) for candidates in proposals.values() for candidate in candidates))
        if key not in self._cache:
            self._cache[key] = self.dev.tally(item, proposals)
        return self._cache[key]


class _Search:
    def __init__(self, trials: list[Trial], order: list[int]) -> None:
        self.trials, self.order = trials, order
        rank = {r: n for n, r in enumerate(order)}
        self.tallies = [[trial.tally(item, rank) for item in range(len(trial.dev.groups))] for trial in trials]
        self.value = _objective(self.tallies)

    def attempt(self, changed: int, orders: list[list[int]], min_gain: float) -> None:
        """Moves to the best of these orders, which differ from the present one in one rule, if it gains enough."""
        needed, base = self.value + min_gain, self.tallies
        for order in orders:
            rank = {r: n for n, r in enumerate(order)}
            tallies = [list(each) for each in base]
            for trial, each in zip(self.trials, tallies, strict=True):
                for item in trial.items[changed]:
                    each[item] = trial.tally(item, rank)
            if (value := _objective(tallies)) > needed:
                self.order, self.tallies, self.value, needed = order, tallies, value, value


def _objective(tallies: list[list[Tally]]) -> float:
    scores = [aggregate(each, resamples=0) for each in tallies]
    return sum(each.f1 + each.f1_unfiltered + each.auc for each in scores) / 3 / len(scores)


def select_rules(rules: list[Rule], devs: Sequence[Development], settings: Settings) -> list[Rule]:
    """Authored rules always stay. Each other one is tried before and after the rest, twice, and pruned."""
    trials = [Trial(dev, rules, settings) for dev in devs]
    _rate_alone(rules, trials)
    search = _Search(trials, [r for r, rule in enumerate(rules) if rule.authored])
    learned = [r for r, rule in enumerate(rules) if not rule.authored and trials[0].alone[r]]
    for _ in range(2):
        for r in learned:
            if r not in search.order:
                first = int(rules[search.order[0]].pattern == LEADING)
                seeds = next(n for n, kept in enumerate(search.order) if n >= first and rules[kept].authored)
                places = sorted({first, seeds, len(search.order)})
                search.attempt(r, [[*search.order[:n], r, *search.order[n:]] for n in places], MIN_GAIN)
        for r in [r for r in search.order if not rules[r].authored]:
            search.attempt(r, [[kept for kept in search.order if kept != r]], -MIN_GAIN / 2)
    return [rules[r] for r in search.order]


def smoothed(precisions: Sequence[float]) -> float:
    """A mean that stays near a half while there are few cases."""
    return round((sum(precisions) + 1) / (len(precisions) + 2), 3)


def _rate_alone(rules: list[Rule], trials: list[Trial]) -> None:
    """Gives every match a rough confidence, so that the search sees F1 at a threshold too."""
    name = "mean precision of the rule"
    for r in range(len(rules)):
        mean = smoothed([precision for _, precision in trials[0].alone[r]])
        for trial in trials:
            for candidate, _ in trial.alone[r]:
                candidate.features[name] = mean
    outcomes = [outcome for each in trials[0].alone for outcome in each]
    outcomes = outcomes[:: len(outcomes) // 10_000 + 1]
    weights = confidence.fit([c.features for c, _ in outcomes], [precision for _, precision in outcomes])
    for trial in trials:
        for candidate in trial.finished.values():
            candidate.confidence = round(confidence.confidence(weights, candidate.features), 1)
