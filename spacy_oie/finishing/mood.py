"""Questions and orders assert nothing."""

from spacy_oie.finishing.lexicon import AUXILIARIES, DETERMINERS, MODALS, PERSONAL_SUBJECTS, QUOTES, words
from spacy_oie.text.sentence import Sentence

_ALWAYS_ORDERS = words("please let suppose imagine assume consider ensure pretend remember beware")
#: Verbs that may open an order, where a noun that is spelt the same would not be followed by an object.
_ORDERS = words(
    "add allow apply ask avoid be bring buy call check choose click close contact create cut delete "
    "download email enter fill find follow get give go help hold insert install keep leave look make mix "
    "move open pay pick place press print put read remove replace restart return review run save see select "
    "send set share show sign start stop store submit take tell try turn update use verify visit wash write"
)
_OBJECTS = DETERMINERS | words("me us him her them it sure yourself whether if")
_OPENERS = words("\" ' ( then now first next also just so and but always never finally ,")
_QUESTION_WORDS = words("what who whom why how when where which")


def unasserted(sentence: Sentence) -> set[int]:
    """The words that lie in a question or an order."""
    lower = sentence.lower
    silent: set[int] = set()
    start = 0
    while start < len(lower) - 1 and lower[start] in _OPENERS:
        start += 1
    if _opens_order(lower[start : start + 3]) or _opens_question(lower[start : start + 3], lower[-1]):
        quoted = lower[0] in QUOTES and lower[0] in lower[1:]
        silent.update(range(lower.index(lower[0], 1) if quoted else len(lower)))
    opened = 0
    for i, word in enumerate(lower if "?" in "".join(lower) else ()):
        closed = i + 1 < len(lower) and (lower[i + 1] in QUOTES or lower[i + 1] == ")")
        if (word in QUOTES or word == "(") and sentence.spaced(i):
            opened = i
        elif "?" in word and not word.strip("?!"):
            # In 'Did she say "no"?' the mark stands outside the quotation, and so covers everything.
            silent.update(range(opened if closed else 0, i))
    return silent


def _opens_order(opening: list[str]) -> bool:
    first, second = [*opening, ""][:2]
    return (
        first in _ALWAYS_ORDERS
        or (first == "do" and second in ("not", "n't"))
        or (first in _ORDERS and second in _OBJECTS)
    )


def _opens_question(opening: list[str], last: str) -> bool:
    """A question typed without its mark, known by the verb that stands before the subject."""
    first, second, third = [*opening, "", ""][:3]
    if first in _QUESTION_WORDS:
        return second in ("do", "does", "did") or (second in AUXILIARIES | MODALS and third in PERSONAL_SUBJECTS)
    inverts = first in ("is", "are", "do", "does", "did", "can", "could", "would", "will")
    return inverts and (second in PERSONAL_SUBJECTS or second in ("there", "anyone")) and last != "!"
