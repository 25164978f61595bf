"""A page with a run's loss and F1 curves."""

from pathlib import Path
from typing import Any

from spacy_oie.files import write_text
from spacy_oie.pages import Chart, page


def write_curves(path: Path, history: list[dict[str, Any]]) -> None:
    loss, f1 = (
        Chart("Loss", "minutes of training", "loss"),
        Chart("Development F1", "minutes of training", "F1"),
    )
    for entry in history:
        loss.series.setdefault(entry["phase"], []).append((entry["minutes"], entry["loss"]))
        for style, value in entry.get("f1", {}).items():
            f1.series.setdefault(style, []).append((entry["minutes"], value))
    write_text(path, page("charts.html", title="Training", charts=[loss, f1]))
