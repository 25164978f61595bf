"""A profile's settings, and where its files go."""

from pathlib import Path
from typing import Any, Literal

from thinc.api import Config

from spacy_oie.cycle.training.config import Section
from spacy_oie.errors import check_choice
from spacy_oie.files import read_text


class Profile(Section):
    """A profile's `[workflow]` section. Its other sections override the training config."""

    #: The built-in training config.
    config: str
    #: "adapt" starts from what is shipped. "recipe" makes that anew. "paper" trains on the published labels.
    mode: Literal["adapt", "recipe", "paper"]
    #: How many public sentences, and how many of the user's, to annotate and train on. Null is all.
    public_sentences: int | None = None
    own_sentences: int | None = None
    #: How many of the user's raw sentences to hold out when they have no labelled ones.
    held_out: int = 300
    #: The benchmarks in the report, and how many sentences of each.
    benchmarks: list[str] = []
    benchmark_sentences: int | None = None


class Run:
    def __init__(self, project: Path, profile: str) -> None:
        check_choice("profile", profile, sorted(path.stem for path in (project / "configs").glob("*.cfg")))
        sections = Config().from_str(read_text(project / "configs" / f"{profile}.cfg"))
        self.profile = Profile(**sections.pop("workflow"))
        self.overrides: dict[str, Any] = {f"{s}.{key}": value for s in sections for key, value in sections[s].items()}
        self.project, self.folder = project, project / "runs" / profile
        self.prepared, self.annotated = self.folder / "prepared", self.folder / "annotated"
        self.training, self.rules = self.folder / "training", self.folder / "rules"
        self.model = self.training / "model"
