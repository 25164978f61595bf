"""What decomposition needs to know about verbs, and how it joins and strips them."""

from collections.abc import Iterator

from spacy_oie.finishing.lexicon import BE, NEGATIVE_QUANTIFIERS, NEGATIVE_VERBS, verbs
from spacy_oie.hypergraph.build import ATTACHED
from spacy_oie.hypergraph.decomposition.context import Arguments
from spacy_oie.hypergraph.edge import Edge, atom, join, replaced
from spacy_oie.text.sentence import Sentence

_FINITE = ("VBD", "VBZ", "VBP", "MD")
_UNCHANGING = (
    "put",
    "set",
    "cut",
    "hit",
    "let",
    "read",
    "beat",
    "cost",
    "shut",
    "split",
    "spread",
    "quit",
    "cast",
)
_INTRANSITIVE = verbs(
    "arrive come/came go/went die live laugh smile cry sleep/slept sit/sat stand/stood fall/fell rise/rose "
    "retire resign return stay wait walk run/ran leave/left wake/woke agree work travel turn stop/stopped"
)


def modifiers(predicate: Edge) -> Iterator[Edge]:
    while predicate.parts:
        yield predicate.parts[0]
        predicate = predicate.parts[1]


def _predicate(edge: Edge) -> Edge | None:
    """The first verb of a clause, behind any trigger or conjunction."""
    while edge.kind[:1] in ("T", "J"):
        edge = edge.parts[1]
    return edge.parts[0] if edge.kind == "P" else None


def _tags(sentence: Sentence, edge: Edge) -> list[str]:
    predicate = _predicate(edge)
    return [sentence.tags[i] for i in predicate.words] if predicate else []


def is_finite(sentence: Sentence, edge: Edge) -> bool:
    return any(tag in _FINITE for tag in _tags(sentence, edge))


def is_past(sentence: Sentence, edge: Edge) -> bool:
    return "VBD" in _tags(sentence, edge)


def is_infinitive(sentence: Sentence, edge: Edge) -> bool:
    return "TO" in _tags(sentence, edge)[:2]


def is_complete(edge: Edge) -> bool:
    """Whether the clause has its own subject."""
    return edge.type[0] == "R" and (edge.kind != "P" or "s" in edge.roles or "p" in edge.roles)


def is_intransitive(predicate: Edge) -> bool:
    return predicate.root in _INTRANSITIVE


def is_stranded(predicate: Edge) -> bool:
    return any(modifier.type == "Ms" for modifier in modifiers(predicate))


def lacks_auxiliary(predicate: Edge) -> bool:
    return not any(
        modifier.type in ("Mv", "Mm", "Mi", "Mc") and modifier.root not in ("allegedly", "reportedly")
        for modifier in modifiers(predicate)
    )


def is_passive(sentence: Sentence, predicate: Edge) -> bool:
    """For a verb with no subject of its own to tell by."""
    if sentence.tags[predicate.head] != "VBN":
        return False
    return lacks_auxiliary(predicate) or any(modifier.root in BE for modifier in modifiers(predicate))


def is_negative(sentence: Sentence, predicate: Edge, arguments: Arguments) -> bool:
    lower = sentence.lower
    for modifier in modifiers(predicate):
        if modifier.type == "Mn" and modifier.root != "or" and lower[modifier.head + 1 : modifier.head + 2] != ["only"]:
            return True
        if modifier.type == "Mc" and any(
            lower[i] in NEGATIVE_VERBS or lower[i] in ("not", "n't", "never") for i in modifier.words
        ):
            return True
    return any(edge.words and lower[edge.words[0]] in NEGATIVE_QUANTIFIERS for _, edge in arguments)


def form_of_be(sentence: Sentence, subject: Edge, past: bool) -> str:
    plural = sentence.tags[subject.head] in ("NNS", "NNPS") or subject.root in ("they", "we", "you")
    return (("is", "are"), ("was", "were"))[past][plural]


