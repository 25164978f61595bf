"""Learning rules."""

import json

from conftest import new_pipeline, texts

from spacy_oie.cli import main
from spacy_oie.data import Extraction, Labelled, load
from spacy_oie.hypergraph.learning import learn, mapping
from spacy_oie.hypergraph.learning.thesis import Thesis
from spacy_oie.hypergraph.rules import RuleSet


def test_split_and_noun_relations_are_learned_and_generalise(labelled, tmp_path):
    assert main(["learn-rules", str(labelled), "--output", str(tmp_path / "rules.jsonl")]) == 0
    learned = [rule for rule in RuleSet.load(tmp_path / "rules.jsonl").rules if not rule.authored]
    assert all(rule.support >= 5 and rule.precision > 0.8 and rule.example for rule in learned)
    nlp = new_pipeline("hypergraph_oie", rules=str(tmp_path / "rules.jsonl"))
    assert texts(nlp("Peter Moss is the author of Harvest.")) == [("Peter Moss", "is the author of", "Harvest")]
    assert ("Peter Moss", "is", "President") in texts(nlp("President Peter Moss closed the office."))
    assert main(["learn-rules", str(labelled), "--output", str(tmp_path / "rules.jsonl")]) == 2


def test_each_lost_tuple_has_its_reason(rules):
    tuples = [
        Extraction("The old firm", "sold", ("lamps",)),
        Extraction("The old firm", "bought", ("lamps",)),
        Extraction("The old firm", "sold", ("firm",)),
        Extraction("The old", "sold", ("lamps in",)),
    ]
    _, report = Thesis().rank([Labelled("The old firm sold lamps in the city.", tuples)], learn.parser(rules))
    assert [reason for _, _, reason in report.lost] == [mapping.UNGROUNDED, mapping.OVERLAPPING, mapping.NO_SUBEDGE]
    assert (report.tuples, report.exact) == (4, 1)


def test_the_thesiss_patterns_are_ranked_by_frequency(rules):
    corpus = [
        Labelled("Ada sold lamps.", [Extraction("Ada", "sold", ("lamps",))]),
        Labelled("Boris bought books.", [Extraction("Boris", "bought", ("books",))]),
        Labelled("Ada sold lamps in 1990.", [Extraction("Ada", "sold", ("lamps",))]),
        Labelled("Ada lives in Leeds.", [Extraction("Ada", "lives in", ("Leeds",))]),
    ]

    def ranked(**settings):
        return [(rule.pattern, rule.support) for rule in Thesis(**settings).rank(corpus, learn.parser(rules))[0]]

    assert ranked() == [("(REL/P.{so} ARG0/C ARG1/C)", 2), ("(REL/P.{sox} ARG0/C ARG1/C */S)", 1)]
    assert ranked(max_size=3) == ranked()[:1]
    assert ranked(pattern_set="expanded") == [("(REL1/P.{sx} ARG0/C (REL2/T ARG1/C))", 1)]
    assert len(ranked(pattern_set="all")) == 3


def test_similar_extractions_are_combined(tmp_path):
    patterns = ["(REL/P.{so} ARG0 ARG1)", "(REL/P.{sx} ARG0 ARG1)"]
    for combine, expected in ((True, [("lamps", "in 1990")]), (False, [("lamps",), ("in 1990",)])):
        lines = [
            {"version": 1, "style": "lsoie", "max_extractions": 3, "combine": combine},
            *({"pattern": p} for p in patterns),
        ]
        (tmp_path / "rules.jsonl").write_text("\n".join(map(json.dumps, lines)))
        doc = new_pipeline("hypergraph_oie", rules=str(tmp_path / "rules.jsonl"))("Ada sold lamps in 1990.")
        assert [triple[2:] for triple in texts(doc)] == expected


def test_sweep(labelled, tmp_path):
    assert main(["sweep", str(labelled), "--report", str(tmp_path / "sweep.html")]) == 0
    results = json.loads((tmp_path / "sweep.json").read_text())
    assert len(results) == 108 and max(row["f1"] for row in results) > 0.3
    assert (tmp_path / "sweep.html").read_text().count("<svg") == 3


def test_under_15_percent_of_lsoie_is_lost_in_mapping(rules, shared):
    _, report = Thesis().rank(load("lsoie-wiki"), learn.parser(rules))
    assert len(report.lost) < 0.15 * report.tuples
