"""A development corpus, read once, against which candidates are scored and calibrated many times."""

from collections.abc import Mapping, Sequence

from spacy_oie import confidence
from spacy_oie.candidate import Candidate
from spacy_oie.data.corpus import Corpus, Extraction
from spacy_oie.data.prepare import surface_of
from spacy_oie.finishing import select
from spacy_oie.scoring import carb, wire57
from spacy_oie.scoring.aggregate import Scores, aggregate
from spacy_oie.scoring.metrics import METRICS
from spacy_oie.scoring.tally import Tally
from spacy_oie.text.sentence import Sentence

Proposals = Sequence[list[Candidate]] | Mapping[int, list[Candidate]]


class Development:
    """`sentences` holds each item's sentences; proposals come as one list for each of `flat`."""

    def __init__(self, corpus: Corpus, sentences: list[list[Sentence]], metric: str) -> None:
        self.corpus, self.metric = corpus, metric
        self.surfaces = [surface_of(item) for item in corpus]
        self.flat = [sentence for group in sentences for sentence in group]
        numbers = iter(range(len(self.flat)))
        #: For each item, the numbers of its sentences in `flat`.
        self.groups = [[next(numbers) for _ in group] for group in sentences]
        self._words: dict[tuple[int, tuple[int, ...]], str] = {}

    def extraction(self, item: int, number: int, candidate: Candidate) -> Extraction:
        sentence, slots = self.flat[number], []
        for slot in candidate.slots:
            key = (number, tuple(slot))
            if key not in self._words:
                base = sentence.starts[0]
                offsets = [(base + start, base + end) for start, end in sentence.pieces(slot)]
                self._words[key] = " ".join(self.surfaces[item].gold_words(offsets))
            slots.append(self._words[key])
        relation = f"{candidate.implied} {slots[1]}".strip()
        return Extraction(slots[0], relation, tuple(slots[2:]), candidate.confidence)

    def kept(self, item: int, proposals: Proposals, threshold: float) -> list[tuple[Candidate, Extraction]]:
        return [
            (candidate, self.extraction(item, number, candidate))
            for number in self.groups[item]
            for candidate in select(self.flat[number], proposals[number], threshold)
        ]

    def tally(self, item: int, proposals: Proposals, threshold: float = 0.0) -> Tally:
        predicted = [extraction for _, extraction in self.kept(item, proposals, threshold)]
        return METRICS[self.metric](self.corpus[item].extractions, predicted)

    def score(self, proposals: Proposals, threshold: float = 0.0) -> Scores:
        return aggregate([self.tally(i, proposals, threshold) for i in range(len(self.corpus))], resamples=0)

    def precisions(self, item: int, predicted: list[Extraction]) -> list[float]:
        measure = wire57.precisions if self.metric in ("wire57", "lsoie") else carb.agreements
        return measure(self.corpus[item].extractions, predicted)

    def outcomes(self, proposals: Proposals) -> list[tuple[Candidate, float]]:
        """Each candidate that would be kept, with its precision against the gold."""
        outcomes: list[tuple[Candidate, float]] = []
        for i in range(len(self.corpus)):
            kept = self.kept(i, proposals, 0.0)
            outcomes += zip([c for c, _ in kept], self.precisions(i, [e for _, e in kept]), strict=True)
        return outcomes


def calibrate(sets: Sequence[tuple[Development, Proposals]]) -> tuple[dict[str, float], float]:
    """Confidence weights fitted on the first set, and a default threshold chosen on all of them.

    The threshold is the highest, up to 0.4, whose mean F1 is within 0.2 points of the best.
    """
    outcomes = sets[0][0].outcomes(sets[0][1])
    weights = confidence.fit([c.features for c, _ in outcomes], [precision for _, precision in outcomes])
    for dev, proposals in sets:
        for number in range(len(dev.flat)):
            for candidate in proposals[number]:
                candidate.confidence = confidence.confidence(weights, candidate.features)
    f1 = {
        threshold: sum(dev.score(proposals, threshold).f1_unfiltered for dev, proposals in sets) / len(sets)
        for threshold in (step / 20 for step in range(9))
    }
    return weights, max(threshold for threshold in f1 if f1[threshold] >= max(f1.values()) - 0.002)