def is_doubtful_conjunct(sentence: Sentence, lender: Edge, predicate: Edge, link: Edge) -> bool:
    """A verb that may or may not be negated too ("was not hurt and returned"), or cannot have the same subject."""
    own, theirs = sentence.tags[predicate.head], sentence.tags[lender.head]
    if not lacks_auxiliary(predicate):
        return False
    if own in ("VB", "VBP") and theirs in ("VBZ", "VBD") and predicate.root not in _UNCHANGING:
        return True
    return link.root == "and" and own == theirs == "VBN" and any(m.type == "Mn" for m in modifiers(lender))


def inherit(sentence: Sentence, lender: Edge, predicate: Edge, link: Edge) -> tuple[Edge, bool]:
    """Gives a conjoined verb the auxiliaries that it lacks, and says whether that makes it passive."""
    tags = sentence.tags
    own, theirs = tags[predicate.head], tags[lender.head]
    own_auxiliaries = [m for m in modifiers(predicate) if m.type in ("Mv", "Mm", "Mi")]
    if own_auxiliaries:
        if tags[own_auxiliaries[-1].head] != "VB" and own_auxiliaries[0].root not in ("be", "been"):
            return predicate, False
    elif (
        (
            own != theirs
            and (own, theirs) not in (("VBP", "VB"), ("VB", "VBN"))
            and not (own == "VBD" and theirs == "VBN" and predicate.head - lender.head <= 2)
        )
        or own in ("VBD", "VBZ")
        and own == theirs
        and link.root not in ("or", "nor")
    ):
        return predicate, False
    passive = False
    for modifier in modifiers(lender):
        negation = modifier.type == "Mn" and link.root != "but" and modifier.head < lender.head
        is_be = modifier.root in BE and modifier.type == "Mv"
        if is_be and (own_auxiliaries or own in ("VB", "VBP")):
            continue
        if negation or modifier.type in ("Mv", "Mm", "Mi", "Mc"):
            predicate = join((modifier, predicate))
            passive = passive or (is_be and own in ("VBN", "VBD"))
    return predicate, passive


def chain(sentence: Sentence, predicate: Edge, arguments: Arguments) -> list[tuple[Edge, Arguments]]:
    """Makes one predicate of "failed to publish", so that the second verb is never asserted alone."""
    position = next((i for i, (role, _) in enumerate(arguments) if role == "r"), None)
    if position is None or any(role in "oci" and edge.head > predicate.head for role, edge in arguments):
        return []
    inner = arguments[position][1]
    if inner.kind == "J" and inner.parts[0].root != "and":
        return []
    members = inner.parts[1:] if inner.kind == "J" else [inner]
    if any(m.kind != "P" or is_complete(m) or is_finite(sentence, m) or m.head < predicate.head for m in members):
        return []
    if len(members[0].parts) == 1 or any(
        predicate.head < e.head < inner.words[0] for role, e in arguments if role != "r"
    ):
        return []
    rest = arguments[:position] + arguments[position + 1 :]
    to = [i for m in modifiers(members[0].parts[0]) if m.type == "Mi" for i in m.words]
    chained = []
    for member in members:
        lacks_to = not any(m.type == "Mi" for m in modifiers(member.parts[0]))
        governor = atom(predicate.root, "Mc", sorted(predicate.words + (to if lacks_to else [])))
        chained.append((join((governor, member.parts[0])), sorted(rest + member.arguments(), key=lambda a: a[1].head)))
    return chained


def bare(predicate: Edge) -> Edge:
    """The verb with only what its meaning needs: modals, negations and particles."""
    if not predicate.parts:
        return predicate
    modifier, inner = predicate.parts[0], bare(predicate.parts[1])
    return join((modifier, inner)) if modifier.type in ("Mm", "Mn", "Ml") else inner


def extended(edge: Edge, rest: Edge) -> Edge:
    """The argument with more words after it, inside its preposition if it has one."""
    if edge.kind[:1] == "T":
        return replaced(edge, 1, extended(edge.parts[1], rest))
    return join((ATTACHED, edge, rest))
