"""The offline annotator: `hypergraph_oie` on the user's parser."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_oie.data.corpus import Extraction, Labelled
from spacy_oie.finishing import select
from spacy_oie.hypergraph.extraction import RuleExtractor
from spacy_oie.hypergraph.rules import RuleSet
from spacy_oie.text.reader import SentenceReader


def annotate_with_rules(nlp: Language, docs: Iterable[Doc], styles: Sequence[str]) -> Iterator[Labelled]:
    """One item for each style and each sentence of the docs, which `nlp` has parsed."""
    reader = SentenceReader(nlp, None, needs_parse=True)
    extractors = {style: RuleExtractor(RuleSet.load(style)) for style in styles}
    annotator = f"hypergraph_oie on {nlp.lang}_{nlp.meta['name']}"
    for batch in minibatch(docs, 64):
        for sentence in (sentence for sentences in reader.read(batch) for sentence in sentences):
            for style, extractor in extractors.items():
                kept = select(sentence, extractor.propose(sentence), extractor.settings.threshold)
                extractions = [Extraction.of_candidate(sentence, candidate) for candidate in kept]
                yield Labelled(sentence.text(), extractions, style=style, annotator=annotator)
