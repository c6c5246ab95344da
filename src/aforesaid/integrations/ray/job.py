"""One run of `aforesaid batch`: the shards that the journal lacks go to the workers."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO

from aforesaid.errors import InputError
from aforesaid.integrations.ray import cluster, parquet
from aforesaid.integrations.ray.columns import no_column
from aforesaid.integrations.ray.corpus import Corpus, Shard, digest_of
from aforesaid.integrations.ray.documents import DocumentFile
from aforesaid.integrations.ray.files import InputFile
from aforesaid.integrations.ray.journal import Journal, Writer
from aforesaid.integrations.ray.workers import Settings, resolve_shards
from aforesaid.resolver import load


def extensions_for(files: list[InputFile]) -> tuple[str, ...]:
    """Those that the output may have. Parquet stays Parquet, since JSON could not keep its types."""
    return (
        (".parquet", ".pq") if isinstance(files[0], parquet.ParquetFile) else (".jsonl", ".ndjson", ".json")
    )


class Job:
    """Whatever can be wrong with the model or the input as a whole is found here, before Ray starts."""

    def __init__(self, files: list[InputFile], output: Path, settings: Settings, address: str | None) -> None:
        self._address = address
        self._settings = _checked(settings, is_local=address is None)
        self._corpus = Corpus(files)
        _check_column(self._corpus.files, settings.column)
        self._write: Writer = _write_lines
        if isinstance(files[0], parquet.ParquetFile):
            tables = [file for file in self._corpus.files if isinstance(file, parquet.ParquetFile)]
            self._write = partial(
                parquet.write_results, parquet.output_schema(tables, rewrite=settings.rewrite)
            )
        self.journal = Journal(output)
        self.n_shards = len(self._corpus.shards)

    def opened(self) -> AbstractContextManager[None]:
        settings = self._settings
        model_files = sorted(filter(Path.is_file, Path(settings.model).glob("*")))  # if it is a folder
        return self.journal.opened_for(
            {
                "input": self._corpus.digest,
                "--column": settings.column,
                "--rewrite": settings.rewrite,
                "--model": [settings.model, *map(digest_of, model_files)],
                "--scheme": settings.scheme,
                "--device": settings.device,
                "version of aforesaid": version("aforesaid"),
            }
        )

    @property
    def pending(self) -> dict[int, Shard]:
        return {n: shard for n, shard in enumerate(self._corpus.shards) if not self.journal.has(n)}

    def work(self, n_workers: int | None) -> Iterator[int]:
        """Does the pending shards, and yields the number of each once it is safely on disk."""
        if not (pending := self.pending):
            return
        n_cpus = n_workers and min(n_workers, len(pending)) * self._settings.threads
        with (
            cluster.connected(self._address, n_cpus),
            closing(resolve_shards(pending, self._settings, n_workers)) as outcomes,
        ):
            for number, outcome in outcomes:
                self.journal.save(number, outcome)
                yield number

    def finish(self) -> int:
        return self.journal.finish(self.n_shards, self._corpus.errors, self._write)


def _checked(settings: Settings, *, is_local: bool) -> Settings:
    """The settings, tried out, and with the model's default scheme spelled out."""
    # The GPUs of a cluster need not be on this node.
    device = "cpu" if settings.device == "cuda" and not is_local else settings.device
    scheme = load(settings.model, threads=1, device=device).resolve("", scheme=settings.scheme).scheme
    return replace(settings, scheme=scheme)


def _check_column(files: list[InputFile], column: str) -> None:
    """A mistyped name would otherwise send every record to the errors file."""
    seen: set[str] = set()
    for file in files:
        if isinstance(file, DocumentFile) or column in (names := file.columns()):
            return
        seen |= names
    if seen:
        raise InputError(f"{files[0].name}: {no_column(column, sorted(seen))}; name one with --column")


def _write_lines(results: Iterable[bytes], stream: BinaryIO) -> None:
    stream.writelines(results)
