"""Confidence: a logistic function of a few named features, fitted on development data."""

import math
from collections.abc import Mapping, Sequence

from spacy_oie.candidate import Candidate
from spacy_oie.finishing.lexicon import BE, MODALS, PREPOSITIONS, PRONOUNS
from spacy_oie.text.sentence import Sentence

Weights = Mapping[str, float]


def add_features(sentence: Sentence, candidate: Candidate) -> None:
    """Adds the features that need no parse."""
    lower, subject, relation, first = (
        sentence.lower,
        candidate.subject,
        candidate.relation,
        candidate.arguments[0],
    )
    verb = candidate.verb
    features = candidate.features
    features["bias"] = 1.0
    features["log subject words"] = math.log(len(subject))
    features["log relation words"] = math.log(len(relation) + 1)
    features["log object words"] = math.log(sum(map(len, candidate.arguments)))
    features["log sentence words"] = math.log(len(lower))
    features["log words from subject to relation"] = math.log(abs(verb - subject[-1]) or 1)
    pronoun = len(subject) == 1 and lower[subject[0]] in PRONOUNS
    flags = (
        ("further arguments", len(candidate.arguments) > 1),
        ("subject is a pronoun", pronoun),
        ("subject is a pronoun for something in the sentence", pronoun and subject[0] > 3),
        ("subject is capitalised", sentence.words[subject[-1]][0].isupper()),
        ("subject opens the sentence", subject[0] == 0),
        ("subject follows the relation", subject[0] > verb),
        ("object is a pronoun", len(first) == 1 and lower[first[0]] in PRONOUNS),
        ("object is capitalised or a number", not sentence.words[first[-1]][0].islower()),
        ("object precedes the relation", first[0] < verb),
        ("object ends at a pause", first[-1] + 1 == len(lower) or lower[first[-1] + 1] in ",.;"),
        ("object has a comma", any(lower[i] == "," for i in first)),
        ("relation ends in a preposition", bool(relation) and lower[relation[-1]] in PREPOSITIONS),
        ("relation has a gap", bool(relation) and relation[-1] - relation[0] + 1 != len(relation)),
        ("relation has an implied word", bool(candidate.implied)),
        ("verb is be", bool(relation) and all(lower[i] in BE or lower[i] in MODALS for i in relation)),
        ("verb is have", bool(relation) and lower[relation[-1]] in ("has", "have", "had")),
        ("attributed", bool(candidate.attribution)),
        ("conditional", bool(candidate.condition)),
    )
    for name, holds in flags:
        if holds:
            features[name] = 1.0


def confidence(weights: Weights, features: Mapping[str, float]) -> float:
    total = sum([weights.get(name, 0.0) * value for name, value in features.items()])
    return round(0.5 + 0.5 * math.tanh(total / 2), 3)


def fit(features: Sequence[Mapping[str, float]], precisions: Sequence[float]) -> dict[str, float]:
    """The weights under which a triple's confidence predicts its agreement with the gold, from 0 to 1."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    if not features:
        return {}
    vectorizer = DictVectorizer(sparse=False)
    rows = vectorizer.fit_transform([*features, *features])
    # A precision of p counts as a hit with weight p and a miss with weight 1 - p.
    model = LogisticRegression(C=0.5, fit_intercept=False, max_iter=1000).fit(
        rows, [1] * len(features) + [0] * len(features), [*precisions, *(1 - p for p in precisions)]
    )
    return {n: round(float(w), 3) for n, w in zip(vectorizer.feature_names_, model.coef_[0], strict=True)}
