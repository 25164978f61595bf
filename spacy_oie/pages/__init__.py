"""Self-contained HTML pages: the templates, and the charts drawn in them."""

import math
from dataclasses import dataclass, field
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=PackageLoader("spacy_oie", "pages"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def page(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)


@dataclass
class Chart:
    """Lines through (x, y) points, on axes from 0."""

    title: str
    x_label: str
    y_label: str
    series: dict[str, list[tuple[float, float]]] = field(default_factory=dict)
    diagonal: bool = False

    def limit(self, axis: int) -> float:
        """A round number at or above the axis's largest value."""
        largest = max((point[axis] for points in self.series.values() for point in points), default=0)
        if self.diagonal or largest <= 0:
            return 1.0
        step = 10 ** math.floor(math.log10(largest))
        return math.ceil(largest / step) * step
