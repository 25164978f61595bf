"""Turns a model's name into the runtime's files, building them once into the user's cache."""

import hashlib
import sys
from pathlib import Path

from filelock import FileLock

from spacy_oie.cycle import card
from spacy_oie.cycle.model import FILES
from spacy_oie.errors import OIEError
from spacy_oie.files import atomic, cache_folder, remove


def runtime_files(model: str | None) -> dict[str, bytes]:
    """`model` is a folder, a hub name, or `None` for the shipped model."""
    folder = locate(model)
    if not (folder / "model.bin").is_file():
        folder = _built(folder)
    return read_files(folder)


def read_files(folder: Path) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in FILES}


def locate(model: str | None) -> Path:
    if model is None:
        return card.SHIPPED
    if Path(model).is_dir():
        return Path(model)
    from huggingface_hub import snapshot_download

    try:
        return Path(
            snapshot_download(
                model, allow_patterns=["*.json", "*.safetensors", "*.npz", "*.model", "*.txt", "model.bin"]
            )
        )
    except Exception as error:
        raise OIEError(
            f"The model {model!r} is not a folder, and could not be had from the Hugging Face hub. "
            "Give the folder that `spacy-oie train` wrote, or leave `model` out for the shipped one."
        ) from error


def _built(source: Path) -> Path:
    target = cache_folder() / "models" / _fingerprint(source)
    if not target.is_dir():
        target.parent.mkdir(parents=True, exist_ok=True)
        # The system frees the lock of a killed process, and the folder appears only when it is whole.
        with FileLock(f"{target}.lock"):
            if not target.is_dir():
                for leftover in target.parent.glob(f".{target.name}.*.tmp"):
                    remove(leftover)
                with atomic(target) as scratch:
                    _build(source, scratch)
    return target


def _fingerprint(source: Path) -> str:
    digest = hashlib.sha256(str(card.VERSION).encode())
    for path in sorted(filter(Path.is_file, source.iterdir())):
        status = path.stat()
        small = status.st_size < 32 << 20
        digest.update(
            path.read_bytes() if small else f"{path.resolve()} {status.st_size} {status.st_mtime_ns}".encode()
        )
    return digest.hexdigest()[:20]


def _build(source: Path, folder: Path) -> None:
    import torch

    from spacy_oie.cycle import _hf

    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # A process that has started PyTorch's threads cannot fork safely.
    try:
        print("spacy-oie: building the fast model, once. 1/2: loading the T5", file=sys.stderr)
        loaded = _hf.load(source)
        print(f"spacy-oie: 2/2: converting it to int8 in {folder.parent}", file=sys.stderr)
        _hf.convert(*loaded, folder)
    finally:
        torch.set_num_threads(threads)
