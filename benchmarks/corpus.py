"""The command line on a corpus, one paragraph a line: python benchmarks/corpus.py MEASUREMENT TEXT...

command       `spacy-oie extract` beside a bare `nlp.pipe` loop, start-up included
memory-rules  peak memory on a tenth of a million words and on all of them; likewise memory-t5
exports       a million triples in each format
"""

import itertools
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from common import paragraphs, pipeline, seconds

from spacy_oie.export import export, to_rows
from spacy_oie.export.formats import WRITERS

LOOP = """
import spacy, sys
nlp = spacy.load("en_core_web_sm")
nlp.add_pipe("hypergraph_oie")
for doc in nlp.pipe(open(sys.argv[1], encoding="utf-8").read().splitlines()):
    doc._.triples
"""


def run(*arguments: object) -> tuple[float, int]:
    """Seconds, and the peak megabytes of the largest process."""
    usage = []

    def work() -> None:
        _, status, used = os.wait4(subprocess.Popen([sys.executable, *map(str, arguments)]).pid, 0)
        if status:
            sys.exit(f"{arguments} failed")
        usage.append(used.ru_maxrss >> 10)

    return seconds(work), usage[0]


def extract(source: Path, *options: object) -> tuple[float, int]:
    return run("-m", "spacy_oie", "extract", source, "-o", source.with_suffix(".jsonl"), "--overwrite", *options)


def command(lines: list[str], folder: Path) -> None:
    source = folder / "corpus.txt"
    source.write_text("\n".join(lines), "utf-8")
    print(f"{sum(len(line.split()) for line in lines):,} words")
    print(f"bare nlp.pipe loop: {run('-c', LOOP, source)[0]:.1f} s")
    for processes in (1, 2):
        print(f"extract, {processes} process(es): {extract(source, '--processes', processes)[0]:.1f} s")
    source.write_text(lines[0], "utf-8")
    for component in ("hypergraph_oie", "cycle_oie"):
        print(f"one paragraph, {component}: {extract(source, '--component', component)[0]:.1f} s")


def memory(component: str, lines: list[str], folder: Path) -> None:
    """Each pass over the text gets a suffix on its long words, so that the vocabulary keeps growing."""
    source = folder / "corpus.txt"
    for total in (100_000, 1_000_000):
        count = 0
        with source.open("w", encoding="utf-8") as file:
            for n, line in enumerate(itertools.cycle(lines)):
                words = [
                    word + "a" * (n // len(lines)) if len(word) > 11 and word.isalpha() else word
                    for word in line.split()
                ]
                print(*words, file=file)
                if (count := count + len(words)) >= total:
                    break
        taken, peak = extract(source, "--component", component)
        print(f"{component}, {total:,} words: {taken:.0f} s, {peak} MB a process", flush=True)


def exports(lines: list[str], folder: Path) -> None:
    """Real triples over and over, each pass with subjects of its own."""
    rows = list(to_rows(pipeline("hypergraph_oie").pipe(lines[:300])))
    for format in WRITERS:
        count = 10_000 if format == "html" else 1_000_000
        many = (
            {**row, "subject": f"{row['subject']} {n // len(rows)}"}
            for n, row in zip(range(count), itertools.cycle(rows))
        )
        path = folder / ("graph" if format == "neo4j" else "file")
        taken = seconds(lambda many=many, path=path, format=format: export(many, path, format, overwrite=True))
        print(f"{format}, {count:,} triples: {taken:.1f} s", flush=True)


if __name__ == "__main__":
    measurements = {"command": command, "exports": exports}
    measurements |= {"memory-rules": partial(memory, "hypergraph_oie"), "memory-t5": partial(memory, "cycle_oie")}
    if len(sys.argv) < 3 or sys.argv[1] not in measurements:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        measurements[sys.argv[1]](paragraphs(sys.argv[2:]), Path(scratch))
