"""Divides a sentence into its independent statements, which bound the reach of a condition or a report."""

from bisect import bisect_right
from collections.abc import Collection, Sequence

from spacy_oie.finishing.lexicon import PAUSES, words

#: How many words away a cue may be. Without a bound, very long sentences would take quadratic time.
REACH = 120
_CONTRASTS = words("but while whereas although though yet however")


class Segments:
    def __init__(self, lower: Sequence[str]) -> None:
        self.walls, quoted = [-1], False
        for i, word in enumerate(lower[:-2]):
            quoted ^= word == '"'
            turns = word == ";" or (word == "," and lower[i + 1] in _CONTRASTS)
            continues = "that" in lower[i + 1 : i + 3] or lower[i + 1] in ("or", "(")
            if turns and not quoted and not continues:
                self.walls.append(i)
        self.walls.append(len(lower))

    def around(self, i: int) -> range:
        after = bisect_right(self.walls, i)
        return range(max(self.walls[after - 1] + 1, i - REACH), min(self.walls[after], i + REACH))


def next_pause(lower: Sequence[str], i: int, pauses: Collection[str] = PAUSES) -> int:
    limit = min(len(lower), i + REACH)
    return next((j for j in range(i, limit) if lower[j] in pauses), limit)
