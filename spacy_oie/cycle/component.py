"""The `cycle_oie` component."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from thinc.api import get_current_ops

from spacy_oie.candidate import Candidate
from spacy_oie.component import Extractor
from spacy_oie.cycle.build import read_files, runtime_files
from spacy_oie.cycle.card import STYLES
from spacy_oie.cycle.model import Model
from spacy_oie.errors import check_choice
from spacy_oie.text.sentence import Sentence


class CycleOIE(Extractor):
    """The model is opened at first use, because `spacy.load` calls the factory before `from_disk`."""

    styles = STYLES
    needs_parse = False
    buffer_tokens = 30_000

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        style: str,
        min_confidence: float | None,
        attribute: str,
        model: str | None,
        threads: int | None,
    ) -> None:
        super().__init__(nlp, name, style=style, min_confidence=min_confidence, attribute=attribute)
        self.model_name = model
        self.threads = threads
        self._files: dict[str, bytes] | None = None
        self._runtime: Model | None = None

    @property
    def files(self) -> dict[str, bytes]:
        if self._files is None:
            self._files = runtime_files(self.model_name)
        return self._files

    @property
    def runtime(self) -> Model:
        if self._runtime is None:
            device = "cuda" if get_current_ops().name == "cupy" else "cpu"
            runtime = Model(self.files, threads=self.threads, device=device)
            check_choice("style for this model", self.style, runtime.card.styles)
            self._runtime = runtime
        return self._runtime

    @property
    def default_threshold(self) -> float:
        return self.runtime.card.thresholds.get(self.style, 0.0)

    def propose(self, sentences: list[Sentence]) -> list[list[Candidate]]:
        return self.runtime.propose(sentences, self.style)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_runtime": None}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps({} if "model" in exclude else self.files)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "CycleOIE":
        if "model" not in exclude and (files := srsly.msgpack_loads(data)):
            self._files, self._runtime = dict(files), None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if "model" not in exclude:
            Path(path).mkdir(parents=True, exist_ok=True)
            for name, content in self.files.items():
                (Path(path) / name).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "CycleOIE":
        if "model" not in exclude and Path(path).is_dir():
            self._files, self._runtime = read_files(Path(path)), None
        return self
