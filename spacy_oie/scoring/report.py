"""The results as a table, as JSON and as one HTML page."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_oie.data.corpus import Extraction
from spacy_oie.files import write_json, write_text
from spacy_oie.pages import Chart, page
from spacy_oie.scoring import carb
from spacy_oie.scoring.evaluation import Evaluation
from spacy_oie.scoring.metrics import pair_up
from spacy_oie.scoring.published import PUBLISHED

_CURVED = ("carb", "carb-1-1")
#: The page shows this many sentences of each evaluation.
_SENTENCES = 700


def records(evaluations: Sequence[Evaluation]) -> list[dict[str, Any]]:
    return [
        {
            "system": e.system,
            "data": e.data,
            "metric": metric,
            **scores.to_dict(),
            "published": PUBLISHED.get((e.data, metric)),
        }
        for e in evaluations
        for metric, scores in e.scores.items()
    ]


def table(evaluations: Sequence[Evaluation]) -> Iterator[str]:
    rows = [("data", "metric", "system", "P", "R", "F1", "95% interval", "F1 unfiltered", "AUC")]
    for r in sorted(records(evaluations), key=lambda r: (r["data"], r["metric"])):
        p, recall, f1, low, high, whole, auc = (
            f"{100 * x:.1f}"
            for x in (r["precision"], r["recall"], r["f1"], *r["interval"], r["f1_unfiltered"], r["auc"])
        )
        rows.append((r["data"], r["metric"], r["system"], p, recall, f1, f"{low}-{high}", whole, auc))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows)


def write_report(path: Path, evaluations: Sequence[Evaluation], note: str = "") -> None:
    """Writes the page, and the same figures beside it as JSON."""
    charts: dict[str, Chart] = {}
    for e in evaluations:
        for metric in filter(e.scores.__contains__, _CURVED):
            title, curve = f"{e.data}, {metric}", e.scores[metric].curve
            charts.setdefault(title, Chart(title, "recall", "precision")).series[e.system] = (
                curve[:: len(curve) // 150 + 1] + curve[-1:]
            )
        if "carb" in e.scores:
            title = f"{e.data}, calibration"
            charts.setdefault(title, Chart(title, "confidence", "agreement with gold", diagonal=True)).series[
                e.system
            ] = calibration(e)
    sentences = {f"{e.data}: {e.system}": _sentences(e) for e in evaluations}
    rows = sorted(records(evaluations), key=lambda r: (r["data"], r["metric"]))
    write_json(path.with_suffix(".json"), rows)
    write_text(
        path,
        page(
            "report.html",
            title="Evaluation",
            note=note,
            rows=rows,
            charts=charts.values(),
            sentences=sentences,
        ),
    )


def calibration(evaluation: Evaluation) -> list[tuple[float, float]]:
    """Mean confidence and mean agreement with the gold, for each tenth of the triples."""
    outcomes = sorted(
        (p.confidence, agreement)
        for _, gold, predicted in pair_up(evaluation.gold, evaluation.predictions)
        for p, agreement in zip(predicted, carb.agreements(gold, predicted), strict=True)
    )
    tenths = [outcomes[len(outcomes) * i // 10 : len(outcomes) * (i + 1) // 10] for i in range(10)]
    return [(sum(c for c, _ in part) / len(part), sum(p for _, p in part) / len(part)) for part in tenths if part]


def _sentences(evaluation: Evaluation) -> list[Any]:
    """Each sentence with its gold, its predictions and their precision, and its CaRB F1."""

    def text(extraction: Extraction) -> str:
        return " | ".join(extraction.slots)

    shown = []
    for sentence, gold, predicted in pair_up(evaluation.gold, evaluation.predictions)[:_SENTENCES]:
        gold = list({i if g.cluster is None else g.cluster: g for i, g in reversed(list(enumerate(gold)))}.values())[
            ::-1
        ]
        precisions = carb.precisions(gold, predicted)
        p = sum(precisions) / max(len(predicted), 1)
        r = sum(step.recall for step in carb.tally(gold, predicted).steps) / max(len(gold), 1)
        ours = [
            f"{text(e)}  (confidence {e.confidence:.2f}, precision {x:.2f})"
            for e, x in zip(predicted, precisions, strict=True)
        ]
        shown.append([round(2 * p * r / (p + r or 1), 2), sentence, list(map(text, gold)), ours])
    return shown
