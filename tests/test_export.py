"""Each format, read back with its own library."""

import csv

import networkx
import pandas
import pytest
import rdflib
from conftest import pipeline
from hypothesis import given
from hypothesis import strategies as st

from spacy_oie import OIEError
from spacy_oie.export import export, to_networkx, to_pandas, to_rows
from spacy_oie.export.graph import node_id
from spacy_oie.export.rows import read_rows

OIE = rdflib.Namespace("urn:spacy-oie:")
TEXTS = [
    "Angela Merkel praised the factory. She left Berlin.",
    "The Factory did not pay taxes. She left Berlin.",
    "Critics said that a factory pollutes the river. If it rains, the factory stops its pumps.",
]


@pytest.fixture
def rows(rules):
    return list(to_rows(rules.pipe(TEXTS)))


def test_tables(rows, tmp_path):
    subjects = [row["subject"] for row in rows]
    for name, read in {"csv": pandas.read_csv, "tsv": pandas.read_table, "parquet": pandas.read_parquet}.items():
        export(rows, tmp_path / f"out.{name}")
        frame = read(tmp_path / f"out.{name}")
        assert list(frame.subject) == subjects and frame.negated.sum() == 1
    export(rows, tmp_path / "out.jsonl")
    assert list(to_pandas(read_rows(tmp_path / "out.jsonl")).subject) == subjects
    with pytest.raises(OIEError, match="exists"):
        export(rows, tmp_path / "out.csv")


def test_mentions_merge_but_pronouns_stay_in_their_document(rows, tmp_path):
    export(rows, tmp_path / "out.graphml")
    for graph in (to_networkx(rows), networkx.read_graphml(tmp_path / "out.graphml", force_multigraph=True)):
        nodes = [values for _, values in graph.nodes(data=True)]
        names = [values["name"].lower() for values in nodes]
        assert (sum(name.endswith("factory") for name in names), names.count("she"), names.count("berlin")) == (1, 2, 1)
        assert {"name": "Angela Merkel", "entity": "PERSON"} in nodes
        edges = {values["relation"]: values for *_, values in graph.edges(data=True)}
        assert edges["praised"]["sentence"] == "Angela Merkel praised the factory."
        assert [edges[r]["asserted"] for r in ("praised", "did not pay", "pollutes", "stops")] == [
            True,
            False,
            False,
            False,
        ]
    assert node_id("the US", "1") == node_id("US", "2") != node_id("us", "1")
    assert node_id("his house", "1") != node_id("his house", "2")


def test_turtle_states_only_asserted_triples(rows, tmp_path):
    export(rows, tmp_path / "out.ttl")
    graph = rdflib.Graph().parse(tmp_path / "out.ttl")
    assert {str(p).rpartition(":")[2] for p in graph.predicates() if ":relation:" in p} == {
        "praised",
        "left",
        "said%20that",
    }
    assert len(list(graph.subjects(rdflib.RDF.type, rdflib.RDF.Statement))) == len(rows)
    assert rdflib.Literal("Critics said") in set(graph.objects(None, OIE.attribution))


def test_neo4j(rows, tmp_path):
    export(rows, tmp_path / "out.neo4j")
    nodes, edges = (pandas.read_csv(tmp_path / f"out.neo4j/{name}.csv") for name in ("nodes", "relationships"))
    assert set(edges[":START_ID"]) | set(edges[":END_ID"]) == set(nodes["id:ID"])
    assert list(edges[":TYPE"]).count("QUALIFIED") == 3 and "PRAISED" in set(edges[":TYPE"])
    assert "Mention;PERSON" in set(nodes[":LABEL"])


HOSTILE = st.lists(
    st.sampled_from(["=1+1", '"', "\\", "<a>", "&", "\n", "]]>", " .", "é😀", "@x", "-", "\t", "x"]),
    min_size=1,
    max_size=5,
).map("".join)


@given(text=HOSTILE)
def test_text_stays_text(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("hostile")
    row = next(to_rows(pipeline("hypergraph_oie")("Ada sold lamps.")))
    row |= dict.fromkeys(("subject", "relation", "sentence", "doc_id"), text + "z")
    for name in ("csv", "ttl", "graphml"):
        export([row], folder / f"out.{name}")
    with (folder / "out.csv").open(encoding="utf-8", newline="") as file:
        (cells,) = csv.DictReader(file)
    assert cells["subject"] == "'" * (text[0] in "=+-@\t") + text + "z"
    assert list(rdflib.Graph().parse(folder / "out.ttl").objects(None, OIE.sentence)) == [rdflib.Literal(text + "z")]
    assert [s for *_, s in networkx.read_graphml(folder / "out.graphml").edges(data="sentence")] == [text + "z"]
