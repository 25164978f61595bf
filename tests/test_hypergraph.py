"""Hyperedges, patterns and rule files."""

import pytest
from conftest import new_pipeline, texts
from graphbrain import hedge, hgraph
from graphbrain.hyperedge import Hyperedge
from graphbrain.patterns import match_pattern

from spacy_oie import OIEError
from spacy_oie.cli import main
from spacy_oie.hypergraph.build import build_edge
from spacy_oie.hypergraph.pattern import compile_pattern
from spacy_oie.hypergraph.rules import STYLES, RuleSet
from spacy_oie.text.reader import read_texts

SENTENCES = [
    "The old firm sold lamps in 1990.",
    "Lumen was founded by Ada Byron.",
    "Berlin is the capital of Germany.",
    "Ada's brother, a painter, did not say that he and Boris bought 50% of the mill (a ruin) before it closed.",
]


def test_types_and_roles(rules):
    assert str(rules(SENTENCES[0])[:]._.hyperedge) == "(sold/P.sox (the/M (old/M firm/Cc)) lamps/Cc (in/Tpt 1990/C#))"
    assert str(rules(SENTENCES[2])[:]._.hyperedge) == "(is/P.sc berlin/Cp (of/Bo.ma (the/M capital/Cc) germany/Cp))"


def test_hyperedges_go_into_a_graphbrain_database(rules, tmp_path):
    graph = hgraph(str(tmp_path / "graph.db"))
    edges = [doc[:]._.hyperedge for doc in rules.pipe(SENTENCES)]
    for edge in edges:
        assert isinstance(edge, Hyperedge) and edge.check_correctness() == {} and hedge(str(edge)) == edge
        graph.add(edge)
    assert list(graph.search("(is/P.sc * *)")) == [edges[2]]


@pytest.mark.parametrize(
    "pattern",
    [
        "(REL/P.{so} ARG0/C ARG1/C)",
        "(REL/P.{sox} ARG0 ARG1 (REL2/T ARG2))",
        "(REL/P.{sx}-oc ARG0 ARG1)",
        "(REL/P.{pa} ARG0 (by/T ARG1))",
        "(is/P.sc ARG0 (REL/B.ma */C ARG1))",
        "(REL/P.{sc} ./C (var */C ARG1))",
        "(REL/P.{so} ./C ARG1)",
        "(REL/P.{s,o} ARG0 ARG1)",
        "((any sold/P.{so} bought/P.{so}) ARG0 ARG1)",
    ],
)
def test_matching_agrees_with_graphbrain(rules, pattern):
    for (sentence,) in read_texts(rules, SENTENCES[:3], needs_parse=True):
        edge = build_edge(sentence)
        ours = [
            {name: bound.hyperedge().roots() for name, bound in found} for found in compile_pattern(pattern).match(edge)
        ]
        theirs = match_pattern(edge.hyperedge(), pattern)
        assert ours == [{name: bound.roots() for name, bound in found.items()} for found in theirs]


def test_menezes_and_roths_patterns():
    nlp = new_pipeline("hypergraph_oie", rules="menezes-roth")
    assert texts(nlp(SENTENCES[0])) == [("The old firm", "sold", "lamps", "in 1990")]
    found = nlp("The former finance minister Ada Byron spoke.")._.triples
    assert [(t.rule[:4], t.relation.text, {t.subject.text, t.object.text}) for t in found] == [
        ("(+/B", "is", {"Ada Byron", "The former finance minister"})
    ]


def test_a_users_own_rule(tmp_path):
    path = tmp_path / "rules.jsonl"
    path.write_bytes(b'\xef\xbb\xbf\r\n{"pattern": "(REL/P.{pa} ARG1 (by/T ARG0))"}\r\n')
    (triple,) = new_pipeline("hypergraph_oie", rules=str(path))(SENTENCES[1])._.triples
    assert (triple.subject.text, triple.object.text, triple.rule) == (
        "Ada Byron",
        "Lumen",
        "(REL/P.{pa} ARG1 (by/T ARG0))",
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"pattern": "(REL/P.{so} ARG0 ARG1"}', "brackets"),
        ('{"pattern": "(REL/P.{so} ARG0 *)"}', "two ARG"),
        ('{"pattern": "(REL/P.{so} ARG0 WHO)"}', "WHO"),
        ('{"pattern": "(REL/P.{s} ARG0 ARG1)"}', "do not fit"),
        ('{"pattern": "(REL/Q ARG0 ARG1)"}', "not an atom"),
        ('{"pattern": "(*/B.ma ARG0 ARG1)", "implied": "owns"}', "implied word"),
        ('{"pattern": "(REL/P.{so} ARG0 ARG1)", "precison": 1}', "precison"),
        ("(REL/P.{so} ARG0 ARG1)", "not valid JSON"),
    ],
)
def test_a_broken_rule_is_refused_with_its_line(line, cause):
    with pytest.raises(OIEError, match=f"mine, line 2: .*{cause}"):
        RuleSet.loads('{"pattern": "(REL/P.{so} ARG0 ARG1)"}\n' + line, "facts", "mine")


@pytest.mark.parametrize("style", STYLES)
def test_shipped_rules_are_described_and_survive_saving(style):
    rule_set = RuleSet.load(style)
    assert all(rule.example and 0 < rule.precision < 1 for rule in rule_set.rules)
    assert RuleSet.loads(rule_set.dumps(), "facts") == rule_set


def test_explain(capsys):
    assert main(["explain", "Lumen, which Ada founded, sells lamps."]) == 0
    shown = capsys.readouterr().out
    for part in ("(:/Jn lumen", "[relative clause]", "matches (REL", "(Ada; founded; Lumen)", "= logistic("):
        assert part in shown
