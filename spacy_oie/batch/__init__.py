"""Extraction over a corpus: reading documents, sharing them out, and surviving a kill."""
