import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from tqdm import tqdm

from spacy_oie.batch.documents import Document, read_documents
from spacy_oie.batch.journal import Journal, Totals
from spacy_oie.batch.runners import Batch, batched, run_locally
from spacy_oie.batch.worker import Result
from spacy_oie.cli import options as shared
from spacy_oie.errors import OIEError
from spacy_oie.export.formats import WRITERS, output_format
from spacy_oie.export.tables import table_lines
from spacy_oie.hardware import cores
from spacy_oie.pipelines import COMPONENTS, PipelineSpec


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_inputs(parser)
    shared.add_output(parser, "its extension gives the format (default: a table, or JSONL into a pipe)", required=False)
    parser.add_argument("--format", choices=(*WRITERS, "spacy", "table"), help="in place of the extension")
    parser.add_argument("--component", choices=COMPONENTS, help="default: hypergraph_oie")
    parser.add_argument("--style", choices=("facts", "clauses", "lsoie"), help="default: facts")
    shared.add_extractor(parser)
    parser.add_argument("--processes", type=shared.positive, default=cores(), help="default: every core")
    parser.add_argument(
        "--ray", nargs="?", const="", metavar="ADDRESS", help="run on a Ray cluster, local without an address"
    )


def run(options: Namespace) -> int:
    spec = PipelineSpec(
        options.pipeline,
        options.component,
        options.style,
        options.min_confidence,
        options.rules,
        options.model,
    )
    documents = read_documents(options.inputs, shared.reading(options), skip=[options.output] if options.output else [])
    totals = _to_file(documents, spec, options) if options.output else _to_stdout(documents, spec, options)
    if options.output or totals.failures:
        print(
            f"{totals.triples:,} triples from {totals.documents:,} documents; {len(totals.failures):,} failed",
            file=sys.stderr,
        )
    return 1 if totals.failures else 0


def _results(
    documents: Iterator[Document], spec: PipelineSpec, format: str, options: Namespace, *, quiet: bool = False
) -> Iterator[tuple[Batch, Result]]:
    batches = batched(documents, 120_000 if spec.factory == "cycle_oie" else 25_000)
    if options.ray is None:
        results = run_locally(batches, spec, format, options.processes)
    else:
        from spacy_oie.ray import run_on_ray

        results = run_on_ray(batches, spec, format, options.ray or None)
    with tqdm(unit=" documents", disable=quiet or None, leave=False) as bar:
        for batch, result in results:
            _report(result.failures)
            yield batch, result
            bar.update(len(batch))


def _report(failures: list[tuple[str, str]]) -> None:
    for doc_id, cause in failures:
        tqdm.write(f"spacy-oie: {doc_id} failed: {cause}", file=sys.stderr)


def _to_file(documents: Iterator[Document], spec: PipelineSpec, options: Namespace) -> Totals:
    format = output_format(options.output, options.format, overwrite=options.overwrite, also=("spacy",))
    journal = Journal(options.output, format, repr(spec))
    with journal.locked():
        journal.resume(documents)
        if journal.totals.documents:
            print(f"Resuming after {journal.totals.documents:,} documents", file=sys.stderr)
            _report(journal.totals.failures)
        for batch, result in _results(documents, spec, format, options):
            journal.add(batch, result)
        journal.finish()
    return journal.totals


def _to_stdout(documents: Iterator[Document], spec: PipelineSpec, options: Namespace) -> Totals:
    format = options.format or ("table" if sys.stdout.isatty() else "jsonl")
    if format not in ("table", "jsonl"):
        raise OIEError(f"The {format} format needs --output.")
    totals = Totals()

    def lines() -> Iterator[str]:
        for batch, result in _results(documents, spec, "jsonl", options, quiet=sys.stdout.isatty()):
            totals.add(batch, result)
            yield from filter(None, result.lines.split("\n"))

    for line in table_lines(map(json.loads, lines())) if format == "table" else lines():
        print(line)
    return totals
