"""The scorers, by worked examples and against the published figures."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_oie.cli import main
from spacy_oie.data import Extraction, Labelled, load, read_corpus
from spacy_oie.scoring import METRICS, score, training_data_efficiency


def corpus(*tuples):
    return [
        Labelled("A sentence.", [t if isinstance(t, Extraction) else Extraction(t[0], t[1], t[2:]) for t in tuples])
    ]


GOLD = ("Ada Byron", "founded", "Lumen", "in 1999")


@pytest.mark.parametrize(
    ("metric", "gold", "predicted", "precision", "recall"),
    [
        ("carb", [GOLD], [], 0, 0),
        ("carb", [GOLD], [("Ada", "founded", "Lumen Ltd")], 3 / 4, 3 / 6),
        ("carb", [GOLD], [("Ada Byron", "made", "Lumen")], 0, 0),
        ("carb", [("Ada", "was", "tall")], [("Ada", "be", "tall")], 1, 1),
        ("carb", [("Ada", "said", "no")], [("no", "said", "Ada")], 1, 1),
        ("carb", [("A", "sold", "x"), ("A", "sold", "y")], [("A", "sold", "x y")], 3 / 4, 1),
        ("carb-1-1", [("A", "sold", "x"), ("A", "sold", "y")], [("A", "sold", "x y")], 3 / 4, 1 / 2),
        ("oie16-c", [GOLD], [("Byron", "founded", "Lumen in"), ("Ada", "is", "tall")], 1 / 2, 1),
        ("wire57", [GOLD], [("Ada", "founded", "Lumen in 1999")], 3 / 5, 3 / 6),
        ("wire57-c", [GOLD], [("Ada", "founded", "Lumen in 1999")], 1, 5 / 6),
        ("wire57", [Extraction("Ada", "is", ("tall",), inferred=(0, 1, 0))], [("Ada", "seems", "tall")], 2 / 3, 1),
        ("wire57-exact", [GOLD[:3]], [GOLD, ("Ada", "founded", "Lumen")], 1 / 2, 1),
        ("lsoie-binary", [GOLD], [GOLD[:3]], 1, 1),
        ("lsoie", [GOLD, ("Ada", "slept")], [GOLD], 0, 0),
        (
            "benchie",
            [Extraction("[the] firm", "sold", ("[old] lamps",), cluster=1), Extraction("a", "b", ("c",), cluster=2)],
            [("firm", "sold", "old lamps"), ("the firm", "sold", "lamps"), ("firm", "sold", "old")],
            1 / 2,
            1 / 2,
        ),
    ],
)
def test_worked_examples(metric, gold, predicted, precision, recall):
    scores = score(corpus(*gold), corpus(*predicted), metric, resamples=0)
    assert (scores.precision, scores.recall) == pytest.approx((precision, recall))


def test_thresholds_and_area():
    predicted = corpus(Extraction("A", "sold", ("x",), 0.9), Extraction("A", "ate", ("y",), 0.2))
    scores = score(corpus(("A", "sold", "x"), ("B", "sold", "z")), predicted, "carb-1-1")
    assert (scores.f1, scores.threshold, scores.f1_unfiltered, scores.auc) == pytest.approx((2 / 3, 0.9, 0.5, 0.5))
    assert training_data_efficiency(0.531, 2147) == pytest.approx(247.3, abs=0.05)


@pytest.mark.parametrize("metric", METRICS)
@given(tuples=st.lists(st.tuples(*[st.text("abc", min_size=1, max_size=3)] * 3), min_size=1, max_size=5, unique=True))
def test_gold_scores_full_marks_and_nothing_scores_none(metric, tuples):
    tuples = [(f"s{i}{s}", f"r{i}{r}", f"o{i}{o}") for i, (s, r, o) in enumerate(tuples)]
    assert score(corpus(*tuples), corpus(*tuples), metric, resamples=0).f1 == pytest.approx(1)
    assert score([], [], metric).f1 == 0


@pytest.mark.parametrize(
    ("system", "metric", "f1", "auc"),
    [
        ("clausie", "carb", 44.96, 22.36),
        ("clausie", "carb-1-1", 40.05, 17.67),
        ("clausie", "oie16-c", 61.01, 38.18),
        ("clausie", "wire57-c", 33.40, None),
        ("openie4", "carb", 48.82, 27.21),
        ("openie4", "carb-1-1", 40.38, 19.67),
        ("openie4", "oie16-c", 55.86, 37.64),
        ("openie4", "wire57-c", 33.88, None),
    ],
)
def test_published_carb_figures(shared, capsys, system, metric, f1, auc):
    files = [str(shared / f"reference/carb-test.{system}.tsv"), "--gold", str(shared / "data/carb/test.tsv")]
    assert main(["score", *files, "--metric", metric, "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert 100 * scores["f1"] == pytest.approx(f1, abs=0.05)
    assert auc is None or 100 * scores["auc"] == pytest.approx(auc, abs=0.05)
    assert scores["f1"] - 0.04 < scores["interval"][0] < scores["f1"] < scores["interval"][1] < scores["f1"] + 0.04


@pytest.mark.parametrize(("system", "f1"), [("minie", 35.76), ("clausie", 34.15), ("openie", 26.69), ("reverb", 19.98)])
def test_published_wire57_figures(shared, system, f1):
    predicted = read_corpus(shared / "data/wire57/systems.json", system=system)
    assert 100 * score(load("wire57"), predicted, "wire57").f1 == pytest.approx(f1, abs=0.05)


@pytest.mark.parametrize(
    ("system", "whole", "test"), [("minie", 22.38, 20.99), ("clausie", 10.16, 8.02), ("openie6", 6.12, 4.90)]
)
def test_benchie_figures(shared, system, whole, test):
    predicted = read_corpus(shared / f"reference/benchie-fl.{system}.tsv", predictions=True)
    for gold, f1 in ((load(shared / "data/benchie-fl/gold.txt"), whole), (load("benchie-fl-test"), test)):
        assert 100 * score(gold, predicted, "benchie").f1 == pytest.approx(f1, abs=0.05)


def test_evaluate_scores_in_the_golds_own_tokens(tmp_path, capsys):
    (tmp_path / "gold.tsv").write_text(
        "The firm did n't sell its `` blue '' lamps .\tdid n't sell\tThe firm\tits `` blue '' lamps\n"
    )
    assert (
        main(
            [
                "evaluate",
                str(tmp_path / "gold.tsv"),
                "--style",
                "clauses",
                "--json",
                "--report",
                str(tmp_path / "r.html"),
            ]
        )
        == 0
    )
    rows = json.loads(capsys.readouterr().out)
    assert [row["f1"] for row in rows] == [1, 1]
    assert json.loads((tmp_path / "r.json").read_text()) == rows


def test_predictions_for_other_sentences_alone_are_an_error(tmp_path, capsys):
    (tmp_path / "gold.tsv").write_text("A sold x .\tsold\tA\tx\n")
    (tmp_path / "ours.tsv").write_text("B sold y .\t1\tsold\tB\ty\n")
    assert main(["score", str(tmp_path / "ours.tsv"), "--gold", str(tmp_path / "gold.tsv")]) == 2
    assert "No sentence" in capsys.readouterr().err
