"""The training run: supervised warm starts, then CycleOIE's two cycles an epoch."""

import hashlib
import logging
import random
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2
import torch
from tqdm import tqdm

from spacy_oie.cycle import _hf
from spacy_oie.cycle.build import locate, read_files
from spacy_oie.cycle.card import STYLES, Card
from spacy_oie.cycle.model import Model
from spacy_oie.cycle.sequence import END, FORMATS
from spacy_oie.cycle.training.calibration import calibrate_model
from spacy_oie.cycle.training.config import Settings, Stage
from spacy_oie.cycle.training.curves import write_curves
from spacy_oie.cycle.training.examples import Pair, batches, read_examples
from spacy_oie.cycle.training.learner import Learner
from spacy_oie.errors import OIEError
from spacy_oie.files import atomic, remove, write_json

log = logging.getLogger(__name__)
S2E, E2S = "sentence-to-extraction", "extraction-to-sentence"


class Phase(NamedTuple):
    """One pass over the data, which trains one model."""

    stage: str
    name: str
    epoch: int
    trains: str
    #: This pass's place among its stage's.
    number: int
    passes: int


@dataclass
class Progress:
    phase: int = 0
    step: int = 0
    pairs: list[Pair] | None = None
    losses: list[float] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    history: list[dict[str, Any]] = field(default_factory=list)
    best: float = -1.0


