"""Splits a clause at the lists in its arguments, where each part is true alone."""

from itertools import product
from math import prod

from spacy_oie.finishing.coordination import is_joint, is_singular
from spacy_oie.finishing.lexicon import NEGATIVE_QUANTIFIERS, words
from spacy_oie.hypergraph.edge import Edge, join, replaced
from spacy_oie.hypergraph.vocabulary import FIXED_PAIRS
from spacy_oie.text.sentence import Sentence

#: A clause is split into at most this many, or into the members of its longest list.
MAX_PARTS = 24
_SHARED = words("the some many most several alleged suspected former possible potential fake false")


def split_lists(sentence: Sentence, clause: Edge) -> list[Edge]:
    lower = sentence.lower
    said = [lower[i] for i in clause.words]
    if ("and" not in said and "well" not in said) or is_joint(said, subject=False) or "respectively" in lower:
        return [clause]
    options = [[clause.parts[0]]]
    for role, edge in clause.arguments():
        whole = role == "r" or (role in "sp" and _acts_as_one(sentence, clause, edge))
        options.append([edge] if whole else _parts(sentence, edge))
    while prod(map(len, options)) > max(MAX_PARTS, *map(len, options)):
        shortest = min((i for i, parts in enumerate(options) if len(parts) > 1), key=lambda i: len(options[i]))
        options[shortest] = [clause.parts[shortest]]
    return [join(parts, clause.roles) for parts in product(*options)]


def _acts_as_one(sentence: Sentence, clause: Edge, subject: Edge) -> bool:
    own, verb = set(subject.words), clause.parts[0].words
    if verb and is_singular(sentence.lower[verb[0]]):
        return True
    if is_joint([sentence.lower[i] for i in clause.words if i not in own], subject=True):
        return True
    # "A and B are members" and "A and B won 5 medals" say nothing exact about A.
    return any(
        (role == "c" and sentence.tags[edge.head] in ("NNS", "NNPS"))
        or (role == "o" and any(sentence.tags[i] == "CD" for i in edge.words[:3]))
        for role, edge in clause.arguments()
    )


def _parts(sentence: Sentence, edge: Edge) -> list[Edge]:
    if not edge.parts or edge.type[0] == "R":
        return [edge]
    connector, kind = edge.parts[0], edge.kind
    if kind == "J":
        members = edge.parts[1:]
        first = sentence.lower[members[0].words[0]] if members[0].words else ""
        if connector.root not in ("and", "as") or first in NEGATIVE_QUANTIFIERS or _is_one_thing(sentence, edge):
            return [edge]
        members = [members[0], *(_sharing(sentence, members[0], member) for member in members[1:])]
        return [part for member in members for part in _parts(sentence, member)]
    if kind[0] == "T":
        return [replaced(edge, 1, part) for part in _parts(sentence, edge.parts[1])]
    if kind in ("Bo", "Br", "Bl") and edge.roles == "ma":
        main, other = _parts(sentence, edge.parts[1]), _parts(sentence, edge.parts[2])
        named = sentence.tags[edge.head].startswith("NNP") and kind == "Bo"
        if len(main) > 1 or named:
            return [replaced(edge, 1, part) for part in main]
        return [replaced(edge, 2, part) for part in other]
    return [edge]


def _sharing(sentence: Sentence, first: Edge, member: Edge) -> Edge:
    """Gives a bare noun the owner or the hedge of the first: "Ada's maps and books", "alleged fraud and theft"."""
    tags = sentence.tags
    if (
        member.type[0] != "C"
        or tags[member.head] not in ("NN", "NNS")
        or tags[member.words[0]] in ("DT", "PRP$", "CD", "NNP")
    ):
        return member
    if first.kind == "Bp":
        return replaced(first, 2, member)
    if first.kind == "M" and (tags[first.parts[0].head] == "PRP$" or first.parts[0].root in _SHARED):
        return replaced(first, 1, _sharing(sentence, first.parts[1], member))
    return member


def _is_one_thing(sentence: Sentence, edge: Edge) -> bool:
    """A name, a title in quotation marks, or a list whose members share a noun or a number."""
    lower, tags = sentence.lower, sentence.tags
    first, last = edge.parts[1], edge.parts[-1]
    if (first.root, last.root) in FIXED_PAIRS:
        return True
    if first.type == "Ca" and last.type != "Ca":
        return True
    start, end = edge.words[0], edge.words[-1]
    if start and lower[start - 1] == '"' and '"' not in lower[start : end + 1]:
        return True
    return tags[first.words[0]] == "CD" and len(first.words) > 1 and len(last.words) == 1 and tags[last.head] == "NNS"
