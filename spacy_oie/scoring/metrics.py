"""The metrics by name, and scoring a whole corpus."""

from collections.abc import Callable, Sequence
from functools import partial

from spacy_oie.data.corpus import Corpus, Extraction, sentence_key
from spacy_oie.data.prepare import with_objects
from spacy_oie.errors import check_choice
from spacy_oie.scoring import benchie, carb, oie16, wire57
from spacy_oie.scoring.aggregate import Scores, aggregate
from spacy_oie.scoring.tally import Tally

METRICS: dict[str, Callable[[Sequence[Extraction], Sequence[Extraction]], Tally]] = {
    "carb": carb.tally,
    "carb-1-1": partial(carb.tally, one_to_one=True),
    "oie16-c": oie16.tally,
    "wire57-c": wire57.tally_binarised,
    "wire57": wire57.tally,
    "wire57-exact": wire57.tally_exact,
    "lsoie": wire57.tally,
    "lsoie-binary": wire57.tally_binary,
    "benchie": benchie.tally,
}

Pair = tuple[str, list[Extraction], list[Extraction]]


def pair_up(gold: Corpus, predictions: Corpus) -> list[Pair]:
    """Each gold sentence with its tuples and predictions. Predictions without a text are matched by their id."""
    pairs: dict[str, Pair] = {}
    by_id = {}
    for item in gold:
        pair = by_id[item.id] = pairs.setdefault(sentence_key(item.text), (item.text, [], []))
        pair[1].extend(item.extractions)
    for item in predictions:
        if found := pairs.get(sentence_key(item.text)) if item.text else by_id.get(item.id):
            found[2].extend(item.extractions)
    return list(pairs.values())


def score(gold: Corpus, predictions: Corpus, metric: str = "carb", *, resamples: int = 1000) -> Scores:
    check_choice("metric", metric, METRICS)
    pairs = pair_up(with_objects(gold) if metric.startswith("lsoie") else gold, predictions)
    return aggregate([METRICS[metric](*pair[1:]) for pair in pairs], resamples=resamples)
