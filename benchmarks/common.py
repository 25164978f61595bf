"""What the benchmarks share: their sentences, and running a measurement in a process of its own."""

import json
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from spacy_oie.data import load
from spacy_oie.data.prepare import surface_of
from spacy_oie.pipelines import PipelineSpec


def carb_sentences() -> list[str]:
    return [surface_of(item).text for item in load("carb-test")]


def paragraphs(paths: list[str]) -> list[str]:
    return [line for path in paths for line in Path(path).read_text("utf-8").splitlines() if line.strip()]


def pipeline(component: str, style: str = "facts") -> Any:
    """As a user builds it: all of en_core_web_sm for the rules, and a sentencizer for the T5."""
    return PipelineSpec("en_core_web_sm" if component == "hypergraph_oie" else None, component, style).load()


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)


def in_own_process(*arguments: str) -> Any:
    """Runs this script again with these arguments, and reads the JSON on its last line."""
    done = subprocess.run([sys.executable, sys.argv[0], *arguments], stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])
