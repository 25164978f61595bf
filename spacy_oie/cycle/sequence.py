"""How sentences and triples are written as the model's tokens.

The paper's format names each slot: `subject <is> … <and> relation <is> … <and> object <is> … <then> …`.
The compact one puts one marker before each slot, and leaves out what a triple shares with the one before.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from spacy_oie.candidate import IMPLIED, Candidate
from spacy_oie.text.alignment import Aligner
from spacy_oie.text.sentence import Sentence, straighten

END, PAD, UNKNOWN = "</s>", "<pad>", "<unk>"
PAPER_MARKERS = ("<is>", "<and>", "<then>")
#: A longer word, such as a URL, is shown to the model by its beginning. Slots still take it whole.
_MAX_WORD_TOKENS = 10

Pieces = list[list[str]]


class Written(NamedTuple):
    """A triple in the model's output: the tokens of its slots, and where it lies in that output."""

    slots: Pieces
    implied: str
    start: int
    end: int


class Format(ABC):
    #: The tokens that may be written though the source lacks them.
    free: tuple[str, ...]
    #: The tokens with a meaning of their own, which text must not be able to produce.
    reserved: tuple[str, ...]

    def __init__(self, tokenizer_json: str) -> None:
        self.tokenizer: Any = Tokenizer.from_str(tokenizer_json)
        self._special = {END, PAD, *self.reserved}
        self.tokenise = lru_cache(maxsize=50_000)(self._tokenise)

    def _tokenise(self, word: str, spaced: bool = True) -> list[str]:
        ids = self.tokenizer.encode(straighten(word[:200]), add_special_tokens=False).ids
        tokens = [UNKNOWN if t in self._special else t for t in map(self.tokenizer.id_to_token, ids)]
        if not spaced and tokens[:1] == ["▁"]:
            del tokens[0]
        return tokens[:_MAX_WORD_TOKENS] if "".join(tokens).strip("▁") else [UNKNOWN]

    def pieces(self, sentence: Sentence) -> Pieces:
        """The tokens of each word."""
        return [self.tokenise(word, sentence.spaced(i)) for i, word in enumerate(sentence.words)]

    @abstractmethod
    def source(self, tokens: Sequence[str], style: str) -> list[str]:
        """The model's input for a sentence's tokens."""

    @abstractmethod
    def target(self, pieces: Pieces, candidates: Sequence[Candidate]) -> list[str]: ...

    @abstractmethod
    def parse(self, tokens: Sequence[str]) -> Iterator[Written]: ...

    def read(self, pieces: Pieces, tokens: Sequence[str]) -> Iterator[tuple[Candidate, Written]]:
        """The triples of an output, aligned to the sentence. One with invented words is dropped."""
        aligner = Aligner([_key(word) for word in pieces])
        for written in self.parse(tokens):
            subject, relation, *arguments = map(_key, written.slots)
            found, implied = aligner.align([subject, relation, *arguments]), written.implied
            if found is None and not implied and (first := _key(written.slots[1][:1])) in IMPLIED:
                found, implied = aligner.align([subject, relation[len(first) :], *arguments]), first
            if found:
                yield Candidate(found[0], found[1], found[2:], implied), written


def _key(tokens: Sequence[str]) -> str:
    return "".join(tokens).replace("▁", "")


def _copy(pieces: Pieces, positions: Sequence[int]) -> list[str]:
    return [token for i in positions for token in pieces[i]]


