"""From raw text to labelled files, by whichever annotator the user chose."""

import json
import logging
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from spacy_oie.annotate.chat import Chat
from spacy_oie.annotate.llm import annotate_with_llm
from spacy_oie.annotate.rules import annotate_with_rules
from spacy_oie.data.jsonl import to_line, write_corpus
from spacy_oie.errors import OIEError
from spacy_oie.files import atomic, remove, write_text
from spacy_oie.hardware import bfloat16_where_fast
from spacy_oie.pipelines import PARSER, load_parser
from spacy_oie.text.reader import split_sentences

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Annotator:
    """The rules on `pipeline`, unless there is an `endpoint`."""

    pipeline: str = PARSER
    endpoint: str | None = None
    llm: str | None = None
    strategy: str = "principles"
    concurrency: int = 8
    max_tokens: int = 1024

    @staticmethod
    def failures_file(output: Path) -> Path:
        return output.with_suffix(".failures.jsonl")

    def write(self, texts: Iterable[str], outputs: Mapping[str, Path]) -> int:
        """Writes a file for each style, and returns the number of sentences that failed."""
        if not (self.endpoint or self.llm):
            self._with_rules(texts, outputs)
            return 0
        if not (self.endpoint and self.llm) or list(outputs) != ["facts"]:
            raise OIEError("An LLM needs both an endpoint and a model name, and labels only the facts style.")
        chat = Chat(self.endpoint, self.llm, max_tokens=self.max_tokens)
        result = annotate_with_llm(split_sentences(texts), chat, self.strategy, concurrency=self.concurrency)
        write_corpus(outputs["facts"], result.corpus)
        failures = self.failures_file(outputs["facts"])
        remove(failures)
        if result.failures:
            write_text(failures, "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in result.failures))
        log.info(result.summary())
        return len(result.failures)

    def _with_rules(self, texts: Iterable[str], outputs: Mapping[str, Path]) -> None:
        nlp = load_parser(self.pipeline)
        with ExitStack() as stack, bfloat16_where_fast():
            scratch = {style: stack.enter_context(atomic(path)) for style, path in outputs.items()}
            files = {style: stack.enter_context(path.open("w", encoding="utf-8")) for style, path in scratch.items()}
            docs = nlp.pipe(tqdm(texts, unit=" texts", disable=None), batch_size=48)
            for item in annotate_with_rules(nlp, docs, list(outputs)):
                files[str(item.style)].write(to_line(item))
