"""Triples as files, graphs and pages."""

from spacy_oie.export.formats import export
from spacy_oie.export.graph import to_networkx
from spacy_oie.export.rows import to_rows
from spacy_oie.export.tables import to_pandas

__all__ = ["export", "to_networkx", "to_pandas", "to_rows"]
