"""Scores for `nlp.evaluate`."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.training import Example

from spacy_oie.data.corpus import Corpus, Extraction
from spacy_oie.data.prepare import natural
from spacy_oie.scoring import carb
from spacy_oie.scoring.aggregate import aggregate
from spacy_oie.storage import doc_triples

_GOLD = "spacy_oie.gold"


def to_examples(nlp: Language, corpus: Corpus) -> list[Example]:
    """Examples that carry the corpus's tuples."""
    examples = []
    for item in natural(corpus):
        example = Example(*(nlp.make_doc(item.text) for _ in range(2)))
        example.reference.user_data[_GOLD] = [list(extraction.slots) for extraction in item.extractions]
        examples.append(example)
    return examples


def score_examples(examples: Iterable[Example], source: str) -> dict[str, float | None]:
    """CaRB scores against the tuples from `to_examples`, or else the reference's own `triples`."""
    tallies = []
    for example in examples:
        gold = [Extraction(s, r, tuple(rest)) for s, r, *rest in example.reference.user_data.get(_GOLD, ())]
        gold = gold or [Extraction.of(triple) for triple in doc_triples(example.reference)]
        predicted = [Extraction.of(t) for t in doc_triples(example.predicted) if t.source == source]
        tallies.append(carb.tally(gold, predicted))
    scores = aggregate(tallies, resamples=0)
    values = {"p": scores.precision, "r": scores.recall, "f": scores.f1, "auc": scores.auc}
    return {f"{source}_{name}": value if scores.gold else None for name, value in values.items()}
