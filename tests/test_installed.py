"""The package and the project, as a user installs and runs them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, python

USE = """
import spacy, sys
nlp = spacy.load(sys.argv[1])
for name in ("hypergraph_oie", "cycle_oie"):
    nlp.enable_pipe(name) if name in nlp.component_names else nlp.add_pipe(name)
print(sorted((t.source, str(t.object)) for t in nlp("Osk Tarvin repaired the bridge.")._.triples))
print(sys.modules["spacy_oie"].__file__)
"""
BOTH = str([("cycle_oie", "the bridge"), ("hypergraph_oie", "the bridge")])


def install(source, target):
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_outside_the_checkout(tmp_path, route):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "spacy_oie", source / "spacy_oie", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True, capture_output=True
        )
        install(next(source.glob("dist/*.whl")), tmp_path / "site")
    else:
        for command in ("init -q", "add .", "-c user.name=test -c user.email=test@example.org commit -qm copy"):
            subprocess.run(["git", *command.split()], cwd=source, check=True)
        install(f"git+{source.as_uri()}", tmp_path / "site")

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}

    assert files(tmp_path / "site/spacy_oie") == files(source / "spacy_oie")
    triples, origin = python(USE, "en_core_web_sm", cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")).splitlines()
    assert triples == BOTH and origin.startswith(str(tmp_path / "site"))


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "openie"
    shutil.copytree(ROOT / "projects/openie", folder, ignore=shutil.ignore_patterns("runs", "report*", "project.lock"))

    def run(*arguments):
        environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        command = [sys.executable, "-m", "spacy", "project", *map(str, arguments)]
        return subprocess.run(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )

    return folder, run


def test_the_smoke_profile_builds_a_report_and_a_package(project, shared, labelled, tmp_path):
    folder, run = project
    text = shutil.copy(shared / "text/biomedical.txt", tmp_path / "my text.txt")
    variables = [
        "--vars.profile",
        "smoke",
        "--vars.teacher",
        "en_core_web_sm",
        "--vars.text",
        text,
        "--vars.labelled",
        labelled,
    ]
    done = run("run", "all", ".", *variables)
    assert done.returncode == 0, done.stdout
    own = [row for row in json.loads((folder / "report.json").read_text()) if row["data"] == "your held-out sentences"]
    assert {row["system"] for row in own} == {
        f"{c} facts, {v}" for c in ("hypergraph_oie", "cycle_oie") for v in ("shipped", "adapted")
    }
    assert all(row["f1"] > 0.3 for row in own) and (folder / "report.html").is_file()
    install(next(folder.glob("runs/smoke/package/*.whl")), tmp_path / "site")
    assert python(USE, "en_openie", cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")).splitlines()[0] == BOTH
    assert run("run", "all", ".", *variables).stdout.count("Skipping") == 6


def test_an_unknown_profile_is_an_error(project):
    done = project[1]("run", "all", ".", "--vars.profile", "huge")
    assert done.returncode != 0 and "default, paper, release, smoke" in done.stdout


def test_the_projects_readme_is_the_generated_one(project):
    folder, run = project
    assert run("document", "--no-emoji", "--output", "fresh.md").returncode == 0
    assert (folder / "fresh.md").read_text("utf-8") == (folder / "README.md").read_text("utf-8")
