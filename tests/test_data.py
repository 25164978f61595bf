"""Corpus formats, preparation and downloads."""

import hashlib
import json
import threading
import unicodedata
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_oie import OIEError
from spacy_oie.data import DATASETS, Extraction, Labelled, download, load, read_corpus, write_corpus
from spacy_oie.data.corpus import sentence_key
from spacy_oie.data.datasets import held_out
from spacy_oie.data.prepare import restore_pairs, without
from spacy_oie.data.treebank import detokenise


def part(word):
    return {"words": [word], "words_indexes": [0]}


WIRE57 = {"id": "1", "sent": "Ada sold lamps", "tokens": ["Ada", "sold", "lamps"]}
WIRE57["tuples"] = [{"arg1": part("Ada"), "rel": part("sold"), "arg2": part("lamps"), "arg3+": []}]
FILES = {
    "gold.tsv": "Ada sold lamps\tsold\tAda\tlamps\tC: he said\n",
    "quoted.tsv": '"Ada sold lamps"\t"0.5"\t"sold"\t"Ada"\t"lamps"\n',
    "header.tsv": "My gold\nSentence\tRelation\tSubject\tObject\nAda sold lamps\tsold\tAda\tlamps\n",
    "predictions.tsv": "Ada sold lamps\t0.5\tsold\tAda\tlamps\n",
    "cycle.tsv": "source\ttarget\nAda sold lamps\tsubject <is> Ada <and> relation <is> sold <and> object <is> lamps\n",
    "tight.tsv": 'Ada sold lamps\t"subject<is>Ada<and>relation<is>sold<and>object<is>lamps"\n',
    "lsoie.conll": "".join(
        f"{i}\t{w}\tsold\t[1]\t1\t0\t0\t{x}-B\n"
        for i, (w, x) in enumerate([("Ada", "A0"), ("sold", "P"), ("lamps", "A1")])
    ),
    "benchie.txt": "sent_id:1\tAda sold lamps\n1--> Cluster 1:\nAda --> sold --> lamps\n",
    "wire57.json": json.dumps({"doc": [WIRE57]}, indent=1),
    "lists.jsonl": '{"text": "Ada sold lamps", "triples": [["Ada", "sold", "lamps"]]}\n',
    "rows.JSONL": '{"sentence": "Ada sold lamps", "subject": "Ada", "relation": "sold", "object": "lamps"}\n',
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda text: "\n" + text.replace("\n", "\n\n")]
)
def test_every_format_reads_into_one_type(tmp_path, name, save):
    (tmp_path / name).write_bytes(save(FILES[name]).encode())
    (item,) = read_corpus(tmp_path / name)
    assert (item.text, [e.slots for e in item.extractions]) == ("Ada sold lamps", [("Ada", "sold", "lamps")])


