"""`oie.json`, the file that says how to use a model."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from spacy_oie.errors import check_version
from spacy_oie.files import write_json

VERSION = 1
FILE = "oie.json"
STYLES = ("facts", "clauses")
SHIPPED = Path(__file__).with_name("weights")


@dataclass
class Card:
    """The defaults describe a model that has no such file: one trained as in the paper."""

    format: str = "paper"
    styles: list[str] = field(default_factory=lambda: list(STYLES))
    #: Whether the model may write only its source's tokens and the format's markers.
    restricted: bool = False
    #: The pretrained model that it came from, and which of its decoder layers were kept.
    base: str | None = None
    revision: str | None = None
    decoder_layers: list[int] | None = None
    #: By style: the weights of the confidence, and the default threshold.
    confidence: dict[str, dict[str, float]] = field(default_factory=dict)
    thresholds: dict[str, float] = field(default_factory=dict)

    @classmethod
    def parse(cls, content: bytes) -> "Card":
        values = json.loads(content)
        check_version(f"The model's {FILE}", values.pop("version", None), VERSION)
        return cls(**values)

    @classmethod
    def read(cls, folder: Path) -> "Card":
        return cls.parse((folder / FILE).read_bytes()) if (folder / FILE).is_file() else cls()

    def write(self, folder: Path) -> None:
        write_json(folder / FILE, {"version": VERSION, **asdict(self)})
