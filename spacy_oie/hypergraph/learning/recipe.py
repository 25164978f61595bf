"""What the shipped rule sets are learned from. The project's release profile runs this."""

from typing import NamedTuple


class Recipe(NamedTuple):
    train: tuple[str, ...]
    dev: str | None


RECIPES = {
    "facts": Recipe(("lsoie-g-examples", "lsoie-g-principles"), "carb-dev"),
    "clauses": Recipe(("lsoie-g-examples", "lsoie-g-principles", "imojie", "oie2016"), "carb-dev"),
    "lsoie": Recipe(("lsoie-wiki", "lsoie-science"), None),
}
