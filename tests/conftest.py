import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

ROOT = Path(__file__).parent.parent
COMPONENTS = ["hypergraph_oie", "cycle_oie"]

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def new_pipeline(component, **config):
    """Each component in the smallest pipeline that it runs in."""
    if component == "hypergraph_oie":
        nlp = spacy.load("en_core_web_sm")
    else:
        nlp = spacy.blank("en")
        nlp.add_pipe("sentencizer")
    nlp.add_pipe(component, config=config)
    return nlp


pipeline = cache(new_pipeline)


def texts(doc):
    return [tuple(slot.text for slot in (*triple, *triple.extra)) for triple in doc._.triples]


def dicts(doc):
    return [triple.to_dict() for triple in doc._.triples]


def python(code, *arguments, cwd=None, **environment):
    """Runs code in a new process, and returns what it printed."""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, env={**os.environ, **environment}, capture_output=True, text=True, timeout=240
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(params=COMPONENTS)
def component(request):
    return request.param


@pytest.fixture
def nlp(component):
    return pipeline(component)


@pytest.fixture
def rules():
    return pipeline("hypergraph_oie")


@pytest.fixture
def shared(monkeypatch):
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the published data sets in ../shared, which are not part of the project")
    monkeypatch.setenv("SPACY_OIE_MIRROR", str(folder / "data"))
    return folder


@pytest.fixture(scope="session")
def labelled(tmp_path_factory):
    """A small model-labelled corpus, made from templates."""
    from spacy_oie.data import Extraction, Labelled, write_corpus

    corpus = []
    for person in ("Anna Berg", "Tom Hale", "Maria Costa", "John Reed", "Lucy Park"):
        for role, firm in (("director", "Siemens"), ("owner", "Toyota"), ("founder", "Nokia")):
            corpus += [
                Labelled(f"{person} is the {role} of {firm}.", [Extraction(person, f"is the {role} of", (firm,))]),
                Labelled(
                    f"Senator {person} sold {firm}'s factory in 1990.",
                    [
                        Extraction(person, "sold", (f"{firm}'s factory",)),
                        Extraction(person, f"sold {firm}'s factory in", ("1990",)),
                        Extraction(person, "is", ("Senator",)),
                    ],
                ),
            ]
    path = tmp_path_factory.mktemp("corpus") / "labelled.jsonl"
    write_corpus(path, corpus)
    return path
