"""Resolve a corpus on all of a machine's cores, or on a Ray cluster. This needs the 'ray' extra.

Each record keeps its columns and gains `aforesaid`, its result. Bad records go to an errors file beside
the output. After an interruption, run the same command again and it does the rest.

examples:
  aforesaid batch reviews.jsonl -o resolved.jsonl
  aforesaid batch chats.parquet -o resolved.parquet --column messages --rewrite
  aforesaid batch /shared/notes/ -o resolved.jsonl --address auto
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from aforesaid.cli import options
from aforesaid.cli.messages import report
from aforesaid.cli.progress import progress
from aforesaid.errors import InputError
from aforesaid.formats.pretty import counted

if TYPE_CHECKING:
    from aforesaid.integrations.ray.journal import Journal

_N_ERRORS_SHOWN = 10


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help="a JSON Lines or Parquet file, or a folder")
    parser.add_argument(
        "-o", "--output", required=True, help="a .parquet file for Parquet, else a .jsonl file; or a folder/"
    )
    parser.add_argument(
        "--column", default="text", metavar="NAME", help="holds a text, or turns or messages (default: text)"
    )
    parser.add_argument("--rewrite", action="store_true", help="add the rewritten text too")
    parser.add_argument("--address", help="auto, or a cluster's HOST:PORT (default: start a local Ray)")
    parser.add_argument(
        "--workers", type=options.positive, metavar="N", help="each has one model (default: as many as fit)"
    )
    options.add_model(parser)
    options.add_scheme(parser, "general")
    parser.set_defaults(threads=1)


def run(arguments: Namespace) -> int:
    from aforesaid.integrations.ray import corpus, job, workers  # here, so that --help needs no extra

    files = corpus.find_files(arguments.input)
    output = _output(arguments, job.extensions_for(files))
    names = ("column", "rewrite", "model", "scheme", "threads", "device", "max_characters")
    settings = workers.Settings(**{name: getattr(arguments, name) for name in names})
    batch = job.Job(files, output, settings, arguments.address)
    _check_apart(arguments.input, batch.journal)
    with batch.opened():
        if output.exists():
            report(f"{output} is already complete")
        else:
            n_left = len(batch.pending)
            if n_left < batch.n_shards:
                report(f"resuming, with {batch.n_shards - n_left:,} of {batch.n_shards:,} shards done")
            for _ in progress(batch.work(arguments.workers), "Shards", n_left):
                pass
            n_results = batch.finish()
            report(f"wrote {counted(n_results, 'record')}" + (f" to {output}" if output.exists() else ""))
        return _report_errors(arguments.input, batch.journal)


def _output(arguments: Namespace, extensions: tuple[str, ...]) -> Path:
    output = Path(arguments.output)
    if arguments.output in ("", "-"):
        arguments.usage_error("-o needs a file or a folder")
    if arguments.output.endswith(("/", os.sep)) or output.is_dir() or not output.suffix:
        return output / f"results{extensions[0]}"
    if output.suffix.lower() not in extensions:
        arguments.usage_error(f"for this input, -o must be a {extensions[0]} file or a folder/")
    return output


def _check_apart(source: str, journal: "Journal") -> None:
    for target in (journal.output, journal.errors_file):
        if Path(os.path.realpath(target)).is_relative_to(os.path.realpath(source)):
            raise InputError(f"{target} would be part of the input, {source}; write somewhere else")


def _report_errors(source: str, journal: "Journal") -> int:
    folder = Path(source) if Path(source).is_dir() else Path(source).parent
    n_errors = 0
    for n_errors, error in enumerate(journal.errors(), 1):
        if n_errors <= _N_ERRORS_SHOWN:
            place = "".join(
                f", {unit} {error[unit]}" for unit in ("line", "row", "document") if unit in error
            )
            report(f"error: {folder / error['path']}{place}: {error['error']}")
    if n_errors:
        report(f"left out {counted(n_errors, 'bad record')}; see {journal.errors_file}")
    return int(n_errors > 0)
