"""The steps that train the T5 and learn the rules."""

import logging
from pathlib import Path

from spacy_oie.cycle.card import STYLES
from spacy_oie.cycle.training.config import load_settings
from spacy_oie.data import load, read_corpus
from spacy_oie.files import atomic, write_text
from spacy_oie.hypergraph.learning import learn
from spacy_oie.hypergraph.learning.recipe import RECIPES
from spacy_oie.hypergraph.rules import RuleSet
from spacy_oie.pipelines import load_parser
from spacy_oie.workflow.data import own_style
from spacy_oie.workflow.run import Run

log = logging.getLogger(__name__)
#: The user's own labels are few beside the annotator's, so each epoch sees them this many times.
_REPEATS = 3


def _filled(*paths: Path) -> list[str]:
    return [str(path) for path in paths if path.stat().st_size]


def train(run: Run) -> None:
    from spacy_oie.cycle.training.packing import pack
    from spacy_oie.cycle.training.trainer import Trainer

    overrides = dict(run.overrides)
    if run.profile.mode != "paper":
        for style in STYLES:
            own = _filled(run.prepared / "train.jsonl") * _REPEATS * (style == own_style(run))
            overrides[f"data.{style}"] = own + _filled(
                *(run.annotated / f"{p}.{style}.jsonl" for p in ("public", "raw"))
            )
        if dev := _filled(run.prepared / "dev.jsonl"):
            overrides[f"data.{own_style(run)}_dev"] = dev[0]
    settings = load_settings(run.profile.config, overrides)
    Trainer(settings, run.training).run()
    if run.profile.mode == "recipe":
        log.info(f"Packed, with development F1 {pack(run.model, run.training / 'weights', settings.data.dev)}")


def learn_rules(run: Run) -> None:
    parse = learn.parser(load_parser())
    adapting = run.profile.mode == "adapt"
    with atomic(run.rules) as folder:
        for style, recipe in RECIPES.items():
            if adapting and style not in STYLES:
                continue
            corpus, dev = [item for name in recipe.train for item in load(name)], recipe.dev
            if adapting:
                corpus = corpus[: run.profile.public_sentences] + read_corpus(run.annotated / f"raw.{style}.jsonl")
                if style == own_style(run) and (own := _filled(run.prepared / "dev.jsonl")):
                    corpus, dev = read_corpus(run.prepared / "train.jsonl") * _REPEATS + corpus, own[0]
            rule_set, report = learn.learn_rules(corpus, parse, style, dev=dev, start=[RuleSet.load(style)] * adapting)
            write_text(folder / f"{style}.jsonl", rule_set.dumps())
            log.info(report.summary())
