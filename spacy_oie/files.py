"""Reading users' text files, writing files atomically, and the cache folder."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from spacy_oie.errors import OIEError

ENCODING = "utf-8-sig"


def cache_folder() -> Path:
    return Path(os.environ.get("SPACY_OIE_CACHE") or user_cache_path("spacy-oie"))


@contextmanager
def decoding(path: object) -> Iterator[None]:
    """Names the file when its bytes are not UTF-8."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise OIEError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def read_text(path: Path) -> str:
    with decoding(path):
        return path.read_text(encoding=ENCODING)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered from 1."""
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


@contextmanager
def at_line(path: object, number: int) -> Iterator[None]:
    """Puts the file and the line before the cause of any `ValueError`."""
    try:
        yield
    except ValueError as error:
        raise OIEError(f"{path}, line {number}: {error}") from error


def json_object(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON ({error.msg}, column {error.colno})") from error
    if not isinstance(value, dict):
        raise ValueError("expected a JSON object")
    return value


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A scratch path for a file or folder, which takes the place of `path` once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        yield scratch
        if scratch.is_dir():
            remove(path)
        scratch.replace(path)
    finally:
        remove(scratch)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=1, ensure_ascii=False) + "\n")