def phases(settings: Settings) -> Iterator[Phase]:
    passes = {
        "supervised": [("supervised", S2E)],
        "reverse": [("reverse", E2S)],
        "cycle": [("ESE", S2E), ("SES", E2S)],
    }
    for stage, kinds in passes.items():
        epochs = getattr(settings, stage).epochs
        for number, (name, trains) in enumerate(kinds * epochs):
            yield Phase(stage, name, number // len(kinds) + 1, trains, number, len(kinds) * epochs)


class Trainer:
    """Writes `model/`, the checkpoint with the best development F1, with `history.json` and `curves.html`."""

    def __init__(self, settings: Settings, output: Path) -> None:
        self.settings, self.output = settings, output
        self.checkpoint = output / "checkpoint.pt"
        wanted = settings.training.device
        self.device = ("cuda" if torch.cuda.is_available() else "cpu") if wanted == "auto" else wanted
        torch.manual_seed(settings.training.seed)
        model, self.tokenizer, self.card = self._start()
        self.format = FORMATS[self.card.format](self.tokenizer.backend_tokenizer.to_str())
        self.examples = read_examples(settings, self.format)
        self.card.styles = [style for style in STYLES if getattr(settings.data, style)]
        if self.card.format == "paper" and len(self.card.styles) > 1:
            raise OIEError("The paper's format has one style. Set data.facts or data.clauses, not both.")
        # Writing a sentence takes small words that its triples lack.
        counts = Counter(token for example in self.examples for token in example.sentence)
        self.also_free = {S2E: [], E2S: [token for token, _ in counts.most_common(300)]}
        self.learners = {S2E: self._learner(model, S2E)}
        self.progress = Progress()
        self._resume()

    def _start(self) -> tuple[Any, Any, Card]:
        wanted = self.settings.model
        if wanted.start:
            return _hf.load(locate(None if wanted.start == "shipped" else wanted.start))
        card = Card(wanted.format, [], wanted.restricted, wanted.base, wanted.revision, wanted.decoder_layers)
        return *_hf.load_base(card), card

    def _learner(self, model: Any, role: str) -> Learner:
        free = [*self.format.free, *self.also_free[role]] if self.card.restricted else None
        return Learner(model, self.tokenizer.get_vocab(), free, self.settings, self.device)

    def learner(self, role: str) -> Learner:
        """The second model begins as a copy of the first, which has by then learnt to copy words."""
        if role not in self.learners:
            self.learners[role] = self._learner(self.learners[S2E].exported().requires_grad_(True), role)
        return self.learners[role]

    def run(self) -> list[dict[str, Any]]:
        plan = list(phases(self.settings))
        if not plan:
            raise OIEError("There is nothing to do. Set supervised.epochs or cycle.epochs.")
        while self.progress.phase < len(plan):
            phase = plan[self.progress.phase]
            if self.progress.step or self._time_used(phase) < 1:
                self.train(phase)
                self._record(phase)
            self.progress.phase += 1
            self.progress.step, self.progress.pairs, self.progress.losses = 0, None, []
            self._save()
        remove(self.checkpoint)
        remove(self.output / "converted")
        return self.progress.history

    def pairs(self, phase: Phase) -> list[Pair]:
        """What the phase trains on. In a cycle the frozen model writes the sources, so no pairing is used."""
        stage, source = self.settings.cycle, self.format.source
        drawn = self.examples[:]
        random.Random(f"{self.settings.training.seed} {phase}").shuffle(drawn)
        drawn = drawn[: getattr(self.settings, phase.stage).size]
        forward = [(source(e.sentence, e.style), e.extraction) for e in drawn]
        backward = [([*e.extraction, END], e.sentence) for e in drawn]
        if phase.stage != "cycle":
            return forward if phase.trains == S2E else backward
        ctranslate2.set_random_seed(self.settings.training.seed + phase.number)
        frozen, inputs = (E2S, backward) if phase.trains == S2E else (S2E, forward)
        written = self._runtime(frozen).decoder.generate([s for s, _ in inputs], beams=stage.beams, top_p=stage.top_p)
        known = self.learners[S2E].vocabulary
        written = [[token for token in tokens if token in known] for tokens in written]
        if phase.trains == S2E:
            return [
                (source(s[: 2 * len(e.extraction) + 16], e.style), e.extraction)
                for s, e in zip(written, drawn, strict=True)
            ]
        return [([*tokens, END], e.sentence) for tokens, e in zip(written, drawn, strict=True)]

    def train(self, phase: Phase) -> None:
        progress, stage = self.progress, getattr(self.settings, phase.stage)
        clock = saved = time.monotonic()
        progress.pairs = progress.pairs or self.pairs(phase)
        work = batches(progress.pairs, self.settings.training.batch_size, f"{self.settings.training.seed} {phase}")
        learner = self.learner(phase.trains)
        with tqdm(
            desc=f"{phase.name} {phase.epoch}/{stage.epochs}",
            total=len(work),
            initial=progress.step,
            mininterval=2,
        ) as bar:
            while progress.step < len(work):
                steps = phase.number * len(work) + progress.step + 1
                done = max(steps / (phase.passes * len(work) + 1), self._time_used(phase))
                if done >= 1:
                    break
                progress.losses.append(learner.step(work[progress.step], _rate(stage, steps, done)))
                progress.step += 1
                now = time.monotonic()
                spent = progress.seconds[phase.stage] = progress.seconds.get(phase.stage, 0.0) + now - clock
                clock = now
                recent = progress.losses[-50:]
                bar.set_postfix_str(
                    f"loss {sum(recent) / len(recent):.3f}, {spent * (1 / done - 1) / 60:.0f} min left in the stage",
                    refresh=False,
                )
                bar.update()
                if now - saved >= 60 * self.settings.training.checkpoint_minutes:
                    self._save()
                    saved = now

    def _time_used(self, phase: Phase) -> float:
        minutes = getattr(self.settings, phase.stage).minutes
        return self.progress.seconds.get(phase.stage, 0.0) / 60 / minutes if minutes else 0.0

    def _runtime(self, role: str) -> Model:
        folder = self.output / "converted"
        _hf.convert(self.learner(role).exported(), self.tokenizer, self.card, folder, also_free=self.also_free[role])
        return Model(read_files(folder), device=self.device)

    def _record(self, phase: Phase) -> None:
        progress, stage = self.progress, getattr(self.settings, phase.stage)
        entry: dict[str, Any] = {
            "phase": phase.name,
            "epoch": phase.epoch,
            "steps": progress.step,
            "minutes": round(sum(progress.seconds.values()) / 60, 2),
            "loss": sum(progress.losses) / max(len(progress.losses), 1),
        }
        due = phase.epoch % stage.evaluate_every == 0 or phase.epoch == stage.epochs or self._time_used(phase) >= 1
        if phase.trains == S2E and due:
            runtime = self._runtime(S2E)
            entry["f1"] = calibrate_model(runtime, self.settings.data)
            mean = sum(entry["f1"].values()) / len(entry["f1"])
            if mean > progress.best:
                progress.best, entry["kept"] = mean, True
                with atomic(self.output / "model") as scratch:
                    _hf.save(self.learners[S2E].exported(), self.tokenizer, runtime.card, scratch)
        log.info(entry)
        progress.history.append(entry)
        write_json(self.output / "history.json", progress.history)
        write_curves(self.output / "curves.html", progress.history)

    @cached_property
    def _identity(self) -> list[Any]:
        return [self.settings.model_dump(), hashlib.sha256(repr(self.examples).encode()).hexdigest()]

    def _save(self) -> None:
        state = {
            "identity": self._identity,
            "progress": vars(self.progress),
            "learners": {role: learner.state() for role, learner in self.learners.items()},
            "random": torch.get_rng_state(),
        }
        with atomic(self.checkpoint) as scratch:
            torch.save(state, scratch)

    def _resume(self) -> None:
        if not self.checkpoint.is_file():
            return
        state = torch.load(self.checkpoint, map_location="cpu")
        if state["identity"] != self._identity:
            raise OIEError(
                f"{self.checkpoint} is from a run with other settings or data. Delete it, or use another folder."
            )
        for role, saved in state["learners"].items():
            self.learner(role).restore(saved)
        self.progress = Progress(**state["progress"])
        torch.set_rng_state(state["random"])
        log.info(f"Resuming at pass {self.progress.phase + 1}, step {self.progress.step}")


def _rate(stage: Stage, steps: int, done: float) -> float:
    """With `decay`: a short rise, a plateau, and a fall to 0 as the steps or the minutes run out."""
    return stage.learning_rate * (min(steps / 30, 1.0, (1 - done) / 0.7) if stage.decay else 1.0)
