"""When a conjunction may not be split, because its parts are not true alone."""

from collections.abc import Iterable

from spacy_oie.candidate import Candidate
from spacy_oie.finishing.lexicon import PREPOSITIONS, verbs, words
from spacy_oie.finishing.phrases import phrase_end, piece_starts
from spacy_oie.text.sentence import Sentence

#: With one of these in the clause, no list is split.
_BINDS_ALL = words(
    "respectively between among together jointly combined collectively total totalling totaling altogether "
    "mixture combination blend merger union sum ratio difference consists consist consisted consisting composed"
) | verbs("combine mix merge comprise connect link separate compare distinguish unite confuse divide split/split")
#: With one of these, a list of subjects acts as one.
_BINDS_SUBJECTS = (
    verbs(
        "meet/met marry divorce wed collaborate cooperate agree disagree differ share collide clash compete "
        "fight/fought kiss gather form constitute interact overlap/overlapped intersect converge team partner "
        "negotiate exchange swap/swapped quarrel reunite coincide date argue"
    )
    | words(
        "each other another same similar different alike identical equal related engaged friends siblings "
        "brothers sisters twins cousins partners rivals neighbours neighbors allies enemies colleagues couple "
        "pair duo parents two three four both mutually co"
    )
) - {"both"}
_LINKS = words(", and or nor & as well")


def is_joint(clause: Iterable[str], *, subject: bool) -> bool:
    """Whether, among these words of a clause, a list must stay whole."""
    return any(word in _BINDS_ALL or (subject and word in _BINDS_SUBJECTS) for word in clause)


def is_singular(verb: str) -> bool:
    """A singular verb shows that "Marks and Spencer" is one thing."""
    return verb.endswith("s") and not verb.endswith(("ss", "us")) and verb not in ("always", "sometimes", "perhaps")


def rejoin(sentence: Sentence, candidates: list[Candidate]) -> list[Candidate]:
    """Merges triples that differ only in the parts of a list that should have stayed whole."""
    lower = sentence.lower
    if len(candidates) < 2 or "and" not in lower:
        return candidates
    respectively = "respectively" in lower
    for slot in (0, 2):
        groups: dict[object, Candidate] = {}
        kept = []
        for candidate in candidates:
            slots = candidate.slots
            others = slots[:slot] + slots[slot + 1 :]
            nearby = [lower[i] for other in others[slot != 0 :] for i in other] + lower[slots[2][-1] + 1 :][:2]
            key = (tuple(candidate.relation),) if respectively and slot == 0 else tuple(map(tuple, others))
            first = groups.get(key)
            singular = slot == 0 and bool(candidate.relation) and is_singular(lower[candidate.verb])
            if first and (respectively or singular or is_joint(nearby, subject=slot == 0)):
                whole, part = first.slots[slot], slots[slot]
                gap = range(whole[-1] + 1, part[0])
                if gap and all(lower[i] in _LINKS for i in gap):
                    whole += [*gap, *part]
                    if first.slots[2 - slot] == slots[2 - slot]:
                        continue
                if respectively and slot == 0 and set(part) <= set(whole):
                    candidate.subject = whole
            else:
                groups[key] = candidate
            kept.append(candidate)
        candidates = kept
    return candidates


def keeps_pairs(sentence: Sentence, candidate: Candidate) -> bool:
    """Mends "both A" and "neither A". False if the triple still has only part of a list that must stay whole."""
    lower, used = sentence.lower, candidate.positions()
    said = [lower[i] for i in used]
    for slot in (candidate.subject, *candidate.arguments):
        after = slot[-1] + 1
        link = "".join(lower[after : after + 1]) if after not in used else ""
        if link == "nor" and lower[slot[0]] == "neither":
            slot += range(after, phrase_end(sentence, after, used))
        elif link == "and" and lower[slot[0]] == "both" and len(slot) > 1 and "and" not in said:
            del slot[0]
        elif link == "and" and "and" not in said:
            if slot is candidate.subject and is_joint([lower[i] for i in used.difference(slot)], subject=True):
                return False
            if slot is not candidate.subject and "between" in said:
                slot += range(after, phrase_end(sentence, after, used))
    return True


def keep_alternatives(sentence: Sentence, candidate: Candidate) -> bool:
    """Extends an argument over the "or" that follows it. False if the triple is one later alternative alone."""
    lower, used = sentence.lower, candidate.positions()
    if candidate.negated or "or" not in lower:
        return True  # "Not A or B" denies each.
    for slot in candidate.slots:
        for start in piece_starts(slot):
            before = start - 1 - (start > 1 and lower[start - 1] in PREPOSITIONS and start - 1 not in used)
            if before >= 0 and lower[before] == "or" and before not in used and before not in candidate.condition:
                return False
    for slot in candidate.slots:
        link = _next_or(lower, slot[-1] + 1) if slot else None
        if link is None or not used.isdisjoint(range(slot[-1] + 1, link + 1)) or link in candidate.condition:
            continue
        if slot is candidate.subject or slot is candidate.relation:
            return lower[slot[-1] + 1] == ","
        slot += range(slot[-1] + 1, phrase_end(sentence, link, used))
    return True


def _next_or(lower: list[str], i: int) -> int | None:
    """The "or" at word `i`, or at the end of a list of short items that begins there."""
    item = 0
    for j in range(i, min(len(lower) - 1, i + 30)):
        if lower[j] == "or":
            return j
        item = 0 if lower[j] == "," else item + 1
        if lower[i] != "," or item > 3 or lower[j] in ("and", "but", "which", "who"):
            break
    return None
