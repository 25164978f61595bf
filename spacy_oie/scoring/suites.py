"""Which metric goes with which style and data set."""

STYLE_METRICS = {"facts": "carb-1-1", "clauses": "carb", "lsoie": "lsoie"}

_CARB = ("carb", "carb-1-1", "oie16-c", "wire57-c")
_LSOIE = ("lsoie", "lsoie-binary")
DATASET_METRICS = {
    "carb-dev": _CARB,
    "benchie-fl-dev": ("benchie",),
    "carb-test": _CARB,
    "benchie-fl-test": ("benchie",),
    "wire57": ("wire57", "wire57-exact"),
    "lsoie-wiki-test": _LSOIE,
    "lsoie-science-test": _LSOIE,
}


def companions(dev: str, style: str) -> list[tuple[str, str]]:
    """Further development data and its metric. BenchIE-FL labels part of CaRB dev with minimal facts."""
    return [("benchie-fl-dev", "benchie")] if (dev, style) == ("carb-dev", "facts") else []
