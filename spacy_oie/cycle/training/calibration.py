"""Scores a model on development data as it will run, and fits its confidence there."""

from spacy_oie.cycle.model import Model
from spacy_oie.cycle.training.config import DataSettings
from spacy_oie.data import Corpus, load
from spacy_oie.data.prepare import surface_of
from spacy_oie.scoring.development import Development, calibrate
from spacy_oie.scoring.suites import STYLE_METRICS, companions
from spacy_oie.text.reader import read_texts, sentencizer


def _development(corpus: Corpus, metric: str) -> Development:
    texts = [surface_of(item).text for item in corpus]
    return Development(corpus, read_texts(sentencizer(), texts, needs_parse=False), metric)


def calibrate_model(model: Model, data: DataSettings) -> dict[str, float]:
    """Sets the card's confidence weights and thresholds, and returns each style's F1."""
    f1 = {}
    for style in model.card.styles:
        dev = data.dev_for(style)
        sources = [(dev, STYLE_METRICS[style]), *companions(dev, style)]
        sets = [_development(load(source)[: data.dev_size], metric) for source, metric in sources]
        proposals = [model.propose(each.flat, style) for each in sets]
        weights, threshold = calibrate(list(zip(sets, proposals, strict=True)))
        model.card.confidence[style], model.card.thresholds[style] = weights, threshold
        f1[style] = sets[0].score(proposals[0]).f1
    return f1
