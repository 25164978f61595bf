"""The steps that fetch, split and label the sentences."""

import json
import logging
import random
from pathlib import Path

import spacy

import spacy_oie
from spacy_oie.annotate import Annotator
from spacy_oie.batch.documents import Reading, read_documents
from spacy_oie.cycle.card import STYLES
from spacy_oie.data import DATASETS, Corpus, Labelled, load, read_corpus, write_corpus
from spacy_oie.data.corpus import sentence_key
from spacy_oie.data.datasets import held_out
from spacy_oie.data.download import SOURCES, fetch, sha256
from spacy_oie.data.prepare import natural, without
from spacy_oie.errors import OIEError, check_choice
from spacy_oie.files import atomic, read_text, write_json
from spacy_oie.pipelines import PARSER
from spacy_oie.text.reader import split_sentences
from spacy_oie.workflow.run import Run

log = logging.getLogger(__name__)
_MIN_LABELLED = 20


def download(run: Run) -> None:
    """Its record covers the package's own files too, so that an upgrade runs the later steps again."""
    package = Path(spacy_oie.__file__).parent
    files = sorted(path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    record = {name: sha256(fetch(name)) for name in SOURCES} | {str(p.relative_to(package)): sha256(p) for p in files}
    write_json(run.folder / "sources.json", record)
    log.info(f"Verified {len(SOURCES)} files")


def _shuffled(corpus: Corpus) -> Corpus:
    distinct = list({sentence_key(item.text).lower(): item for item in corpus}.values())
    return random.Random(0).sample(distinct, len(distinct))


def prepare(run: Run, text: str, labelled: str, style: str) -> None:
    """Splits the user's labelled sentences 60:20:20. Without any, it holds out some of their raw ones."""
    check_choice("style", style, STYLES)
    profile, benchmarks = run.profile, held_out()
    own = _shuffled(without(natural(load(labelled)), benchmarks, labelled))
    if 0 < len(own) < _MIN_LABELLED:
        raise OIEError(f"{labelled} has {len(own)} sentences. At least {_MIN_LABELLED} are needed to hold some out.")
    documents = list(read_documents([text], Reading()))
    if failed := next((document for document in documents if document.error), None):
        raise OIEError(f"{failed.id}: {failed.error}")
    sentences = [
        Labelled(s) for s in split_sentences(document.text for document in documents) if 4 <= len(s.split()) <= 70
    ]
    raw = _shuffled(without(sentences, [*benchmarks, *own], text))
    kept_back = 0 if own else min(profile.held_out, len(raw) // 5)
    public = _shuffled(
        [Labelled(item.text) for name in DATASETS if DATASETS[name].role == "train" for item in load(name)]
    )
    fifth = len(own) // 5
    parts = {
        "public": without(public, [*own, *raw], "public sentences")[: profile.public_sentences],
        "raw": raw[kept_back:][: profile.own_sentences],
        "raw-test": raw[:kept_back],
        "test": own[:fifth],
        "dev": own[fifth : 2 * fifth],
        "train": own[2 * fifth :],
    }
    with atomic(run.prepared) as folder:
        for name, corpus in parts.items():
            write_corpus(folder / f"{name}.jsonl", corpus)
        write_json(folder / "about.json", {"style": style})
    log.info(", ".join(f"{name}: {len(corpus):,}" for name, corpus in parts.items()))


def own_style(run: Run) -> str:
    """The style of the user's labels."""
    return json.loads(read_text(run.prepared / "about.json"))["style"]


def annotate(run: Run, teacher: str, endpoint: str, llm: str) -> None:
    """The rules label every sentence in both styles. An LLM, if named, labels the user's own facts instead."""
    if teacher == "best":
        installed = [name for name in ("en_core_web_trf", "en_core_web_lg") if spacy.util.is_package(name)]
        teacher = "en_core_web_trf" if run.profile.mode == "recipe" else [*installed, PARSER][0]
    log.info(f"Labelling with the rules on {teacher}")
    with atomic(run.annotated) as folder:
        for part in ("public", "raw", "raw-test"):
            # Texts of similar length make a transformer's batches quicker.
            texts = sorted((item.text for item in read_corpus(run.prepared / f"{part}.jsonl")), key=len)
            outputs = {style: folder / f"{part}.{style}.jsonl" for style in STYLES}
            for path in outputs.values():
                write_corpus(path, [])
            if texts:
                Annotator(teacher).write(texts, outputs)
            if texts and part != "public" and endpoint != "none":
                Annotator(endpoint=endpoint, llm=None if llm == "none" else llm).write(
                    texts, {"facts": outputs["facts"]}
                )
