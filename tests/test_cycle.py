"""The T5's sequence formats and runtime."""

import os
import subprocess
import sys
import time

import pytest
import torch
from conftest import new_pipeline, pipeline, texts
from hypothesis import given
from hypothesis import strategies as st

from spacy_oie.cycle import chunks, decoder
from spacy_oie.cycle.card import SHIPPED
from spacy_oie.cycle.sequence import FORMATS
from spacy_oie.data import Extraction
from spacy_oie.text.alignment import Aligner
from spacy_oie.text.reader import whole_sentence

TEXT = "Żofia, a pilot, sold <then> | » lamps and maps in Łódź"
TRIPLES = [
    ("Żofia", "is", "a pilot"),
    ("Żofia", "sold", "<then> | » lamps"),
    ("Żofia", "sold <then> | » lamps in", "Łódź"),
    ("Żofia", "sold", "maps"),
]


def format_named(name):
    return FORMATS[name](pipeline("cycle_oie").get_pipe("cycle_oie").files["tokenizer.json"].decode())


@pytest.mark.parametrize("name", FORMATS)
def test_formats_round_trip_even_with_their_own_markers_in_the_text(name):
    format, sentence = format_named(name), whole_sentence(TEXT)
    pieces = format.pieces(sentence)
    target = format.target(pieces, [Aligner.of(sentence).candidate(s, r, [o]) for s, r, o in TRIPLES])
    assert [Extraction.of_candidate(sentence, c).slots for c, _ in format.read(pieces, target)] == TRIPLES


def test_the_papers_format():
    format, sentence = format_named("paper"), whole_sentence("Ada sold lamps")
    target = format.target(format.pieces(sentence), [Aligner.of(sentence).candidate("Ada", "sold", ["lamps"])] * 2)
    one = "subject<is>Ada<and>relation<is>sold<and>object<is>lamps"
    assert "".join(target).replace("▁", "") == f"{one}<then>{one}"


def test_a_triple_with_an_invented_word_is_dropped():
    format, sentence = format_named("compact"), whole_sentence("Ada sold lamps")
    subject, verb, obj = pieces = format.pieces(sentence)
    output = [*subject, format.RELATION, *verb, format.OBJECT, "▁cars", format.OBJECT, *obj]
    assert [c.slots for c, _ in format.read(pieces, output)] == [[[0], [1], [2]]]


@given(
    st.lists(st.tuples(st.sampled_from(["the", ",", ";", "and", "mill"]), st.integers(1, 10)), min_size=1, max_size=300)
)
def test_chunks_cover_the_sentence_within_the_limit(words):
    lower, lengths = zip(*words, strict=True)
    parts = chunks.chunks(lower, lengths, range(len(words)))
    assert [i for part in parts for i in part] == list(range(len(words)))
    assert all(sum(lengths[i] for i in part) <= chunks.MAX_TOKENS for part in parts)


def test_a_sentence_that_fills_the_output_is_split_and_not_cut(monkeypatch):
    text = "The old farmer sold the red barn to a neighbour; the young baker bought a new oven from a friend."
    expected = texts(pipeline("cycle_oie", style="clauses")(text))
    monkeypatch.setattr(decoder, "output_limit", lambda source: 22)
    assert texts(pipeline("cycle_oie", style="clauses")(text)) == expected and len(expected) == 2


def test_opening_the_model_leaves_pytorchs_threads_alone():
    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    new_pipeline("cycle_oie")("Ada sold lamps.")
    assert torch.get_num_threads() == 2
    torch.set_num_threads(threads)


def test_the_shipped_weights_are_within_their_budget():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 20_000_000


def test_the_model_is_built_once_despite_a_kill_and_a_race(tmp_path):
    code = "from spacy_oie.cycle.build import runtime_files; print(len(runtime_files(None)['model.bin']))"

    def start():
        environment = {**os.environ, "SPACY_OIE_CACHE": str(tmp_path)}
        return subprocess.Popen(
            [sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    with start() as killed:
        while killed.poll() is None and not list(tmp_path.glob("models/.*.tmp")):
            time.sleep(0.02)
        killed.kill()
    outputs = [process.communicate(timeout=240) for process in [start(), start()]]
    assert int(outputs[0][0]) == int(outputs[1][0]) > 10_000_000
    assert sum("building the fast model" in errors for _, errors in outputs) == 1
    assert len([path for path in (tmp_path / "models").iterdir() if path.is_dir()]) == 1