def test_docbin(rules, tmp_path):
    DocBin(docs=[rules("Ada sold lamps.")], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    assert read_corpus(tmp_path / "docs.spacy")[0].extractions[0].slots == ("Ada", "sold", "lamps")


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("gold.tsv", "Ada sold lamps,sold,Ada,lamps", "tab-separated"),
        ("predictions.tsv", "Ada sold lamps\t0,5\tsold\tAda\tlamps", "confidence"),
        ("tight.tsv", "Ada sold lamps\tsubject<is>Ada", "expected 'subject"),
        ("lsoie.conll", "3\tnow", "8 tab-separated"),
        ("benchie.txt", "Ada --> sold", "expected"),
        ("lists.jsonl", '{"text": "x", "triples": [["Ada"]]}', "needs a subject"),
        ("lists.jsonl", '{"text": "x"', "not valid JSON"),
        ("lists.jsonl", '{"version": 2, "text": "x", "triples": []}', "Upgrade"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, name, line, cause):
    (tmp_path / name).write_text(FILES[name] + line)
    with pytest.raises(OIEError, match=f"{name}, line {FILES[name].count(chr(10)) + 1}: .*{cause}"):
        read_corpus(tmp_path / name)


COMPOSED = st.text().map(lambda text: unicodedata.normalize("NFC", text))


@given(
    st.lists(
        st.builds(
            Labelled,
            COMPOSED,
            st.lists(
                st.builds(Extraction, COMPOSED, COMPOSED, st.tuples(COMPOSED), st.floats(0, 1), st.just(()), st.none()),
                max_size=2,
            ),
        ),
        max_size=3,
    )
)
@example([Labelled("\n\u0301 \x1a\u0301", [])])
def test_jsonl_round_trip(tmp_path_factory, corpus):
    path = tmp_path_factory.mktemp("corpus") / "corpus.jsonl"
    write_corpus(path, corpus)
    assert read_corpus(path) == corpus


def test_accents_are_read_composed(tmp_path):
    write_corpus(tmp_path / "corpus.jsonl", [Labelled("Zoe\u0308 sings.", [Extraction("Zoe\u0308", "sings", ())])])
    (item,) = read_corpus(tmp_path / "corpus.jsonl")
    assert (item.text, item.extractions[0].subject) == ("Zo\u00eb sings.", "Zo\u00eb")


def test_treebank_tokenisation_is_undone_and_mapped_back():
    surface = detokenise("He did n't pay $ 5 -LRB- 3 % -RRB- for Ada 's `` well - known '' lamp .")
    assert surface.text == "He didn't pay $5 (3%) for Ada's \"well-known\" lamp."
    assert " ".join(surface.gold_words([(3, 21)])) == "did n't pay $ 5 -LRB- 3 % -RRB-"


def test_shuffled_pairs_are_restored_and_leaks_removed(caplog):
    items = [
        Labelled(f"{s} sold {o} .", [Extraction(s, "sold", (o,))])
        for s, o in [("Ada", "lamps"), ("Bob", "maps"), ("Cy", "hats")]
    ]
    assert restore_pairs([Labelled(item.text, items[i - 1].extractions) for i, item in enumerate(items)]) == items
    caplog.set_level("INFO")
    assert without(items, [Labelled("bob sold maps.")], "mine") == [items[0], items[2]]
    assert "removed 1 " in caplog.text


def test_named_data_sets(shared):
    sizes = {
        "lsoie-wiki-test": 1583,
        "lsoie-science-test": 4474,
        "lsoie-wiki": 2264,
        "benchie-fl-test": 144,
        "lsoie-g-examples": 4898,
    }
    assert {name: len(load(name)) for name in sizes} == sizes
    training = {sentence_key(item.text) for name in DATASETS if DATASETS[name].role == "train" for item in load(name)}
    assert training.isdisjoint(sentence_key(item.text) for item in held_out())


CONTENT = b"a published file\n" * 50


@pytest.fixture
def server(monkeypatch, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(bodies.pop(0))

        def log_message(self, *_):
            pass

    bodies = []
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        source = [f"http://127.0.0.1:{http.server_port}/file", hashlib.sha256(CONTENT).hexdigest()]
        monkeypatch.setitem(download.SOURCES, "set/file", source)
        monkeypatch.setenv("SPACY_OIE_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("SPACY_OIE_MIRROR", raising=False)
        yield bodies
        http.shutdown()


@pytest.mark.parametrize(
    ("body", "cause"), [(CONTENT[:99], "cut off"), (CONTENT.upper(), "SHA-256")], ids=["short", "corrupt"]
)
def test_a_bad_transfer_leaves_nothing_and_a_good_one_is_cached(server, tmp_path, body, cause):
    server += [body, CONTENT]
    with pytest.raises(OIEError, match=cause):
        download.fetch("set/file")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    assert download.fetch("set/file").read_bytes() == download.fetch("set/file").read_bytes() == CONTENT


def test_a_mirror_takes_the_networks_place_and_mends_a_damaged_cache(server, tmp_path, monkeypatch):
    (tmp_path / "mirror/set").mkdir(parents=True)
    (tmp_path / "mirror/set/file").write_bytes(CONTENT)
    monkeypatch.setenv("SPACY_OIE_MIRROR", str(tmp_path / "mirror"))
    download.fetch("set/file").write_bytes(b"damaged")
    assert download.fetch("set/file").read_bytes() == CONTENT
