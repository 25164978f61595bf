"""OIE16-C: a prediction matches a gold tuple when they share most of its words."""

from collections import Counter
from collections.abc import Sequence

from spacy_oie.data.corpus import Extraction
from spacy_oie.scoring.tally import Step, Tally


def _words(extraction: Extraction) -> Counter[str]:
    return Counter(" ".join(extraction.slots).split(" "))


def tally(gold: Sequence[Extraction], predicted: Sequence[Extraction]) -> Tally:
    unused = dict(enumerate(map(_words, predicted)))
    for words in map(_words, gold):
        for j, ours in unused.items():
            if sum([count * ours[word] for word, count in words.items()]) > words.total() / 2:
                del unused[j]
                break
    hits = [float(j not in unused) for j in range(len(predicted))]
    return Tally(len(gold), [Step(p.confidence, hit, 1, hit) for p, hit in zip(predicted, hits, strict=True)])
