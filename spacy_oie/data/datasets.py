"""The named data sets."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_oie.data.corpus import Corpus, sentence_key
from spacy_oie.data.download import fetch
from spacy_oie.data.formats import read_corpus
from spacy_oie.data.prepare import natural, restore_pairs, with_objects, without
from spacy_oie.errors import OIEError


class Dataset(NamedTuple):
    role: str
    files: tuple[str, ...]
    part: Callable[[Corpus], Corpus] = list


def _in_carb_dev(wanted: bool) -> Callable[[Corpus], Corpus]:
    def part(corpus: Corpus) -> Corpus:
        keys = {sentence_key(item.text) for item in load("carb-dev")}
        return [item for item in corpus if (sentence_key(item.text) in keys) == wanted]

    return part


DATASETS = {
    "lsoie-g-principles": Dataset("train", ("lsoie-g/principles.tsv",), restore_pairs),
    "lsoie-g-examples": Dataset("train", ("lsoie-g/examples.tsv",)),
    "imojie": Dataset("train", ("imojie/4586.tsv", "imojie/2147.tsv", "imojie/825.tsv")),
    "lsoie-wiki": Dataset("train", ("lsoie/wiki_test_and_dev.tsv",)),
    "lsoie-science": Dataset("train", ("lsoie/science_dev.conll",)),
    "oie2016": Dataset("train", ("oie2016/wiki_train.conll",)),
    "carb-dev": Dataset("dev", ("carb/dev.tsv",)),
    "benchie-fl-dev": Dataset("dev", ("benchie-fl/gold.txt",), _in_carb_dev(True)),
    "carb-test": Dataset("test", ("carb/test.tsv",)),
    "benchie-fl-test": Dataset("test", ("benchie-fl/gold.txt",), _in_carb_dev(False)),
    "wire57": Dataset("test", ("wire57/gold.json",)),
    "lsoie-wiki-test": Dataset("test", ("lsoie/wiki_test.oie",), with_objects),
    "lsoie-science-test": Dataset("test", ("lsoie/science_test.oie",), with_objects),
}


def load(source: str | Path, format: str | None = None) -> Corpus:
    """A named data set, or a file. Named training sets come paired, untokenised and free of leaks."""
    if str(source) in DATASETS:
        return list(_named(str(source)))
    if not Path(source).is_file():
        raise OIEError(f"{source} is neither a file nor a named data set ({', '.join(DATASETS)}).")
    return read_corpus(source, format)


def held_out() -> Corpus:
    """Every sentence of the published development and test sets."""
    files = {file for dataset in DATASETS.values() if dataset.role != "train" for file in dataset.files}
    return [item for file in sorted(files) for item in _file(file)]


@cache
def _file(name: str) -> Corpus:
    return read_corpus(fetch(name))


@cache
def _named(name: str) -> Corpus:
    dataset = DATASETS[name]
    corpus = dataset.part([item for file in dataset.files for item in _file(file)])
    if dataset.role != "train":
        return corpus
    distinct = list({item.text: item for item in corpus}.values())
    return natural(without(distinct, held_out(), name))
