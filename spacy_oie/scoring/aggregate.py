"""Sums the sentences' tallies into scores, a curve and a bootstrap interval."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from spacy_oie.scoring.tally import Tally


@dataclass(frozen=True)
class Scores:
    """Fractions. `precision`, `recall` and `f1` are at `threshold`, where F1 is best."""

    precision: float
    recall: float
    f1: float
    auc: float
    threshold: float
    f1_unfiltered: float
    #: The 95% bootstrap interval of `f1`, over sentences.
    interval: tuple[float, float]
    sentences: int
    gold: int
    predictions: int
    #: (recall, precision), from the highest threshold down.
    curve: list[tuple[float, float]]

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "curve"}


def aggregate(tallies: Sequence[Tally], *, resamples: int = 1000) -> Scores:
    gold = np.array([tally.gold for tally in tallies], dtype=float)
    rows = [(*step, i) for i, tally in enumerate(tallies) for step in tally.steps] or [(0, 0, 0, 0, -1)]
    steps = np.array(sorted(rows, reverse=True), dtype=float)
    sentence = steps[:, 4].astype(int)
    last_of_threshold = np.flatnonzero(np.append(np.diff(steps[:, 0]) != 0, True))

    def curves(weights: Any) -> tuple[Any, Any, Any]:
        totals = np.cumsum(steps[:, 1:4] * np.append(weights, 0)[sentence, None], axis=0)[last_of_threshold]
        precision, recall = totals[:, 0] / np.maximum(totals[:, 1], 1), totals[:, 2] / max(gold @ weights, 1)
        return precision, recall, 2 * precision * recall / np.maximum(precision + recall, 1e-12)

    precision, recall, f1 = curves(np.ones(len(gold)))
    best = int(f1.argmax())
    random, size = np.random.default_rng(0), len(gold)
    samples = [
        curves(np.bincount(random.integers(size, size=size), minlength=size))[2].max()
        for _ in range(resamples if size else 0)
    ]
    low, high = np.percentile(samples or [f1[best]], [2.5, 97.5])
    return Scores(
        precision=float(precision[best]),
        recall=float(recall[best]),
        f1=float(f1[best]),
        auc=float(np.trapezoid(np.append(1, precision), np.append(0, recall))),
        threshold=float(steps[last_of_threshold[best], 0]),
        f1_unfiltered=float(f1[-1]),
        interval=(float(low), float(high)),
        sentences=size,
        gold=int(gold.sum()),
        predictions=int(steps[:, 2].sum()),
        curve=list(zip(recall.tolist(), precision.tolist(), strict=True)),
    )


def training_data_efficiency(f1: float, training_sentences: int) -> float:
    """CycleOIE's TDE: 10,000 × F1 in percent ÷ every sentence that the model saw."""
    return 10_000 * 100 * f1 / training_sentences
