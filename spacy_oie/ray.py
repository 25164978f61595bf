"""Extraction on Ray Data, with one pipeline a worker."""

import json
import pickle
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.util import minibatch

from spacy_oie.batch.documents import Document
from spacy_oie.batch.runners import Batch
from spacy_oie.batch.worker import Result, Worker
from spacy_oie.errors import import_extra
from spacy_oie.export.tables import arrow_schema
from spacy_oie.pipelines import PipelineSpec

#: How many batches the command holds in Ray's store at once.
_WINDOW = 4000


class ExtractTriples:
    """For `Dataset.map_batches`: gives a row for each triple, and one with `error` set for each failed document.

    The keywords after the columns are `pipeline`, `component`, `style`, `min_confidence`, `rules` and `model`.
    """

    def __init__(self, text_column: str = "text", id_column: str = "id", **spec: Any) -> None:
        self.text_column, self.id_column = text_column, id_column
        self.worker = Worker(PipelineSpec(**spec))

    def __call__(self, batch: Any) -> Any:
        arrow = import_extra("pyarrow", "ray")
        pairs = zip(batch[self.id_column], batch[self.text_column], strict=True)
        result = self.worker(
            [Document(str(i), str(text), None if isinstance(text, str) else "no text") for i, text in pairs]
        )
        rows = [json.loads(line) for line in result.lines.split("\n") if line]
        rows += [{"doc_id": doc_id, "error": error} for doc_id, error in result.failures]
        return arrow.Table.from_pylist(rows, arrow_schema().append(arrow.field("error", arrow.string())))


class _BatchWorker(Worker):
    def __call__(self, row: Any) -> Any:
        return {"result": pickle.dumps(super().__call__(pickle.loads(row["batch"])))}


def run_on_ray(
    batches: Iterator[Batch], spec: PipelineSpec, format: str, address: str | None
) -> Iterator[tuple[Batch, Result]]:
    """In order. Ray starts a killed worker again and gives it its batch once more."""
    ray, data = import_extra("ray", "ray"), import_extra("ray.data", "ray")
    if not ray.is_initialized():
        ray.init(address=address, log_to_driver=False, logging_level="ERROR")
    context = data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = False
    # Workers have another working folder.
    paths = {
        name: value
        for name in ("pipeline", "rules", "model")
        if (value := getattr(spec, name)) and Path(value).exists()
    }
    spec = replace(spec, **{name: str(Path(value).resolve()) for name, value in paths.items()})  # type: ignore[arg-type]
    for window in minibatch(batches, _WINDOW):
        workers = min(int(ray.cluster_resources()["CPU"]), len(window))
        dataset = data.from_items([{"batch": pickle.dumps(batch)} for batch in window], override_num_blocks=len(window))
        results = dataset.map(
            _BatchWorker, fn_constructor_args=(spec, format), compute=data.ActorPoolStrategy(size=workers)
        )
        for batch, row in zip(window, results.iter_rows(), strict=True):
            yield batch, pickle.loads(row["result"])
