"""Decomposes a sentence's hyperedge into flat clauses, so that short patterns reach everything in it.

Each verb gets its understood subject, relative pronouns give way to their antecedents, and what stands
between commas or brackets is cut out of the arguments and becomes a clause of its own.
"""

from spacy_oie.hypergraph.decomposition.context import Clause, Options
from spacy_oie.hypergraph.decomposition.walk import decompose

__all__ = ["Clause", "Options", "decompose"]
