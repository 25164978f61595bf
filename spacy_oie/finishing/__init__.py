"""The last steps of both components, which keep a triple true to its sentence. They need no parse."""

from collections.abc import Sequence

from spacy_oie.candidate import Candidate
from spacy_oie.finishing import coordination, polarity
from spacy_oie.finishing.attribution import Attributions
from spacy_oie.finishing.coherence import is_coherent
from spacy_oie.finishing.conditions import Conditions
from spacy_oie.finishing.mood import unasserted
from spacy_oie.finishing.phrases import keep_comparison
from spacy_oie.finishing.tidy import tidy, tidy_slot
from spacy_oie.text.sentence import Sentence

#: A longer relation has swallowed an object that another triple gives, and is no use as an edge of a graph.
MAX_RELATION_WORDS = 10


def finish(sentence: Sentence, candidates: list[Candidate], style: str) -> list[Candidate]:
    """Repairs the candidates in place, and leaves out those that cannot be repaired."""
    if not candidates:
        return []
    vocabulary = set(sentence.lower)
    silent = unasserted(sentence)
    candidates = [c for c in candidates if tidy(sentence, c) and is_coherent(sentence, c) and c.verb not in silent]
    candidates = coordination.rejoin(sentence, candidates)
    conditions, attributions = Conditions(sentence.lower, vocabulary), Attributions(sentence, candidates)
    finished = []
    for candidate in candidates:
        if style == "facts" and len(candidate.arguments) > 1:
            candidate.arguments = [[i for argument in candidate.arguments for i in argument]]
        if style == "facts" and len(candidate.relation) > MAX_RELATION_WORDS:
            continue
        if conditions.is_marker(candidate.relation):
            continue
        if "than" in vocabulary:
            keep_comparison(sentence, candidate)
        candidate.condition = _qualifier(sentence, conditions.of(candidate))
        candidate.attribution = _qualifier(sentence, attributions.of(candidate))
        if (
            coordination.keeps_pairs(sentence, candidate)
            and polarity.restore(sentence, vocabulary, candidate, style)
            and coordination.keep_alternatives(sentence, candidate)
        ):
            finished.append(candidate)
    return finished


def _qualifier(sentence: Sentence, positions: Sequence[int]) -> list[int]:
    return tidy_slot(sentence, sorted(set(positions)), set()) if positions else []


def select(sentence: Sentence, candidates: list[Candidate], threshold: float) -> list[Candidate]:
    """The candidates that reach the threshold, in text order.

    Of those with the same words, one stays: the one whose object is a name, or else the surest.
    """
    best: dict[object, Candidate] = {}
    words, lower = sentence.words, sentence.lower

    def merit(candidate: Candidate) -> tuple[bool, float]:
        named = [words[i] for i in candidate.arguments[0] if lower[i] != "the"]
        return bool(named) and not (named[0].islower() or named[-1].islower()), candidate.confidence

    for candidate in candidates:
        if candidate.confidence >= threshold:
            said = [lower[i] for slot in candidate.slots[1:] for i in slot] + candidate.implied.split()
            key = (tuple([lower[i] for i in candidate.subject]), frozenset(said), tuple(candidate.condition))
            if key not in best or merit(candidate) > merit(best[key]):
                best[key] = candidate
    return sorted(best.values(), key=lambda c: (c.subject[0], c.arguments[0][0], c.relation))
