"""What spaCy's users expect of any component."""

import dataclasses
import itertools
import json
import pickle
import shutil
from importlib.metadata import distribution

import pytest
import spacy
from conftest import dicts, new_pipeline, pipeline, python, texts
from spacy.tokens import Doc, DocBin

from spacy_oie import OIEError
from spacy_oie.data import Extraction, Labelled
from spacy_oie.scoring.examples import to_examples

TEXT = "Ada Byron founded Lumen and Arc in 1999. The firm did not pay a dividend."
TEXTS = [
    TEXT,
    "Osk Tarvin repaired the old bridge.",
    "",
    "Analysts said that the river, which floods every spring, may reach the new houses near the station by May.",
    "The committee, led by a former judge, published a long report on housing and transport in the north.",
]


def test_facts_are_minimal_and_in_text_order(nlp):
    assert texts(nlp("Ada Byron founded Lumen and Arc in 1999.")) == [
        ("Ada Byron", "founded", "Lumen"),
        ("Ada Byron", "founded", "Arc"),
        ("Ada Byron", "founded Lumen in", "1999"),
        ("Ada Byron", "founded Arc in", "1999"),
    ]


def test_clauses_keep_their_arguments_together(component):
    doc = pipeline(component, style="clauses")("Ada Byron founded Lumen and Arc in 1999.")
    assert texts(doc) == [("Ada Byron", "founded", "Lumen and Arc", "in 1999")]


def test_lsoie_style_has_the_bare_verb():
    doc = pipeline("hypergraph_oie", style="lsoie")("The old bridge was repaired by the council.")
    assert [relation for _, relation, *_ in texts(doc)] == ["repaired"]


def test_a_triple_and_its_slots(nlp, component):
    doc = nlp(TEXT)
    first, last = doc._.triples[0], doc._.triples[-1]
    subject, relation, obj = first
    assert (str(subject), subject.offsets, subject.spans) == ("Ada Byron", ((0, 9),), (doc[:2],))
    assert (first.source, first.negated, last.negated) == (component, False, True)
    assert 0 < first.confidence <= 1
    assert (first.rule is None) == (component == "cycle_oie")
    assert [first.sent, last.sent] == list(doc.sents)
    assert json.loads(json.dumps(first.to_dict())) == first.to_dict()
    with pytest.raises(dataclasses.FrozenInstanceError):
        first.negated = True


def test_slots_have_entities(rules):
    assert [entity.label_ for entity in rules("Angela Merkel visited Paris.")._.triples[0].object.ents] == ["GPE"]


def test_spans_have_the_triples_inside_them(nlp):
    doc = nlp(TEXT)
    assert [triple for sentence in doc.sents for triple in sentence._.triples] == doc._.triples == doc[:]._.triples
    assert texts(doc[:4]) == [("Ada Byron", "founded", "Lumen")]
    assert texts(list(doc.sents)[1].as_doc(copy_user_data=True)) == texts(doc)[-1:]


def through_docbin(doc):
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(stored).get_docs(doc.vocab))


@pytest.mark.parametrize("copy", [Doc.copy, through_docbin, lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes())])
def test_triples_survive_copying(nlp, copy):
    doc = nlp(TEXT)
    assert dicts(copy(doc)) == dicts(doc) != []


@pytest.mark.filterwarnings("ignore:.*W10[12]")
def test_triples_survive_joining_docs(nlp):
    docs = list(nlp.pipe(TEXTS[:2]))
    joined = Doc.from_docs(docs)
    assert texts(joined) == texts(docs[0]) + texts(docs[1])
    assert joined._.triples[-1].subject.spans[0].text == "Osk Tarvin"


@pytest.mark.parametrize("place", ["before", "after"])
def test_merging_entities_changes_nothing(component, place):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe(component)
    text = "Angela Merkel visited New York City. The European Union did not pay 40 million euros."
    expected = dicts(nlp(text))
    nlp.add_pipe("merge_entities", **{place: component})
    doc = nlp(text)
    assert doc[0].text == "Angela Merkel"
    assert dicts(doc) == expected != []


