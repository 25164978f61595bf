"""`spacy-oie extract`."""

import json
import signal
import subprocess
import sys
import time

import pytest
import spacy
from conftest import texts
from spacy.tokens import DocBin

from spacy_oie.cli import main

SENTENCES = ["Osk Tarvin repaired the bridge.", "The firm sold lamps."]
EXPECTED = [("Osk Tarvin", "repaired", "the bridge"), ("The firm", "sold", "lamps")]
COMMAND = [sys.executable, "-m", "spacy_oie", "extract"]


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def slots(found):
    return [(row["subject"], row["relation"], row["object"]) for row in found]


@pytest.fixture
def extract(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(["extract", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("name", "content", "ids"),
    [
        ("in.txt", "\ufeff{0}\r\n\r\n{1}\r\n", ["in.txt:1", "in.txt:3"]),
        ("in.jsonl", '{{"id": 7, "text": "{0}"}}\n{{"Text": "{1}"}}\n', ["7", "in.jsonl:2"]),
        ("in.csv", "id,text\na,{0}\nb,{1}\n", ["a", "b"]),
        ("in.CSV", '\ufeffMy notes\r\n\r\nID;Text\r\na;"{0}"\r\n;\r\nb;{1}\r\n', ["a", "b"]),
        ("in.tsv", "text\tid\n{0}\ta\n{1}\tb\n", ["a", "b"]),
    ],
)
def test_inputs(extract, tmp_path, name, content, ids):
    (tmp_path / name).write_bytes(content.format(*SENTENCES).encode())
    status, out, _ = extract(name)
    assert (status, slots(rows(out)), [row["doc_id"] for row in rows(out)]) == (0, EXPECTED, ids)


def test_a_hard_wrapped_file_is_one_document_with_true_offsets(extract, tmp_path):
    text = "The old firm from the north of the country\r\nsold lamps.\r\n"
    (tmp_path / "in.txt").write_bytes(text.encode())
    (row,) = rows(extract("in.txt")[1])
    assert text[slice(*row["offsets"]["object"][0])] == "lamps"


def test_folders_and_failures(extract, tmp_path):
    (tmp_path / "docs/deep").mkdir(parents=True)
    (tmp_path / "docs/a.txt").write_text(SENTENCES[0])
    (tmp_path / "docs/b.txt").write_bytes("Zoë sold maps.".encode("latin-1"))
    (tmp_path / "docs/c.txt").write_text("x" * 1_000_001)
    (tmp_path / "docs/deep/d.jsonl").write_text(f'not json\n{{"id": "e"}}\n{{"text": "{SENTENCES[1]}"}}')
    status, _, errors = extract("docs", "-o", "out.jsonl", "--processes", 1)
    assert (status, slots(rows((tmp_path / "out.jsonl").read_text()))) == (1, EXPECTED)
    for message in (
        "b.txt failed: not UTF-8",
        "c.txt failed: [E088]",
        "d.jsonl:1 failed: not valid JSON",
        "e failed: no text",
    ):
        assert message in errors
    assert sorted(path.name for path in tmp_path.iterdir()) == ["docs", "out.jsonl"]


def test_docbin_out_and_in_and_no_overwriting(extract, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(SENTENCES))
    assert extract("in.txt", "-o", "out.spacy")[0] == 0
    docs = list(DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab))
    assert [texts(doc)[0] for doc in docs] == EXPECTED
    assert extract("out.spacy")[1] == extract("in.txt")[1]
    status, _, errors = extract("in.txt", "-o", "out.spacy")
    assert status == 2 and "--overwrite" in errors
    assert main(["export", "out.spacy", "-o", "out.carb"]) == 0
    assert (tmp_path / "out.carb").read_text().splitlines()[1].split("\t")[2:] == ["sold", "The firm", "lamps"]


def test_other_pipelines_and_the_table(extract, tmp_path, rules):
    (tmp_path / "in.txt").write_text("\n".join(SENTENCES))
    rules.to_disk(tmp_path / "saved")
    assert slots(rows(extract("in.txt", "--pipeline", "saved")[1])) == EXPECTED
    assert {row["source"] for row in rows(extract("in.txt", "--component", "cycle_oie")[1])} == {"cycle_oie"}
    assert extract("in.txt", "--format", "table")[1].splitlines()[3].split()[:4] == ["The", "firm", "sold", "lamps"]
    assert extract("in.txt", "--pipeline", "nowhere")[0] == extract("missing.txt")[0] == 2


def test_standard_input():
    done = subprocess.run(COMMAND, input="\n".join(SENTENCES), capture_output=True, text=True, check=True)
    assert slots(rows(done.stdout)) == EXPECTED


def test_a_killed_run_resumes_without_gap_or_duplicate(extract, tmp_path):
    lines = [f"The farmer sold {n} sheep." for n in range(10, 4010)]
    (tmp_path / "in.txt").write_text("\n".join(lines))
    with subprocess.Popen([*COMMAND, "in.txt", "-o", "out.jsonl", "--processes", "2"]) as process:
        while process.poll() is None and not (tmp_path / ".out.jsonl.partial/state.json").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    assert not (tmp_path / "out.jsonl").exists()
    with (tmp_path / ".out.jsonl.partial/results").open("a") as file:
        file.write('{"half a line')
    status, _, errors = extract("in.txt", "-o", "out.jsonl", "--style", "clauses")
    assert status == 2 and "other input or settings" in errors
    status, _, errors = extract("in.txt", "-o", "out.jsonl", "--processes", 2)
    assert status == 0 and "Resuming after" in errors
    assert (tmp_path / "out.jsonl").read_text() == extract("in.txt", "--processes", 1)[1]
