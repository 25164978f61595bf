"""Undoing Penn Treebank tokenisation, and mapping character offsets back to the gold's own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_BRACKET = re.compile("|".join(_BRACKETS))
_SPELLINGS = {**_BRACKETS, "``": '"', "''": '"', "`": "'"}
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?%)\]}]|''|'|n't|'(?:s|re|ve|ll|d|m)", re.IGNORECASE)
_NO_SPACE_AFTER = re.compile(r"[(\[{#£`]|``|[A-Z]{0,2}\$")


def unescape(text: str) -> str:
    return _BRACKET.sub(lambda match: _BRACKETS[match.group()], text)


@dataclass(slots=True)
class Surface:
    """A sentence as people write it, and where each of the gold's words lies in it."""

    text: str
    words: list[tuple[int, int, str]]

    def gold_words(self, offsets: Sequence[Sequence[int]]) -> list[str]:
        """The words at these character ranges, in the gold's own tokenisation and escapes."""
        found = []
        for start, end in offsets:
            for first, last, word in self.words:
                if first < end and last > start:
                    whole = start <= first and last <= end
                    found.append(word if whole else self.text[max(start, first) : min(end, last)])
        return found


def detokenise(tokenised: str) -> Surface:
    tokens = tokenised.split()
    text, words, glue, quoting = "", [], True, False
    for i, token in enumerate(tokens):
        spelling = _SPELLINGS.get(token) or unescape(token).replace("\\/", "/")
        hyphen = token == "-" and 0 < i < len(tokens) - 1 and (tokens[i - 1][-1] + tokens[i + 1][0]).isalnum()
        shape = _BRACKETS.get(token, token)
        if token == '"':
            shape, quoting = "''" if quoting else "``", not quoting
        if not (glue or hyphen or _NO_SPACE_BEFORE.fullmatch(shape)):
            text += " "
        words.append((len(text), len(text) + len(spelling), token))
        text += spelling
        glue = hyphen or bool(_NO_SPACE_AFTER.fullmatch(shape))
    return Surface(text, words)


def surface(text: str, *, tokenised: bool, tokens: Sequence[str] = ()) -> Surface:
    if tokenised:
        return detokenise(text)
    words, position = [], 0
    for token in tokens or text.split():
        spelling = token if token in text else _SPELLINGS.get(token, token)
        start = text.find(spelling, position)
        if start >= 0 and len(text[position:start].strip()) <= 2:
            position = start + len(spelling)
            words.append((start, position, token))
    return Surface(text, words)
