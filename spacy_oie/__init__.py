"""Open information extraction for spaCy."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from spacy.tokens import Doc

from spacy_oie import factories
from spacy_oie.errors import OIEError
from spacy_oie.storage import register_extensions
from spacy_oie.triple import Slot, Triple

if TYPE_CHECKING:
    from spacy_oie.export.viewer import Page

__all__ = ["OIEError", "Slot", "Triple", "factories", "register_extensions", "render"]


def render(docs: Doc | Iterable[Doc]) -> "Page":
    """The viewer for these documents' triples. It shows in Jupyter, and `.html` is the whole page."""
    from spacy_oie.export.viewer import render_docs

    return render_docs([docs] if isinstance(docs, Doc) else docs)
