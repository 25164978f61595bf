"""What users stored in each format's released versions must open in every later release."""

import hashlib
import json

import pytest
import spacy
from spacy.tokens import Doc

from spacy_oie import OIEError, register_extensions
from spacy_oie.annotate.chat import Chat
from spacy_oie.cycle.card import Card
from spacy_oie.cycle.sequence import Compact
from spacy_oie.data import read_corpus
from spacy_oie.hypergraph.rules import RuleSet


def stored(value):
    register_extensions()
    doc = spacy.blank("en")("Hi. Bo said Ada, a pilot, left.")
    doc.user_data["._.", "spacy_oie", 4, 31] = value
    return Doc(doc.vocab).from_bytes(doc.to_bytes())


def test_triples_version_1():
    (triple,) = stored('[1,{"mine":[[[[[8,11]],[],[[13,20]]],"is",0.5,false,null,[[0,7]],[],"(rule)",""]]}]')._.triples
    assert (repr(triple), triple.confidence, triple.source, triple.rule) == (
        "(Ada; is; a pilot) [attribution: Bo said]",
        0.5,
        "mine",
        "(rule)",
    )
    with pytest.raises(OIEError, match="Upgrade"):
        stored("[2,{}]")._.triples  # noqa: B018


def test_rules_version_1():
    settings = {
        "version": 1,
        "style": "facts",
        "max_extractions": 8,
        "combine": False,
        "threshold": 0.4,
        "confidence": {"bias": 1},
    }
    settings["decomposition"] = {"lists": True, "minimal": True, "bare_verbs": False, "embedded": True}
    rule = {
        "pattern": "(*/Bt.am ARG1/C ARG0/C)",
        "implied": "is",
        "precision": 0.5,
        "support": 2,
        "example": "x",
        "authored": True,
    }
    text = f"{json.dumps(settings)}\n{json.dumps(rule)}\n"
    assert list(map(json.loads, RuleSet.loads(text, "clauses").dumps().splitlines())) == [settings, rule]


def test_model_version_1():
    values = {
        "format": "compact",
        "styles": ["facts"],
        "restricted": True,
        "base": "t5",
        "revision": "r",
        "decoder_layers": [0],
    }
    values |= {"confidence": {"facts": {"bias": 1.0}}, "thresholds": {"facts": 0.4}}
    assert vars(Card.parse(json.dumps({"version": 1, **values}).encode())) == values
    assert " ".join(Compact.free).replace("▁", "") == "» | • sowie « ist sind wurde wurden hatte haben liegt"


def test_corpus_version_1(tmp_path):
    triple = '{"subject": "a", "relation": "b", "object": "c", "extra": ["d"], "confidence": 0.5, "condition": "if e"}'
    (tmp_path / "c.jsonl").write_text(f'{{"version": 1, "text": "t", "triples": [{triple}], "annotator": "x"}}')
    (item,) = read_corpus(tmp_path / "c.jsonl")
    assert (item.extractions[0].slots, item.extractions[0].condition, item.annotator) == (
        ("a", "b", "c", "d"),
        "if e",
        "x",
    )


def test_annotation_cache_version_1(tmp_path):
    name = hashlib.sha256(b'["http://127.0.0.1:1/v1", "m", 1024, []]').hexdigest()
    (tmp_path / name[:2]).mkdir()
    reply = '{"version": 1, "content": "[]", "finish_reason": "stop", "refusal": null, '
    reply += '"prompt_tokens": 1, "completion_tokens": 2}'
    (tmp_path / name[:2] / f"{name}.json").write_text(reply)
    found, cached = Chat("http://127.0.0.1:1/v1", "m", cache=tmp_path).ask([])
    assert cached and found.content == "[]"
