"""Installs a spaCy pipeline for the running Python: from conda-forge if a conda client is present, else by spaCy."""

import importlib.util
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path


def install(name: str) -> None:
    client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if client is None:
        subprocess.run([sys.executable, "-m", "spacy", "download", name], check=True)
        return
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch) / "env"
        options = ["-q", "-y", "-p", str(prefix), "--override-channels", "-c", "conda-forge", "--no-deps"]
        subprocess.run([client, "create", *options, f"spacy-model-{name}"], check=True)
        record = next(prefix.rglob(f"{name}-*.dist-info"))
        for folder in (record.with_name(name), record):
            shutil.copytree(folder, Path(sysconfig.get_path("purelib")) / folder.name, dirs_exist_ok=True)


if __name__ == "__main__":
    for pipeline in sys.argv[1:]:
        if importlib.util.find_spec(pipeline) is None:
            install(pipeline)
