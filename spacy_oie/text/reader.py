"""Reads a `Doc` as clean sentences.

A parser is misled by a line break or a citation mark inside a sentence, and by capitals. Such a passage
is cleaned and goes through the pipeline's own tagger and parser once more. The user's `Doc` is unchanged.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from spacy.attrs import DEP, HEAD, IDX, ORTH, SENT_START, TAG
from spacy.lang.en import English
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from spacy_oie.errors import OIEError
from spacy_oie.text.layout import Passage, is_plain, passages
from spacy_oie.text.sentence import Sentence

MAX_SENTENCE_TOKENS = 10_000

_ACCENTS = re.compile("[\u0300-\u036f]*")
_ENCODERS = {"tok2vec", "transformer", "curated_transformer"}
_SEGMENTERS = {"parser", "beam_parser", "senter", "sentencizer"}


class Tokens:
    """A `Doc`'s tokens as lists."""

    def __init__(self, doc: Doc | Span, with_parse: bool) -> None:
        columns = doc.to_array([ORTH, IDX, SENT_START, TAG, DEP, HEAD]).reshape(-1, 6).T  # type: ignore[union-attr]
        strings = doc.vocab.strings
        self.words: list[str] = [strings[key] for key in columns[0].tolist()]
        self.starts: list[int] = columns[1].tolist()
        self.opens: list[int] = (columns[2] == 1).nonzero()[0].tolist()
        self.with_parse = with_parse
        if with_parse:
            tags, deps = columns[3].tolist(), columns[4].tolist()
            labels = {key: strings[key] for key in {*tags, *deps}}
            self.tags = [labels[key] for key in tags]
            self.deps = [labels[key] for key in deps]
            self.heads: list[int] = columns[5].astype("int64").tolist()

    def groups(self, kept: Sequence[int]) -> Iterator[Sequence[int]]:
        """The kept tokens, sentence by sentence."""
        if kept:
            inner = self.opens[bisect_left(self.opens, kept[0] + 1) : bisect_left(self.opens, kept[-1] + 1)]
            cuts = [0, *(bisect_left(kept, i) for i in inner), len(kept)]
            yield from (kept[a:b] for a, b in pairwise(cuts) if b > a)

    def sentence(self, group: Sequence[int], text: str, offsets: list[int] | None = None) -> Sentence:
        """`offsets` maps these tokens' characters to `text`, when they come from a cleaned copy of it."""
        if len(group) > MAX_SENTENCE_TOKENS:
            raise OIEError(
                f"A sentence has {len(group):,} tokens, and the limit is {MAX_SENTENCE_TOKENS:,}. "
                "If this is a table or a list, put blank lines between its rows."
            )
        words = [self.words[i] for i in group]
        starts = [self.starts[i] for i in group]
        ends = [start + len(word) for start, word in zip(starts, words, strict=True)]
        if offsets is not None:
            starts, ends = [offsets[i] for i in starts], [_ACCENTS.match(text, offsets[i - 1] + 1).end() for i in ends]  # type: ignore[union-attr]
        sentence = Sentence(words, starts, ends)
        if text:
            gaps = (text[end:start] for end, start in zip(ends, starts[1:], strict=False))
            sentence.breaks = frozenset(i for i, gap in enumerate(gaps, 1) if gap not in ("", " "))
        if self.with_parse:
            place = {token: i for i, token in enumerate(group)}
            sentence.tags = [self.tags[i] for i in group]
            sentence.deps = [self.deps[i] for i in group]
            sentence.heads = [place.get(token + self.heads[token], i) for i, token in enumerate(group)]
        return sentence


