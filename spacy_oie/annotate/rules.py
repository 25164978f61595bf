"""The offline annotator: `hypergraph_oie` on the user's parser."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_oie.data.corpus import Extraction, Labelled
from spacy_oie.hypergraph.component import HypergraphOIE


def annotate_with_rules(nlp: Language, docs: Iterable[Doc], style: str, rules: str | None = None) -> Iterator[Labelled]:
    """One item for each sentence of the docs, which `nlp` has parsed."""
    component = HypergraphOIE(nlp, "hypergraph_oie", style=style, min_confidence=None, attribute=None, rules=rules)
    annotator = f"hypergraph_oie on {nlp.lang}_{nlp.meta['name']}"
    for batch in minibatch(docs, 256):
        for prediction in component.predict(batch):
            for sentence, candidates in prediction:
                extractions = [Extraction.of_candidate(sentence, candidate) for candidate in candidates]
                yield Labelled(sentence.text(), extractions, style=style, annotator=annotator)
