"""The package's one exception, and the checks that many modules share."""

import importlib
from collections.abc import Collection
from types import ModuleType


class OIEError(ValueError):
    """A fault in the input or the set-up. The message names the fix."""


def check_choice(what: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise OIEError(f"Unknown {what} {value!r}. Choose from: {', '.join(choices)}.")


def check_version(what: str, found: object, supported: int) -> None:
    if found != supported:
        raise OIEError(
            f"{what} has format version {found!r}, and this spacy-oie reads version {supported}. Upgrade spacy-oie."
        )


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise OIEError(
            f"This needs the {module} package. In the spacy-oie checkout, run: pip install '.[{extra}]'"
        ) from error
