"""CycleOIE's comparisons, at a size that fits two cores. Every figure is CaRB dev F1."""

import json
import logging
from typing import Any

from spacy_oie.cycle.training.config import load_settings
from spacy_oie.cycle.training.trainer import Trainer
from spacy_oie.files import read_text, write_json
from spacy_oie.workflow.run import Run

log = logging.getLogger(__name__)


def run_experiments(run: Run) -> None:
    """A finished experiment is not run again."""
    folder = run.folder / "experiments"
    results: dict[str, dict[str, float]] = {}

    def experiment(name: str, overrides: dict[str, Any]) -> dict[str, float]:
        output = folder / name
        if (output / "checkpoint.pt").exists() or not (output / "history.json").exists():
            Trainer(load_settings("small", {"data.fraction": 0.5, "supervised.epochs": 0, **overrides}), output).run()
        history = json.loads(read_text(output / "history.json"))
        last = [entry for entry in history if "f1" in entry][-1]
        results[name] = {"f1": last["f1"]["clauses"], "minutes": last["minutes"]}
        write_json(folder / "results.json", results)
        return results[name]

    experiment("baseline", {"data.clauses": "lsoie-wiki", "supervised.epochs": 1})
    start = {"model.start": str(folder / "baseline" / "model")}
    one_cycle = {"cycle.epochs": 1, "cycle.learning_rate": 0.003}
    cycle = {**start, **one_cycle, "reverse.epochs": 1, "reverse.learning_rate": 0.005}
    minutes = experiment("cycle-beams", cycle)["minutes"]
    experiment(
        "supervised",
        {**start, "supervised.epochs": 100, "supervised.evaluate_every": 100, "supervised.minutes": minutes},
    )
    experiment("cycle-top-p", {**cycle, "cycle.top_p": 0.5})
    experiment("cycle-top-p-quarter", {**cycle, "cycle.top_p": 0.5, "data.fraction": 0.25})
    experiment("unpaired", {**one_cycle, "cycle.top_p": 0.5, "cycle.epochs": 2, "data.fraction": 0.25})
    log.info(
        "\n".join(f"{name:22}F1 {100 * r['f1']:.1f} after {r['minutes']:.1f} minutes" for name, r in results.items())
    )