class Compact(Format):
    # T5 already knows these tokens and English hardly uses them, so its embeddings can stay frozen.
    SUBJECT, RELATION, OBJECT, EXTRA = "▁»", "▁|", "▁•", "▁sowie"
    #: Opens a relation that goes on from the last relation and object written out: "founded Lumen" "in".
    LONGER = "▁«"
    IMPLIED = dict(zip(IMPLIED, ("▁ist", "▁sind", "▁wurde", "▁wurden", "▁hatte", "▁haben", "▁liegt"), strict=True))
    reserved = free = (SUBJECT, RELATION, OBJECT, EXTRA, LONGER, *IMPLIED.values())
    _MEANINGS = {token: word for word, token in IMPLIED.items()}

    def source(self, tokens: Sequence[str], style: str) -> list[str]:
        # Only sources of one length share a batch, since masked padding would change the arithmetic.
        # This padding is part of the input, and makes such batches large.
        source = [*self.tokenise(style), ":", *tokens, END]
        return source + [PAD] * (-len(source) % 8)

    def target(self, pieces: Pieces, candidates: Sequence[Candidate]) -> list[str]:
        tokens: list[str] = []
        subject: list[int] = []
        relation: list[Any] = []
        stem: list[Any] = []
        for c in sorted(
            candidates,
            key=lambda c: (c.subject, c.relation[:1] or c.arguments[0][:1], c.relation + c.arguments[0]),
        ):
            if c.subject != subject:
                tokens += [self.SUBJECT] * bool(tokens) + _copy(pieces, c.subject)
                subject, relation, stem = c.subject, [], []
            words = [c.implied, *c.relation]
            extends = 0 < len(stem) < len(words) and words[: len(stem)] == stem
            if words != relation and extends:
                tokens += [self.LONGER, *_copy(pieces, c.relation[len(stem) - 1 :])]
            elif words != relation:
                tokens += [
                    self.RELATION,
                    *([self.IMPLIED[c.implied]] if c.implied else []),
                    *_copy(pieces, c.relation),
                ]
            relation, stem = words, stem if extends else [*words, *c.arguments[0]]
            for i, argument in enumerate(c.arguments):
                tokens += [self.EXTRA if i else self.OBJECT, *_copy(pieces, argument)]
        return tokens

    def parse(self, tokens: Sequence[str]) -> Iterator[Written]:
        fields: list[tuple[str, list[str], int]] = [(self.SUBJECT, [], 0)]
        for i, token in enumerate(tokens):
            if token in self.free[:5]:
                fields.append((token, [], i))
            else:
                fields[-1][1].append(token)
        subject: list[str] = []
        relation: list[str] = []
        stem: list[str] = []
        arguments: Pieces = []
        start, extends = 0, False
        for marker, words, position in [*fields, (self.SUBJECT, [], len(tokens))]:
            if arguments and marker != self.EXTRA:
                implied = self._MEANINGS.get("".join(relation[:1]), "")
                yield Written([subject, relation[bool(implied) :], *arguments], implied, start, position)
                arguments, start = [], position
            if marker == self.SUBJECT:
                subject, relation, stem = words, [], []
            elif marker in (self.RELATION, self.LONGER):
                extends = marker == self.LONGER
                relation = stem + words if extends else words
            elif marker == self.OBJECT:
                arguments, stem = [words], stem if extends else relation + words
            elif arguments:
                arguments.append(words)


class Paper(Format):
    reserved = PAPER_MARKERS
    free = (*PAPER_MARKERS, "▁subject", "▁relation", "▁object", "▁in", *(f"▁{word}" for word in IMPLIED[:-1]))

    def source(self, tokens: Sequence[str], style: str) -> list[str]:
        return [*tokens, END]

    def target(self, pieces: Pieces, candidates: Sequence[Candidate]) -> list[str]:
        tokens = []
        for c in candidates:
            tokens += ["<then>", "▁subject", "<is>", *_copy(pieces, c.subject), "<and>", "▁relation", "<is>"]
            tokens += [*(f"▁{word}" for word in c.implied.split()), *_copy(pieces, c.relation)]
            tokens += ["<and>", "▁object", "<is>", *_copy(pieces, [i for slot in c.arguments for i in slot])]
        return tokens[1:]

    def parse(self, tokens: Sequence[str]) -> Iterator[Written]:
        slots: Pieces = []
        start, inside = 0, False
        for i, token in enumerate([*tokens, "<then>"]):
            if token == "<then>":
                if len(slots) == 3:
                    yield Written(slots, "", start, i)
                slots, start = [], i
            if token in PAPER_MARKERS:
                inside = token == "<is>"
                slots += [[]] if inside else []
            elif inside:
                slots[-1].append(token)


FORMATS: dict[str, type[Compact] | type[Paper]] = {"compact": Compact, "paper": Paper}
