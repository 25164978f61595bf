"""What both components share: streaming, error handling, storing and scoring."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import raise_error

from spacy_oie.candidate import Candidate
from spacy_oie.errors import OIEError, check_choice
from spacy_oie.finishing import select
from spacy_oie.finishing.quotations import Speaker, speakers
from spacy_oie.storage import Record, register_extensions, store
from spacy_oie.text.reader import SentenceReader
from spacy_oie.text.sentence import Sentence

Prediction = list[tuple[Sentence, list[Candidate]]]


class Extractor(ABC):
    """A pipeline component that writes `Doc._.triples`."""

    styles: ClassVar[tuple[str, ...]]
    needs_parse: ClassVar[bool]
    #: `pipe` holds back documents until it has this many tokens.
    buffer_tokens: ClassVar[int]

    def __init__(self, nlp: Language, name: str, *, style: str, min_confidence: float | None, attribute: str) -> None:
        if nlp.lang != "en":
            raise OIEError(
                f"{name} reads English only, and this pipeline's language is {nlp.lang!r}. "
                "Use an English pipeline, such as spacy.load('en_core_web_sm')."
            )
        check_choice(f"{name} style", style, self.styles)
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise OIEError(f"min_confidence must be from 0 to 1, not {min_confidence}.")
        self.name = name
        self.style = style
        self.min_confidence = min_confidence
        self.reader = SentenceReader(nlp, self, needs_parse=self.needs_parse)
        self.error_handler: Callable[..., Any] = raise_error
        self.attribute = attribute
        self.register()

    def register(self) -> None:
        register_extensions(self.attribute)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.register()  # Unpickling skips `__init__`.

    @abstractmethod
    def propose(self, sentences: list[Sentence]) -> list[list[Candidate]]:
        """Each sentence's finished candidates, with their confidence."""

    @property
    @abstractmethod
    def default_threshold(self) -> float:
        """The lowest confidence kept when `min_confidence` is not set."""

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.predict([doc])[0])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        batch: list[Doc] = []
        tokens = 0
        for doc in stream:
            batch.append(doc)
            tokens += len(doc)
            if len(batch) >= batch_size or tokens >= self.buffer_tokens:
                yield from self._process(batch)
                batch, tokens = [], 0
        if batch:
            yield from self._process(batch)

    def _process(self, docs: list[Doc]) -> Iterator[Doc]:
        try:
            for doc, prediction in zip(docs, self.predict(docs), strict=True):
                self.set_annotations(doc, prediction)
        except Exception as error:
            if len(docs) == 1:
                self.error_handler(self.name, self, docs, error)
                return
        else:
            yield from docs
            return
        for doc in docs:  # One bad document must not take its batch with it.
            yield from self._process([doc])

    def predict(self, docs: list[Doc]) -> list[Prediction]:
        threshold = self.default_threshold if self.min_confidence is None else self.min_confidence
        read = self.reader.read(docs)
        proposed = iter(self.propose([sentence for sentences in read for sentence in sentences]))
        return [[(s, select(s, next(proposed), threshold)) for s in sentences] for sentences in read]

    def set_annotations(self, doc: Doc, prediction: Prediction) -> None:
        quoted = speakers([sentence for sentence, _ in prediction])
        entries = (
            (sentence.starts[0], sentence.ends[-1], [_record(sentence, c, quoted.get(n, ())) for c in candidates])
            for n, (sentence, candidates) in enumerate(prediction)
        )
        store(doc, self.name, entries)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
        from spacy_oie.scoring.examples import score_examples

        return score_examples(examples, self.name)

    def set_error_handler(self, error_handler: Callable[..., Any]) -> None:
        self.error_handler = error_handler

    def get_error_handler(self) -> Callable[..., Any]:
        return self.error_handler


def _record(sentence: Sentence, candidate: Candidate, quoted: Iterable[Speaker]) -> Record:
    record = Record(
        [sentence.pieces(slot) for slot in candidate.slots],
        candidate.implied,
        candidate.confidence,
        candidate.negated,
        candidate.modality,
        sentence.pieces(candidate.attribution),
        sentence.pieces(candidate.condition),
        candidate.rule,
    )
    for speaker in () if candidate.attribution else quoted:
        if sentence.starts[candidate.verb] in speaker.quotation:
            other, shift = speaker.sentence, speaker.sentence.starts[0] - sentence.starts[0]
            pieces = [(start + shift, end + shift) for start, end in other.pieces(speaker.positions)]
            return record._replace(attribution=pieces, speaker=other.text(speaker.positions))
    return record
