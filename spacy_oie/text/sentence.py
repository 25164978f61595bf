"""A sentence as plain lists, which are much quicker to walk than spaCy's tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, field

_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def straighten(text: str) -> str:
    return text if text.isascii() else text.translate(_STRAIGHT_QUOTES)


@dataclass(slots=True)
class Sentence:
    """Words without white space or citation marks. `starts` and `ends` point into the user's document."""

    words: list[str]
    starts: list[int]
    ends: list[int]
    #: The words that follow something other than one space or none, such as a line break.
    breaks: frozenset[int] = frozenset()
    tags: list[str] = field(default_factory=list)
    deps: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    lower: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.lower = [straighten(word).lower() for word in self.words]

    def spaced(self, i: int) -> bool:
        """Whether white space comes before word `i`."""
        return i == 0 or self.starts[i] != self.ends[i - 1]

    def pieces(self, positions: Sequence[int]) -> list[list[int]]:
        """The character ranges of these words, from the start of the sentence."""
        starts, ends, base = self.starts, self.ends, self.starts[0]
        pieces: list[list[int]] = []
        previous = -2
        for i in positions:
            if i == previous + 1 and i not in self.breaks:
                pieces[-1][1] = ends[i] - base
            else:
                pieces.append([starts[i] - base, ends[i] - base])
            previous = i
        return pieces

    def text(self, positions: Sequence[int] | None = None) -> str:
        parts = []
        previous = -2
        for i in range(len(self.words)) if positions is None else positions:
            parts.append(" " + self.words[i] if i != previous + 1 or self.spaced(i) else self.words[i])
            previous = i
        return "".join(parts)[1:]