def test_each_component_replaces_only_its_own_triples():
    nlp = new_pipeline("hypergraph_oie")
    nlp.add_pipe("cycle_oie")
    doc = nlp("Osk Tarvin repaired the bridge.")
    assert sorted(triple.source for triple in nlp.get_pipe("cycle_oie")(doc)._.triples) == [
        "cycle_oie",
        "hypergraph_oie",
    ]


def test_a_saved_pipeline_needs_no_network_cache_or_import(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    code = (
        "import spacy, sys, json; print(json.dumps([t.to_dict() for t in spacy.load('saved')(sys.argv[1])._.triples]))"
    )
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hub"), "SPACY_OIE_CACHE": str(tmp_path / "cache")}
    assert json.loads(python(code, TEXT, cwd=tmp_path, **offline)) == dicts(nlp(TEXT))
    assert not (tmp_path / "cache").exists()


def test_a_saved_pipeline_needs_no_original_files(component, tmp_path):
    pipeline(component).get_pipe(component).to_disk(tmp_path / "own")
    config = (
        {"model": str(tmp_path / "own")} if component == "cycle_oie" else {"rules": str(tmp_path / "own/rules.jsonl")}
    )
    new_pipeline(component, **config).to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "own")
    loaded = spacy.load(tmp_path / "saved")
    shutil.rmtree(tmp_path / "saved")
    assert dicts(loaded(TEXT)) == dicts(pipeline(component)(TEXT))


def test_bytes_and_pickle(nlp, component):
    expected = dicts(nlp(TEXT))
    option = "model" if component == "cycle_oie" else "rules"
    assert dicts(new_pipeline(component, **{option: "nowhere"}).from_bytes(nlp.to_bytes())(TEXT)) == expected
    assert dicts(pickle.loads(pickle.dumps(nlp))(TEXT)) == expected
    assert len(nlp.get_pipe(component).to_bytes(exclude=[option])) < 5


def test_pipe_is_lazy_and_keeps_order(nlp):
    endless = ((TEXTS[i % 3], i) for i in itertools.count())
    found = list(itertools.islice(nlp.pipe(endless, as_tuples=True, batch_size=4), 6))
    assert [(doc.text, i) for doc, i in found] == [(TEXTS[i % 3], i) for i in range(6)]


def test_a_sentence_gets_the_same_triples_in_any_batch(nlp):
    many = [text.replace("Ada", name) for text in TEXTS for name in ("Ada", "Wilhelmina Q.", "Jo")]
    assert [dicts(doc) for doc in nlp.pipe(many)] == [dicts(nlp(text)) for text in many]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_after_the_parent_has_run(component, method):
    code = f"""
import multiprocessing, sys
sys.path.insert(0, "tests")
from conftest import dicts, new_pipeline
multiprocessing.set_start_method("{method}")
nlp = new_pipeline("{component}")
alone = [dicts(doc) for doc in nlp.pipe({TEXTS!r})]
print(alone == [dicts(doc) for doc in nlp.pipe({TEXTS!r}, n_process=2, batch_size=2)], len(alone[0]))
"""
    assert python(code, cwd=__file__.rpartition("tests")[0]).split() == ["True", "5"]


def test_analyze_pipes(nlp, component):
    analysis = nlp.analyze_pipes()
    assert analysis["problems"][component] == []
    assert "doc._.triples" in analysis["summary"][component]["assigns"]


