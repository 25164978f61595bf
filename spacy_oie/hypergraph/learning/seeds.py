"""A few authored patterns, so that every kind of clause gives a triple even if the data never showed one."""

from spacy_oie.hypergraph.rules import Rule

#: This one stays ahead of all others, or "led to war in 1914" would give (led in; 1914).
LEADING = "(REL1/P.{[sp]x[ax]}-ocr ARG0 REL2/Spc (REL3/Tp ARG1))"
_BINARY = {
    LEADING: "Ada moved to Leeds in 1999.",
    "(REL1/P.{[sp]c}-ocr ARG0 (REL3/Bo.ma REL2/C ARG1/C))": "Leeds is the home of Lumen.",
    "(REL1/P.{[sp]i[or]}-ocr ARG0 REL2/C ARG1)": "Ada gave Boris a map.",
    "(REL/P.{[sp][ocr]}-ocr ARG0 ARG1)": "Ada founded Lumen.",
    "(REL1/P.{[sp][oc][cr]}-ocr ARG0 REL2 ARG1)": "The board made Ada chair.",
    "(REL1/P.{[sp][aix]}-ocr ARG0 (REL2/Tp ARG1))": "Ada lives in Leeds.",
    "(REL1/P.{[sp][oc][aix]}-ocr ARG0 REL2 (REL3/Tp ARG1))": "Ada founded Lumen in 1999.",
    "(REL/P.{[sp]x}-ocrax ARG0 ARG1)": "Ada resigned yesterday.",
}
_WHOLE = {
    "(REL/P.{[sp][ocr],[ocraix]} ARG0 ARG1 ARG2...)": "Ada founded Lumen in 1999.",
    "(REL/P.{[sp][aix],[aix]} ARG0 ARG1 ARG2...)": "Ada moved to Leeds in 1999.",
}


_NOUNS = [
    ("(+/Bl.ma ARG0/C ARG1/C)", "is in", "Ada lives in Leeds, England."),
    ("(*/Bp.am ARG0/C ARG1/C)", "has", "Ada's mill closed."),
]


def seeds(style: str) -> list[Rule]:
    patterns = _BINARY if style == "facts" else _WHOLE
    rules = [Rule(pattern, example=example, authored=True) for pattern, example in patterns.items()]
    nouns = [Rule(pattern, implied, example=example, authored=True) for pattern, implied, example in _NOUNS]
    return rules + nouns if style == "facts" else rules
