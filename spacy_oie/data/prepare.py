"""Makes published training data fit to train on."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from spacy_oie.data.corpus import Corpus, Extraction, Labelled, sentence_key
from spacy_oie.data.treebank import Surface, detokenise, surface

log = logging.getLogger(__name__)


def restore_pairs(corpus: Corpus) -> Corpus:
    """Gives each sentence of a shuffled corpus its own extraction back."""
    from scipy.optimize import linear_sum_assignment
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(binary=True)
    sentences = vectorizer.fit_transform([item.text for item in corpus])
    tuples = vectorizer.transform([" ".join(s for e in item.extractions for s in e.slots) for item in corpus])
    _, partners = linear_sum_assignment((sentences @ tuples.T).toarray(), maximize=True)
    return [replace(item, extractions=corpus[j].extractions) for item, j in zip(corpus, partners, strict=True)]


def surface_of(item: Labelled) -> Surface:
    return surface(item.text, tokenised=item.tokenised, tokens=item.tokens)


def natural(corpus: Corpus) -> Corpus:
    """The corpus as people write, without Penn Treebank tokenisation."""
    return [
        replace(
            item,
            text=detokenise(item.text).text,
            extractions=[_natural(extraction) for extraction in item.extractions],
            tokenised=False,
        )
        if item.tokenised
        else item
        for item in corpus
    ]


def _natural(extraction: Extraction) -> Extraction:
    subject, relation, *arguments = (detokenise(slot).text for slot in extraction.slots)
    return replace(extraction, subject=subject, relation=relation, arguments=tuple(arguments))


def without(corpus: Corpus, held_out: Iterable[Labelled], name: str) -> Corpus:
    """The corpus less every held-out sentence, however it is tokenised or capitalised."""
    keys = {sentence_key(item.text).lower() for item in held_out}
    kept = [item for item in corpus if sentence_key(item.text).lower() not in keys]
    log.info(f"{name}: removed {len(corpus) - len(kept):,} development or test sentences, kept {len(kept):,}")
    return kept


def with_objects(corpus: Corpus) -> Corpus:
    """The thesis's LSOIE protocol: only the sentences whose every tuple has an object."""
    return [item for item in corpus if all(any(e.arguments) for e in item.extractions)]
