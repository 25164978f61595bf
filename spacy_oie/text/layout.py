"""Page layout: where paragraphs, headings and list items end, and which characters are not prose."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_CITATION = r"(?:(?<![\w\])])|(?<=[^\W\d]{4}))(?:\[(?:\d{1,3}(?:[,–-] ?\d{1,3}){0,20}|citation needed)\])+"
#: Brackets that point to a figure or a paper, or give a pronunciation.
_REFERENCE = r"\((?:(?:see\s+)?(?:Fig(?:ure)?s?\.?|Tables?)\s+S?\d|[^()]{0,80}(?:et\s+al\.|[ˈˌː]))[^()]{0,160}\)"
#: Terminal colours, inline HTML tags and Markdown's bold.
_MARKUP = r"\x1b\[[\d;]*m|</?(?:a|b|i|u|em|strong|span|br|p)(?:\s[^<>]{0,200})?/?>|(?<!\w)\*\*(?=\w)|(?<=\S)\*\*(?!\w)"
_ACCENTED = re.compile(r"\w[\u0300-\u036f]+|.", re.DOTALL)
_NOISE = re.compile(rf"(?:{_MARKUP}|[\s\x00-\x1f\x7f\ufeff\u200b]|{_CITATION}|{_REFERENCE})+")
_CAPITALS = re.compile(r"(?<!\S)(?:[A-Z][A-Z'’-]*[,;:]? ){2,}[A-Z][A-Z'’-]*(?:[^a-z]*[A-Z])?(?![a-z])")
_SMALL_CAPITAL_WORD = re.compile(
    r"\b(?:THE|OF|TO|IN|IS|ARE|WAS|WERE|NOT|NO|AN|A|AND|ANY|FOR|WITH|WILL|HAS|BY|ON|YOU|WE|[A-Z]{3,}ED)\b"
)
_SUSPECT = re.compile(
    r"[^\S ]|  |^ |[\x00-\x1f\x7f\ufeff\u200b\u0300-\u036f\[*•#|<]|^[-+\d]|[A-Z][,;:]? [A-Z]+[,;:]? [A-Z]{2}"
)
_LINE = re.compile(r"[^\r\n\f\u2028\u2029]+")
#: A bar between spaces divides the cells of a table.
_CELL = re.compile(r"(?:[^|]+|(?<=\S)\|(?=\S))+")
_ONE_BREAK = ("\n", "\r\n", "\r", "\u2028")
_BULLET = re.compile(r"\s*(?:(?P<mark>[•◦▪‣·]\s*|#{1,6}\s+)|[-*+>]\s+|\(?(?:\d{1,2}|[a-z])[.)]\s+)")
_RULE = re.compile(r"\s*(?:[-=_*]{3,}|```.*)?\s*")
_OPENERS = frozenset("The A An This These In On We It He She They You Our There If When After For".split())
_SECTIONS = frozenset(
    "abstract introduction background history overview summary methods results discussion conclusion "
    "conclusions definitions biography career".split()
)


@dataclass(slots=True)
class Passage:
    """A paragraph, heading or list item as one line of ordinary prose."""

    text: str
    #: For each character of `text`, its place in the document.
    offsets: list[int]
    #: Whether any letter differs from the document's.
    respelt: bool


def is_plain(text: str) -> bool:
    """Whether the text is surely one passage that needs no cleaning."""
    return not (_SUSPECT.search(text) or ("(" in text and re.search(_REFERENCE, text)))


def passages(text: str) -> Iterator[Passage]:
    for start, end in (cell.span() for block in _blocks(text) for cell in _CELL.finditer(text, *block)):
        parts: list[str] = []
        offsets: list[int] = []
        position = start
        for noise in [*(match.span() for match in _NOISE.finditer(text, start, end)), (end, end)]:
            if noise[0] > position:
                if parts:
                    parts.append(" ")
                    offsets.append(offsets[-1] + 1)
                parts.append(text[position : noise[0]])
                offsets += range(position, noise[0])
            position = noise[1]
        if parts:
            prose = "".join(parts)
            read = prose
            if not unicodedata.is_normalized("NFC", prose):  # The parser knows "ë" only as one character.
                letters = list(_ACCENTED.finditer(prose))
                read = "".join([unicodedata.normalize("NFC", letter.group())[0] for letter in letters])
                offsets = [offsets[letter.start()] for letter in letters]
            read = _CAPITALS.sub(_recase, read)
            yield Passage(read, offsets, read != prose)


def _recase(match: re.Match[str]) -> str:
    """Parsers take words in capitals for names, so prose in capitals is read in lower case."""
    run = match.group()
    if not _SMALL_CAPITAL_WORD.search(run) or len(run.lower()) != len(run):
        return run
    lower = re.sub(r"(?<=[.!?] )[a-z]", lambda letter: letter.group().upper(), run.lower())
    opens = match.start() == 0 or match.string[match.start() - 2] in ".!?"
    return run[0] + lower[1:] if opens else lower


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """The runs of lines that belong together. A line break is a wrap unless something shows otherwise."""
    start = end = -1
    previous = ""
    lines = 0
    in_list = False
    for match in _LINE.finditer(text):
        line = match.group()
        if _RULE.fullmatch(line):
            continue
        fresh = start < 0 or text[end : match.start()] not in _ONE_BREAK
        bullet = _BULLET.match(line)
        # A wrapped line may begin with a dash or a number too, but then it continues its sentence.
        if bullet and not (fresh or in_list or bullet["mark"] or _ends_thought(previous, line[bullet.end() :])):
            bullet = None
        ends_item = in_list and line[0].isupper() and line.split()[0] in _OPENERS
        if fresh or bullet or ends_item or (lines == 1 and _is_heading(previous, line)):
            if start >= 0:
                yield start, end
            start, lines, in_list = match.start() + (bullet.end() if bullet else 0), 0, bool(bullet)
        end, previous, lines = match.end(), line, lines + 1
    if start >= 0:
        yield start, end


def _ends_thought(line: str, following: str) -> bool:
    return line.rstrip()[-1] in ".:;!?" or _is_heading(line, following)


def _is_heading(line: str, following: str) -> bool:
    words, after = line.split(), following.split()
    if line.lstrip().startswith("#"):
        return True
    if not after or not after[0][0].isupper() or len(words) > 12 or not words[-1][-1].isalnum():
        return False
    if line.strip().lower() in _SECTIONS or (line.isupper() and len(line) > 5 and not following.isupper()):
        return True
    titled = all(word[0].isupper() or len(word) < 5 for word in words) and words[-1][0].isupper()
    if after[0] in _OPENERS and len(after) > 1 and (titled or after[1][0].islower()):
        return True
    return (
        titled
        and sum(word[0].isupper() for word in words) >= 3
        and len(line) * 1.3 < len(following)
        and not any(word in ("is", "was", "are", "were", "has", "had") or word.endswith(",") for word in words)
    )
