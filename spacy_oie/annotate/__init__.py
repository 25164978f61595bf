"""Labelling raw text, with the rules or with an LLM."""

from spacy_oie.annotate.annotator import Annotator

__all__ = ["Annotator"]
