"""The settings of a training run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from thinc.api import Config

from spacy_oie.errors import OIEError
from spacy_oie.files import read_text

BUILT_IN = Path(__file__).parent.parent / "configs"

Sources = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", protected_namespaces=())


class ModelSettings(Section):
    #: "shipped", a trained model's folder, or null to begin from `base`.
    start: str | None = None
    base: str = "google/flan-t5-small"
    revision: str | None = None
    decoder_layers: list[int] | None = None
    format: Literal["compact", "paper"] = "compact"
    restricted: bool = True
    train_embeddings: bool = False
    adapter_rank: int = Field(default=0, ge=0)
    dropout: bool = False


class DataSettings(Section):
    facts: Sources = []
    clauses: Sources = []
    dev: str = "carb-dev"
    #: In place of `dev`, for one style.
    facts_dev: str | None = None
    clauses_dev: str | None = None
    dev_size: int | None = Field(default=None, gt=0)
    fraction: float = Field(default=1.0, gt=0, le=1)

    def dev_for(self, style: str) -> str:
        return getattr(self, f"{style}_dev") or self.dev


class TrainingSettings(Section):
    seed: int = 0
    batch_size: int = Field(default=24, gt=0)
    device: Literal["auto", "cpu", "cuda"] = "auto"
    #: Whether each matrix's learning rate is multiplied by the typical size of its weights.
    relative_rate: bool = True
    checkpoint_minutes: float = Field(default=3.0, ge=0)


class Stage(Section):
    epochs: int = Field(default=0, ge=0)
    minutes: float | None = Field(default=None, gt=0)
    learning_rate: float = Field(default=2e-3, gt=0)
    decay: bool = True
    evaluate_every: int = Field(default=1, gt=0)
    #: How many examples an epoch draws, if not all.
    size: int | None = Field(default=None, gt=0)


class CycleStage(Stage):
    beams: int = Field(default=4, gt=0)
    top_p: float | None = Field(default=None, gt=0, le=1)


class Settings(Section):
    model: ModelSettings = ModelSettings()
    data: DataSettings = DataSettings()
    training: TrainingSettings = TrainingSettings()
    #: Sentence to extraction, on pairs.
    supervised: Stage = Stage()
    #: Extraction to sentence, on pairs: the second model's warm start.
    reverse: Stage = Stage()
    cycle: CycleStage = CycleStage()


def load_settings(config: str | Path, overrides: Mapping[str, Any] | None = None) -> Settings:
    """`config` is a file or a built-in name. `overrides` has keys such as "cycle.epochs"."""
    built_in = {path.stem: path for path in BUILT_IN.glob("*.cfg")}
    path = built_in.get(str(config), Path(config))
    if not path.is_file():
        raise OIEError(f"{config} is neither a file nor a built-in config ({', '.join(sorted(built_in))}).")
    try:
        sections = {name: dict(values) for name, values in Config().from_str(read_text(path)).items()}
        for key, value in (overrides or {}).items():
            section, _, name = key.partition(".")
            sections.setdefault(section, {})[name] = value
        return Settings.model_validate(sections)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise OIEError(f"{config}: {faults}") from error
    except ValueError as error:
        raise OIEError(f"{config}: {error}") from error
