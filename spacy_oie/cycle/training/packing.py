"""Makes the small form in which a model is shipped."""

from pathlib import Path

from spacy_oie.cycle import _hf
from spacy_oie.cycle.build import runtime_files
from spacy_oie.cycle.card import Card
from spacy_oie.cycle.model import Model
from spacy_oie.cycle.training.calibration import calibrate_model
from spacy_oie.cycle.training.config import DataSettings
from spacy_oie.errors import OIEError


def pack(source: Path, target: Path, dev: str) -> dict[str, float]:
    """Rounding changes the model a little, so it is calibrated again. Returns each style's F1."""
    if not Card.read(source).base:
        raise OIEError(f"{source} is not a folder that `spacy-oie train` wrote as model/.")
    _hf.save_delta(source, target)
    model = Model(runtime_files(str(target)))
    f1 = calibrate_model(model, DataSettings(dev=dev))
    model.card.write(target)
    return f1
