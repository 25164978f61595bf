"""Builds the pipeline that a command or a worker process runs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_oie.errors import OIEError
from spacy_oie.text.reader import sentence_pipeline

COMPONENTS = ("hypergraph_oie", "cycle_oie")
PARSER = "en_core_web_sm"


def load_pipeline(name: str | Path, exclude: tuple[str, ...] = ()) -> Language:
    try:
        return spacy.load(name, exclude=exclude)
    except OSError as error:
        raise OIEError(
            f"{name} is neither an installed spaCy pipeline nor a folder that holds one. "
            f"For one of spaCy's own, run: python -m spacy download {name}"
        ) from error


def load_parser(name: str | Path = PARSER) -> Language:
    """The pipeline without what extraction never reads."""
    return load_pipeline(name, ("ner", "lemmatizer", "attribute_ruler"))


def extractor_names(nlp: Language) -> list[str]:
    return [name for name in nlp.component_names if nlp.get_pipe_meta(name).factory in COMPONENTS]


@dataclass(frozen=True)
class PipelineSpec:
    """A saved pipeline that has our components runs as it is, unless `component` picks one of them."""

    pipeline: str | None = None
    component: str | None = None
    style: str | None = None
    min_confidence: float | None = None
    rules: str | None = None
    model: str | None = None

    @property
    def factory(self) -> str:
        return self.component or ("cycle_oie" if self.model else "hypergraph_oie")

    def config(self) -> dict[str, Any]:
        options = ("style", "min_confidence", "rules", "model")
        return {name: getattr(self, name) for name in options if getattr(self, name) is not None}

    def base(self) -> Language:
        if self.pipeline:
            return load_pipeline(self.pipeline)
        return load_pipeline(PARSER, ("lemmatizer",)) if self.factory == "hypergraph_oie" else sentence_pipeline()

    def load(self) -> Language:
        if (self.rules and self.factory == "cycle_oie") or (self.model and self.factory != "cycle_oie"):
            raise OIEError("`rules` goes with hypergraph_oie, and `model` with cycle_oie.")
        nlp = self.base()
        saved = extractor_names(nlp)
        if saved and (self.style or self.rules or self.model):
            raise OIEError(f"{self.pipeline} has its own {saved[0]}, so style, rules and model cannot be set.")
        for name in saved:
            if self.min_confidence is not None:
                nlp.get_pipe(name).min_confidence = self.min_confidence  # type: ignore[attr-defined]
            if self.component:
                (nlp.enable_pipe if nlp.get_pipe_meta(name).factory == self.component else nlp.disable_pipe)(name)
        if set(saved).isdisjoint(nlp.pipe_names):
            nlp.add_pipe(self.factory, config=self.config())
        nlp("Ada founded Lumen.")  # A fault in the set-up must stop the run, not fail each document.
        return nlp
