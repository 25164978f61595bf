"""The one type that every corpus format is read into."""

import string
from collections.abc import Iterable
from dataclasses import dataclass, field

from spacy_oie.candidate import Candidate
from spacy_oie.data.treebank import unescape
from spacy_oie.text.sentence import Sentence, straighten
from spacy_oie.triple import Triple

_IGNORED = str.maketrans("", "", string.punctuation)


@dataclass(frozen=True, slots=True)
class Extraction:
    """A gold or predicted tuple, as strings."""

    subject: str
    relation: str
    arguments: tuple[str, ...]
    confidence: float = 1.0
    #: WiRe57: how many words of each slot the labellers inferred.
    inferred: tuple[int, ...] = ()
    #: BenchIE: the fact that this is one wording of. Its `[bracketed]` parts are optional.
    cluster: int | None = None
    attribution: str | None = None
    condition: str | None = None

    @property
    def slots(self) -> tuple[str, ...]:
        return (self.subject, self.relation, *self.arguments)

    @classmethod
    def of(cls, triple: Triple) -> "Extraction":
        return cls(
            triple.subject.text,
            triple.relation.text,
            tuple(slot.text for slot in (triple.object, *triple.extra)),
            triple.confidence,
            attribution=triple.attribution.text if triple.attribution else None,
            condition=triple.condition.text if triple.condition else None,
        )

    @classmethod
    def of_candidate(cls, sentence: Sentence, candidate: Candidate) -> "Extraction":
        return cls(
            sentence.text(candidate.subject),
            f"{candidate.implied} {sentence.text(candidate.relation)}".strip(),
            tuple(map(sentence.text, candidate.arguments)),
            candidate.confidence,
            attribution=sentence.text(candidate.attribution) or None,
            condition=sentence.text(candidate.condition) or None,
        )


@dataclass(slots=True)
class Labelled:
    """A sentence and its tuples."""

    text: str
    extractions: list[Extraction] = field(default_factory=list)
    #: Whether the text is tokenised in Penn Treebank style.
    tokenised: bool = False
    #: WiRe57: the words that its tuples are written in.
    tokens: tuple[str, ...] = ()
    id: str | None = None
    style: str | None = None
    annotator: str | None = None


Corpus = list[Labelled]


def sentence_key(text: str) -> str:
    """Equal for two spellings of a sentence that differ only in tokenisation."""
    return "".join(straighten(unescape(text)).translate(_IGNORED).split())


def grouped(rows: Iterable[tuple[str, Extraction]]) -> Corpus:
    """Collects tuples under their tokenised sentences."""
    corpus: dict[str, Labelled] = {}
    for text, extraction in rows:
        corpus.setdefault(text, Labelled(text, tokenised=True)).extractions.append(extraction)
    return list(corpus.values())
