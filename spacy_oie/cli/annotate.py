import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from spacy_oie.annotate import Annotator
from spacy_oie.batch.documents import read_documents
from spacy_oie.cli import options as shared
from spacy_oie.errors import OIEError
from spacy_oie.export.formats import check_free


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_inputs(parser)
    shared.add_output(parser, "the labelled sentences, as JSONL")
    shared.add_parser_pipeline(parser)
    parser.add_argument(
        "--style", choices=("facts", "clauses"), default="facts", help="for the rules; an LLM labels facts"
    )
    parser.add_argument(
        "--endpoint",
        help="an OpenAI-compatible URL. Without it the rules label, and no text leaves this machine",
    )
    parser.add_argument("--llm", "--model", dest="llm", help="the model's name at the endpoint")
    parser.add_argument("--strategy", default="principles", help="principles, examples, or a template file")
    parser.add_argument("--concurrency", type=shared.positive, default=8)
    parser.add_argument("--max-tokens", type=shared.positive, default=1024)


def run(options: Namespace) -> int:
    check_free(options.output, overwrite=options.overwrite)

    def texts() -> Iterator[str]:
        for document in read_documents(options.inputs, shared.reading(options), skip=[options.output]):
            if document.error:
                raise OIEError(f"{document.id}: {document.error}")
            yield document.text

    annotator = Annotator(
        options.pipeline,
        options.endpoint,
        options.llm,
        options.strategy,
        options.concurrency,
        options.max_tokens,
    )
    failures = annotator.write(texts(), {options.style: options.output})
    if failures:
        print(
            f"spacy-oie: {failures:,} sentences failed; see {annotator.failures_file(options.output)}",
            file=sys.stderr,
        )
    return 1 if failures else 0
