"""The `hypergraph_oie` component."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from graphbrain.hyperedge import Hyperedge
from spacy.language import Language
from spacy.tokens import Span

from spacy_oie.candidate import Candidate
from spacy_oie.component import Extractor
from spacy_oie.errors import OIEError
from spacy_oie.files import write_text
from spacy_oie.hypergraph.build import build_edge
from spacy_oie.hypergraph.extraction import RuleExtractor
from spacy_oie.hypergraph.rules import STYLES, RuleSet
from spacy_oie.storage import register_getter
from spacy_oie.text.reader import Tokens
from spacy_oie.text.sentence import Sentence

_FILE = "rules.jsonl"


def span_hyperedge(span: Span) -> Hyperedge | None:
    """The span's semantic hyperedge, or `None` if it has no words."""
    if not span.doc.has_annotation("DEP"):
        raise OIEError("Span._.hyperedge needs a parse. Use a pipeline such as spacy.load('en_core_web_sm').")
    tokens = Tokens(span, with_parse=True)
    words = [i for i, word in enumerate(tokens.words) if not word.isspace()]
    edge = build_edge(tokens.sentence(words, "")) if words else None
    return edge.hyperedge() if edge else None


class HypergraphOIE(Extractor):
    """The rules are read at first use, because `spacy.load` calls the factory before `from_disk`."""

    styles = STYLES
    needs_parse = True
    buffer_tokens = 5_000

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        style: str,
        min_confidence: float | None,
        attribute: str,
        rules: str | None,
    ) -> None:
        super().__init__(nlp, name, style=style, min_confidence=min_confidence, attribute=attribute)
        self.rules_name = rules
        self._extractor: RuleExtractor | None = None

    def register(self) -> None:
        super().register()
        register_getter(Span, "hyperedge", span_hyperedge, "Call Span.remove_extension('hyperedge') first.")

    @property
    def extractor(self) -> RuleExtractor:
        if self._extractor is None:
            self._extractor = RuleExtractor(RuleSet.load(self.rules_name or self.style, self.style))
        return self._extractor

    @property
    def default_threshold(self) -> float:
        return self.extractor.settings.threshold

    def propose(self, sentences: list[Sentence]) -> list[list[Candidate]]:
        return [self.extractor.propose(sentence) for sentence in sentences]

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_extractor": self.to_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.from_bytes(state["_extractor"])

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return b"" if "rules" in exclude else self.extractor.rule_set.dumps().encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "HypergraphOIE":
        if data and "rules" not in exclude:
            self._extractor = RuleExtractor(RuleSet.loads(data.decode(), self.style))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if "rules" not in exclude:
            write_text(Path(path) / _FILE, self.extractor.rule_set.dumps())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "HypergraphOIE":
        if "rules" not in exclude and Path(path).is_dir():
            self._extractor = RuleExtractor(RuleSet.load(Path(path) / _FILE, self.style))
        return self
