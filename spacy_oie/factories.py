"""The entry points. Every `spacy.blank()` on the machine imports this file, so it stays light."""

from typing import Any

from spacy.language import Language

_DEFAULTS = {"style": "facts", "min_confidence": None, "attribute": "triples"}
_ASSIGNS = ["doc._.triples", "span._.triples"]


@Language.factory(
    "hypergraph_oie",
    default_config={**_DEFAULTS, "rules": None},
    requires=["token.tag", "token.dep", "token.head"],
    assigns=[*_ASSIGNS, "span._.hyperedge"],
)
def make_hypergraph_oie(
    nlp: Language, name: str, style: str, min_confidence: float | None, attribute: str, rules: str | None
) -> Any:
    from spacy_oie.hypergraph.component import HypergraphOIE

    return HypergraphOIE(nlp, name, style=style, min_confidence=min_confidence, attribute=attribute, rules=rules)


@Language.factory(
    "cycle_oie",
    default_config={**_DEFAULTS, "model": None, "threads": None},
    requires=["token.is_sent_start"],
    assigns=_ASSIGNS,
)
def make_cycle_oie(
    nlp: Language,
    name: str,
    style: str,
    min_confidence: float | None,
    attribute: str,
    model: str | None,
    threads: int | None,
) -> Any:
    from spacy_oie.cycle.component import CycleOIE

    return CycleOIE(
        nlp,
        name,
        style=style,
        min_confidence=min_confidence,
        attribute=attribute,
        model=model,
        threads=threads,
    )
