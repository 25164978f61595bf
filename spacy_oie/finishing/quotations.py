"""Finds who speaks in a quotation that runs over several sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_oie.finishing.attribution import Attributions
from spacy_oie.text.sentence import Sentence

#: A mark that is not closed within this many sentences opened no quotation.
_MAX_SENTENCES = 15


class Speaker(NamedTuple):
    """The reporting clause of a quotation, and the quotation's own characters."""

    sentence: Sentence
    positions: Sequence[int]
    quotation: range


def speakers(sentences: Sequence[Sentence]) -> dict[int, list[Speaker]]:
    """For each sentence in such a quotation, by its number."""
    found: dict[int, list[Speaker]] = {}
    for (first, opening), (last, closing) in _quotations(sentences):
        quotation = range(sentences[first].starts[opening], sentences[last].starts[closing])
        before, after = Attributions(sentences[first], ()), Attributions(sentences[last], ())
        clauses: list[tuple[Attributions, Sequence[int] | None]] = []
        clauses += [(before, before.reporter(cue)) for cue in reversed(before.cues) if 0 < opening - cue <= 5]
        clauses += [(before, before.aside(cue)) for cue in before.cues if cue < opening]
        clauses += [(after, after.aside(cue)) for cue in after.cues if 0 < cue - closing <= 9]
        for source, positions in clauses:
            if positions:
                for number in range(first, last + 1):
                    found.setdefault(number, []).append(Speaker(source.sentence, positions, quotation))
                break
    return found


def _quotations(sentences: Sequence[Sentence]) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """The sentence and the word of each opening mark and its closing mark, where the sentences differ."""
    opened = None
    for number, sentence in enumerate(sentences):
        for i in [i for i, word in enumerate(sentence.lower) if word == '"'] if '"' in sentence.lower else ():
            touches_previous = sentence.starts[i] == (sentence.ends[i - 1] if i else sentences[number - 1].ends[-1])
            if not touches_previous:
                opened = (number, i)
            elif opened:
                if 0 < number - opened[0] < _MAX_SENTENCES:
                    yield opened, (number, i)
                opened = None
