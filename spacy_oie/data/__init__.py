"""Labelled corpora: their formats, downloading them and preparing them."""

from spacy_oie.data.corpus import Corpus, Extraction, Labelled
from spacy_oie.data.datasets import DATASETS, load
from spacy_oie.data.formats import read_corpus
from spacy_oie.data.jsonl import write_corpus

__all__ = ["DATASETS", "Corpus", "Extraction", "Labelled", "load", "read_corpus", "write_corpus"]
