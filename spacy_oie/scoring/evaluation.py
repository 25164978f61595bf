"""Runs a pipeline over a gold corpus, and scores each of its extractors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from spacy.language import Language
from tqdm import tqdm

from spacy_oie.data import Corpus, Extraction, load
from spacy_oie.data.prepare import surface_of
from spacy_oie.data.treebank import Surface
from spacy_oie.pipelines import extractor_names
from spacy_oie.scoring.aggregate import Scores
from spacy_oie.scoring.metrics import score
from spacy_oie.scoring.suites import DATASET_METRICS
from spacy_oie.storage import doc_triples
from spacy_oie.triple import Triple


@dataclass
class Evaluation:
    """One system on one corpus."""

    system: str
    data: str
    gold: Corpus
    predictions: Corpus
    scores: dict[str, Scores]

    @classmethod
    def of(cls, system: str, data: str, gold: Corpus, predictions: Corpus, metrics: Sequence[str] = ()) -> "Evaluation":
        clustered = any(e.cluster is not None for item in gold for e in item.extractions)
        metrics = metrics or DATASET_METRICS.get(data, ("benchie",) if clustered else ("carb", "carb-1-1"))
        return cls(system, data, gold, predictions, {metric: score(gold, predictions, metric) for metric in metrics})


def in_gold_words(surface: Surface, triple: Triple) -> Extraction:
    subject, relation, *arguments = (
        " ".join([*slot.implied.split(), *surface.gold_words(slot.offsets)]) for slot in (*triple, *triple.extra)
    )
    return Extraction(subject, relation, tuple(arguments), triple.confidence)


def predict(nlp: Language, gold: Corpus) -> dict[str, Corpus]:
    """Each extractor's triples. It sees the sentences as people write them, and answers in the gold's tokens."""
    surfaces = [surface_of(item) for item in gold]
    predictions: dict[str, Corpus] = {name: [] for name in extractor_names(nlp) if name in nlp.pipe_names}
    docs = nlp.pipe(surface.text for surface in surfaces)
    for item, surface, doc in zip(tqdm(gold, leave=False, disable=None), surfaces, docs, strict=True):
        triples = doc_triples(doc)
        for name, corpus in predictions.items():
            corpus.append(replace(item, extractions=[in_gold_words(surface, t) for t in triples if t.source == name]))
    return predictions


def evaluate(
    nlp: Language, sources: Sequence[str] | Mapping[str, Corpus], metrics: Sequence[str] = ()
) -> list[Evaluation]:
    corpora = sources if isinstance(sources, Mapping) else {source: load(source) for source in sources}
    return [
        Evaluation.of(system, data, gold, predictions, metrics)
        for data, gold in corpora.items()
        for system, predictions in predict(nlp, gold).items()
    ]
