"""Runs a converted T5 in CTranslate2, so that a source's output never depends on its batch."""

import io
import multiprocessing
import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import ctranslate2
import numpy as np
import torch

from spacy_oie.cycle.sequence import END, PAD, UNKNOWN
from spacy_oie.hardware import cores

FILES = ("model.bin", "config.json", "shared_vocabulary.json", "vmap.txt")
_BATCH = 32
#: A translator that came through a fork has lost its threads, and freeing it would wait for them for ever.
_INHERITED: list[Any] = []


class Output(NamedTuple):
    tokens: list[str]
    #: One for each token, and one for the end.
    log_probabilities: list[float]
    #: False if the output reached its limit.
    complete: bool


def default_threads() -> int:
    """Every core, but one in a worker process, whose siblings need the others."""
    return cores() if multiprocessing.parent_process() is None else 1


def output_limit(source: Sequence[str]) -> int:
    return 48 + 5 * len(source)


class Decoder:
    def __init__(
        self,
        files: Mapping[str, bytes],
        tokenizer: Any,
        *,
        threads: int | None = None,
        device: str = "cpu",
    ) -> None:
        self.files, self.tokenizer, self.threads, self.device = files, tokenizer, threads, device
        free = files["vmap.txt"].partition(b"\n")[0].decode().split()
        #: Empty if the model may write any token.
        self.free = {*free, END, PAD, UNKNOWN} if free else set()
        self._translator: Any = None
        self._process = 0

    @property
    def translator(self) -> Any:
        if self._process != os.getpid():
            self._keep_inherited()
            torch_threads = torch.get_num_threads()
            # Single-threaded workers are quicker than one worker with many threads.
            self._translator = ctranslate2.Translator(
                "spacy-oie",
                files={name: io.BytesIO(self.files[name]) for name in FILES},
                device=self.device,
                inter_threads=1 if self.device == "cuda" else self.threads or default_threads(),
                intra_threads=1,
            )
            torch.set_num_threads(torch_threads)  # CTranslate2 has set the OpenMP count that PyTorch shares.
            self._process = os.getpid()
        return self._translator

    def _keep_inherited(self) -> None:
        if self._translator is not None and self._process != os.getpid():
            _INHERITED.append(self._translator)

    def __del__(self) -> None:
        self._keep_inherited()

    def decode(self, sources: Sequence[list[str]]) -> list[Output]:
        """Greedy outputs. A batch may write any of its sources' tokens; one that borrows is decoded again alone."""
        outputs = self._greedy(sources, list(_batches(sources)))
        if again := [[i] for i, output in outputs.items() if output is None]:
            outputs |= self._greedy(sources, again)
        return [outputs[i] for i in range(len(sources))]  # type: ignore[misc]

    def generate(self, sources: Sequence[list[str]], *, beams: int, top_p: float | None) -> list[list[str]]:
        """Cycle training's intermediate outputs, by beam search or by sampling."""
        options = {"beam_size": 1, "sampling_topk": 0, "sampling_topp": top_p} if top_p else {"beam_size": beams}
        jobs = self._submit(sources, list(_batches(sources)), **options)
        found = {
            i: job.result().hypotheses[0] for batch, results in jobs for i, job in zip(batch, results, strict=True)
        }
        return [found[i] for i in range(len(sources))]

    def _submit(
        self, sources: Sequence[list[str]], batches: list[list[int]], **options: Any
    ) -> Iterator[tuple[list[int], list[Any]]]:
        """Keeps the workers busy with a few batches while the caller reads the earlier ones."""
        pending = []
        for batch in batches:
            results = self.translator.translate_batch(
                [sources[i] for i in batch],
                max_input_length=0,
                min_decoding_length=0,
                max_decoding_length=output_limit(sources[batch[0]]),
                use_vmap=bool(self.free),
                asynchronous=True,
                **options,
            )
            pending.append((batch, results))
            if len(pending) > 3 * self.translator.num_translators:
                yield pending.pop(0)
        yield from pending

    def _greedy(self, sources: Sequence[list[str]], batches: list[list[int]]) -> dict[int, Output | None]:
        outputs: dict[int, Output | None] = {}
        detail = {"return_logits_vocab": True} if self.free else {"return_scores": True}
        for batch, jobs in self._submit(sources, batches, beam_size=1, return_end_token=True, **detail):
            allowed = self.free.union(*(sources[i] for i in batch))
            column = {token: i for i, token in enumerate(sorted(allowed, key=self.tokenizer.token_to_id))}
            for i, job in zip(batch, jobs, strict=True):
                result = job.result()
                tokens, own = result.hypotheses[0], self.free.union(sources[i])
                if not self.free:
                    scores = [result.scores[0]] * len(tokens)
                elif own.issuperset(tokens):
                    scores = self._log_probabilities(result.logits[0], sorted(column[token] for token in own))
                else:
                    outputs[i] = None
                    continue
                complete = tokens[-1:] == [END]
                outputs[i] = Output(tokens[:-1] if complete else tokens, scores, complete)
        return outputs

    def _log_probabilities(self, steps: Sequence[Any], columns: list[int]) -> list[float]:
        """Of each step's best token, among the sentence's own tokens alone."""
        if self.device == "cuda":
            steps = [step.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu) for step in steps]
        logits = np.array([np.asarray(step) for step in steps], dtype=np.float64)[:, columns]
        return (-np.log(np.exp(logits - logits.max(axis=1, keepdims=True)).sum(axis=1))).tolist()


def _batches(sources: Sequence[list[str]]) -> Iterator[list[int]]:
    """Batches of equal-length sources, longest first, so that the workers finish together."""
    order = sorted(range(len(sources)), key=lambda i: -len(sources[i]))
    for _, group in groupby(order, key=lambda i: len(sources[i])):
        members = list(group)
        count = -(-len(members) // _BATCH)
        yield from (members[part::count] for part in range(count))