def test_one_bad_document_goes_to_the_error_handler_alone(component):
    nlp, refused = new_pipeline(component), []
    # `nlp.set_error_handler` itself fails on spaCy's parser.
    owner = nlp.get_pipe(component) if "parser" in nlp.pipe_names else nlp
    owner.set_error_handler(lambda name, pipe, docs, error: refused.append((len(docs), str(error))))
    endless = Doc(
        nlp.vocab, ["word"] * 10_001, heads=[0] * 10_001, deps=["ROOT"] + ["dep"] * 10_000, tags=["NN"] * 10_001
    )
    docs = list(nlp.get_pipe(component).pipe([nlp(TEXT), endless, nlp(TEXTS[1])]))
    assert [doc.text for doc in docs] == TEXTS[:2]
    assert len(refused) == refused[0][0] == 1
    assert "the limit is 10,000" in refused[0][1]


@pytest.mark.parametrize("text", ["", " ", "\n\n", "...", "Tidal Patterns"])
def test_nothing_to_extract(nlp, text):
    assert nlp(text)._.triples == []


def test_errors_name_their_fix(component):
    blank = spacy.blank("en")
    blank.add_pipe(component)
    with pytest.raises(OIEError, match="sentencizer" if component == "cycle_oie" else "en_core_web_sm"):
        blank(TEXT)
    with pytest.raises(OIEError, match="English only"):
        spacy.blank("de").add_pipe(component)
    with pytest.raises(OIEError, match="facts, clauses"):
        spacy.blank("en").add_pipe(component, config={"style": "short"})
    with pytest.raises(OIEError, match="no/such/folder"):
        new_pipeline(component, **{"model" if component == "cycle_oie" else "rules": "no/such/folder"})(TEXT)


def test_min_confidence(component):
    assert pipeline(component, min_confidence=1.0)(TEXT)._.triples == []


def test_entry_points_stay_light_and_respect_other_extensions():
    names = [entry.name for entry in distribution("spacy-oie").entry_points]
    assert sorted(names) == ["cycle_oie", "hypergraph_oie", "spacy-oie"]
    code = """
import sys
from importlib.metadata import distribution
[entry.load() for entry in distribution("spacy-oie").entry_points]
print([name for name in ("graphbrain", "transformers", "ctranslate2") if name in sys.modules])
import spacy
spacy.tokens.Doc.set_extension("triples", default="theirs")
nlp = spacy.load("en_core_web_sm")
try:
    nlp.add_pipe("hypergraph_oie")
except ValueError as error:
    print("'attribute'" in str(error))
nlp.add_pipe("hypergraph_oie", config={"attribute": "oie"})
doc = nlp("Osk repaired the bridge.")
print(doc._.triples, doc._.oie)
"""
    assert python(code).splitlines() == ["[]", "True", "theirs [(Osk; repaired; the bridge)]"]


def test_nlp_evaluate_reports_scores(nlp, component):
    gold = [Extraction("Osk Tarvin", "repaired", ("the old bridge",)), Extraction("the bridge", "is", ("old",))]
    scores = nlp.evaluate(to_examples(nlp, [Labelled(TEXTS[1], gold)]))
    assert (scores[f"{component}_p"], scores[f"{component}_r"]) == (1.0, 0.5)


@pytest.mark.parametrize("name", ["en_core_web_lg", "en_core_web_trf"])
def test_rules_on_larger_pipelines(name):
    nlp = pytest.importorskip(name, reason=f"{name} is a large download").load()
    nlp.add_pipe("hypergraph_oie")
    assert texts(nlp("Osk Tarvin repaired\nthe bridge.")) == [("Osk Tarvin", "repaired", "the bridge")]


def test_rules_beside_a_spacy_transformers_component():
    nlp = new_pipeline("hypergraph_oie")
    model = {"name": "distilbert/distilbert-base-uncased"}
    nlp.add_pipe("transformer", first=True, config={"model": model}).initialize(
        lambda: [spacy.training.Example(nlp.make_doc("x"), nlp.make_doc("x"))], nlp=nlp
    )
    doc = nlp("Osk Tarvin repaired\nthe bridge.")
    assert doc._.trf_data.tensors
    assert texts(doc) == [("Osk Tarvin", "repaired", "the bridge")]
