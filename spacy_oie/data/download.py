"""Fetches a published file from its pinned URL, or from a mirror folder, and verifies it."""

import hashlib
import http.client
import json
import os
import shutil
import urllib.request
from pathlib import Path

from spacy_oie.errors import OIEError
from spacy_oie.files import atomic, cache_folder

#: Each file's path, with its URL and SHA-256.
SOURCES: dict[str, list[str]] = json.loads(Path(__file__).with_name("sources.json").read_text("utf-8"))


def fetch(name: str) -> Path:
    """The verified file in the cache, downloaded if it is not there."""
    url, checksum = SOURCES[name]
    target = cache_folder() / "data" / name
    if target.is_file() and sha256(target) == checksum:
        return target
    if mirror := os.environ.get("SPACY_OIE_MIRROR"):
        url = (Path(mirror) / name).resolve().as_uri()
    with atomic(target) as scratch:
        try:
            with urllib.request.urlopen(url, timeout=60) as response, scratch.open("wb") as file:
                shutil.copyfileobj(response, file)
                if getattr(response, "length", 0):
                    raise OSError("the transfer was cut off")
        except (OSError, http.client.HTTPException) as error:
            raise OIEError(
                f"Could not fetch {name} from {url}: {error}. "
                "Try again, or set SPACY_OIE_MIRROR to a folder that holds the file under that name."
            ) from error
        if sha256(scratch) != checksum:
            raise OIEError(f"{name} from {url} does not have the expected SHA-256, so it was not kept.")
    return target


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
