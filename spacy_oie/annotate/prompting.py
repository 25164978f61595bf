"""The paper's two prompting strategies, and reading their replies."""

import json
import re
from pathlib import Path

from jinja2.sandbox import SandboxedEnvironment

from spacy_oie.data.corpus import Extraction
from spacy_oie.data.jsonl import parse_triple
from spacy_oie.errors import OIEError
from spacy_oie.files import read_text
from spacy_oie.text.alignment import Aligner
from spacy_oie.text.reader import whole_sentence

STRATEGIES = {path.name.split(".")[0]: path for path in Path(__file__).with_name("prompts").glob("*.jinja")}
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")


def prompt_messages(strategy: str) -> list[dict[str, str]]:
    """A template is the system message, then example sentences and replies in turn, between lines of `---`."""
    path = STRATEGIES.get(strategy, Path(strategy))
    if not path.is_file():
        raise OIEError(f"{strategy} is neither a template file nor a strategy ({', '.join(sorted(STRATEGIES))}).")
    system, *turns = re.split(r"(?m)^---$", SandboxedEnvironment().from_string(read_text(path)).render())
    roles = ["system", *["user", "assistant"] * len(turns)]
    return [{"role": role, "content": text.strip()} for role, text in zip(roles, [system, *turns], strict=False)]


def parse_reply(content: str) -> list[Extraction]:
    """Raises `ValueError` unless the reply holds a list of triples. Prose or a code fence may surround it."""
    if "[" not in content:
        raise ValueError("it holds no JSON list")
    triples, end = json.JSONDecoder().raw_decode(content, content.index("["))
    if "[" in content[end:]:
        raise ValueError("it holds more than one list")
    return [parse_triple(triple) for triple in triples]


def grounded(text: str, extractions: list[Extraction]) -> list[Extraction]:
    """The triples that use only the sentence's words, in its spelling. Optional words stay if it has them."""
    sentence = whole_sentence(text)
    aligner, kept = Aligner.of(sentence), []
    for extraction in extractions:
        for replacement in (r"\g<0>", r"\1", ""):
            subject, relation, *arguments = (_OPTIONAL.sub(replacement, slot) for slot in extraction.slots)
            if (candidate := aligner.candidate(subject, relation, arguments)) and candidate.arguments:
                kept.append(Extraction.of_candidate(sentence, candidate))
                break
    return kept
