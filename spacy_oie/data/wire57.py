"""WiRe57's JSON: its gold, and its file of several systems' output."""

import json
from pathlib import Path
from typing import Any

from spacy_oie.data.corpus import Corpus, Extraction, Labelled
from spacy_oie.errors import OIEError, check_choice


def read_wire57(path: Path, text: str, system: str | None = None) -> Corpus:
    try:
        content = json.loads(text)
        entries = [entry for group in content.values() for entry in group]
        if all("tuples" in entry for entry in entries):
            return [_gold(entry) for entry in entries]
        systems = sorted({entry.get("extractor", "") for entry in entries})
        if system is None and len(systems) > 1:
            raise OIEError(f"{path} holds several systems. Pass --system, one of: {', '.join(systems)}.")
        check_choice("system", system or systems[0], systems)
        return [
            Labelled("", [_predicted(e) for e in group if system in (None, e.get("extractor"))], id=key)
            for key, group in content.items()
        ]
    except json.JSONDecodeError as error:
        raise OIEError(f"{path}, line {error.lineno}: not valid JSON ({error.msg})") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise OIEError(f"{path} is not in WiRe57's format ({error!r}). For JSON lines, name it .jsonl.") from error


def _gold(entry: dict[str, Any]) -> Labelled:
    extractions = []
    for item in entry["tuples"]:
        parts = [item["arg1"], item["rel"], item["arg2"], *item["arg3+"]]
        subject, relation, *arguments = (" ".join(part["words"]) for part in parts)
        inferred = tuple(part["words_indexes"].count("inf") for part in parts)
        extractions.append(Extraction(subject, relation, tuple(arguments), inferred=inferred))
    return Labelled(entry["sent"], extractions, tokens=tuple(entry["tokens"]), id=entry["id"])


def _predicted(item: dict[str, Any]) -> Extraction:
    return Extraction(item["arg1"], item["rel"], (item["arg2"], *item.get("arg3+", ())), item.get("score", 1.0))
