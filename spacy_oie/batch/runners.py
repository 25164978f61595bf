"""Shares batches out among this machine's cores, and gives their results back in order."""

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import chain, islice

from spacy_oie.batch.documents import Document
from spacy_oie.batch.worker import Result, Worker
from spacy_oie.errors import OIEError
from spacy_oie.pipelines import PipelineSpec

Batch = list[Document]


def batched(documents: Iterable[Document], characters: int) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 50
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def run_locally(
    batches: Iterator[Batch], spec: PipelineSpec, format: str, processes: int
) -> Iterator[tuple[Batch, Result]]:
    opening = list(islice(batches, processes))
    if len(opening) <= 1:
        worker = Worker(spec, format)
        yield from ((batch, worker(batch)) for batch in chain(opening, batches))
        return
    pool = ProcessPoolExecutor(len(opening), initializer=_follow_parent)
    pending: deque[tuple[Batch, Future[Result]]] = deque()
    try:
        for batch in chain(opening, batches, [None] * 3 * processes):
            if batch is not None:
                pending.append((batch, pool.submit(_work, spec, format, batch)))
            if pending and (batch is None or len(pending) >= 3 * processes):
                yield pending[0][0], pending.popleft()[1].result()
    except BrokenProcessPool as error:
        raise OIEError("A worker died, perhaps for lack of memory. Run the command again to resume.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker would otherwise wait for ever for a parent that was killed."""
    import torch

    def wait() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    torch.set_num_threads(1)
    threading.Thread(target=wait, daemon=True).start()


_worker = cache(Worker)


def _work(spec: PipelineSpec, format: str, batch: Batch) -> Result:
    return _worker(spec, format)(batch)