class SentenceReader:
    def __init__(self, nlp: Language, component: Any, *, needs_parse: bool) -> None:
        self.nlp = nlp
        self.component = component
        self.needs_parse = needs_parse

    def read(self, docs: Sequence[Doc]) -> list[list[Sentence]]:
        upstream = self._upstream()
        results: list[list[list[Sentence]]] = []
        again: list[tuple[Passage, str, list[Sentence]]] = []
        for doc in docs:
            self._check(doc)
            tokens, text = Tokens(doc, self.needs_parse), doc.text
            merged = " " in "".join(tokens.words).replace(" ", "", tokens.words.count(" "))
            if is_plain(text) and not merged:
                results.append([[tokens.sentence(g, "") for g in tokens.groups(range(len(doc)))]])
                continue
            results.append([])
            for passage in passages(text):
                groups, usable = _own_tokens(tokens, passage)
                results[-1].append([])
                if usable or not upstream:
                    results[-1][-1] += [tokens.sentence(group, text) for group in groups]
                else:
                    again.append((passage, text, results[-1][-1]))
        copies: Any = (self.nlp.make_doc(passage.text) for passage, _, _ in again)
        for pipe in upstream if again else ():
            copies = pipe.pipe(copies, batch_size=64)
        for (passage, text, sentences), copy in zip(again, copies, strict=True):
            tokens = Tokens(copy, self.needs_parse)
            sentences += [tokens.sentence(g, text, passage.offsets) for g in tokens.groups(range(len(copy)))]
        return [[sentence for part in parts for sentence in part] for parts in results]

    def _upstream(self) -> list[Any]:
        """The earlier components that parse or find sentences; none if the `Doc` was parsed elsewhere."""
        found = []
        for name, pipe in self.nlp.pipeline:
            if pipe is self.component:
                break
            factory = self.nlp.get_pipe_meta(name).factory
            if factory in _ENCODERS or factory in _SEGMENTERS or factory == "tagger":
                found.append((factory, pipe))
        factories = {factory for factory, _ in found}
        enough = {"tagger", "parser"} <= factories if self.needs_parse else factories & _SEGMENTERS
        return [pipe for _, pipe in found] if enough else []

    def _check(self, doc: Doc) -> None:
        name = getattr(self.component, "name", "spacy-oie")
        if self.needs_parse and not (doc.has_annotation("DEP") and doc.has_annotation("TAG")):
            raise OIEError(
                f"{name} needs a tagger and a parser before it. "
                "Add it to a pipeline that has them, such as spacy.load('en_core_web_sm')."
            )
        if not doc.has_annotation("SENT_START"):
            raise OIEError(f"{name} needs sentence boundaries. Put nlp.add_pipe('sentencizer') before it.")


def _own_tokens(tokens: Tokens, passage: Passage) -> tuple[list[Sequence[int]], bool]:
    """The document's own sentences in the passage, and whether the layout cannot have misled their parse."""
    words, starts = tokens.words, tokens.starts
    first, last = bisect_left(starts, passage.offsets[0]), bisect_left(starts, passage.offsets[-1] + 1)
    prose = set(passage.offsets)
    kept = [i for i in range(first, last) if starts[i] in prose and not words[i].isspace()]
    groups = list(tokens.groups(kept))
    if not groups or passage.respelt or "".join([words[i] for i in kept]) != passage.text.replace(" ", ""):
        return groups, False
    if any(group[-1] - group[0] >= len(group) for group in groups):
        return groups, False
    if any(after[0] > before[-1] + 1 and words[before[-1]][-1] not in '.!?"”' for before, after in pairwise(groups)):
        return groups, False
    # Only white space may share a sentence with the passage's first and last words.
    opens = tokens.opens
    opening, closing = bisect_left(opens, kept[0] + 1) - 1, bisect_left(opens, kept[-1] + 1)
    outside = words[opens[opening] if opening >= 0 else 0 : kept[0]]
    outside += words[kept[-1] + 1 : opens[closing] if closing < len(opens) else len(words)]
    return groups, all(word.isspace() for word in outside)


def read_texts(nlp: Language, texts: Iterable[str], *, needs_parse: bool) -> list[list[Sentence]]:
    """Each text's sentences, as a component at the end of `nlp` would read them."""
    reader = SentenceReader(nlp, None, needs_parse=needs_parse)
    return [found for docs in minibatch(nlp.pipe(texts, batch_size=256), 256) for found in reader.read(docs)]


def split_sentences(texts: Iterable[str]) -> list[str]:
    """The texts' sentences, each as one clean line."""
    return [sentence.text() for found in read_texts(sentencizer(), texts, needs_parse=False) for sentence in found]


def whole_sentence(text: str) -> Sentence:
    """The text as one unparsed sentence, for aligning its labels."""
    tokens = Tokens(sentencizer().make_doc(text), with_parse=False)
    return tokens.sentence([i for i, word in enumerate(tokens.words) if not word.isspace()], text)


def sentence_pipeline() -> Language:
    """All that `cycle_oie` needs before it."""
    nlp = English()
    nlp.add_pipe("sentencizer")
    return nlp


sentencizer = cache(sentence_pipeline)
