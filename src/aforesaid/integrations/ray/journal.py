"""Keeping each finished shard in a hidden folder beside the output, and joining them at the end."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from aforesaid.errors import InputError
from aforesaid.formats.json import write_line
from aforesaid.formats.saving import whole_file
from aforesaid.integrations.ray.files import Outcome

Writer = Callable[[Iterable[bytes], BinaryIO], None]


class Journal:
    """The output appears last, and at once, so a job is finished exactly when its output exists."""

    def __init__(self, output: Path) -> None:
        self.output = output
        self.errors_file = output.with_suffix(".errors.jsonl")
        self._folder = output.with_name(f".{output.name}.batch")
        self._parts = self._folder / "parts"

    @contextmanager
    def opened_for(self, job: Mapping[str, object]) -> Iterator[None]:
        """Keeps other runs out. `job` is all that the results depend on, by the names that a user knows."""
        if self.output.exists() and not (self._folder / "job.json").exists():
            raise InputError(f"{self.output} already exists; delete it, or write to another file")
        lock = FileLock(self._folder / "lock", timeout=0)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise InputError(f"{self.output}: another `aforesaid batch` is writing it") from None
        except OSError as error:
            raise InputError(f"{self.output}: cannot be written ({error.strerror})") from None
        try:
            self._begin(job)
            yield
        finally:
            lock.release()

    def has(self, shard: int) -> bool:
        return self._part(shard).exists()

    def save(self, shard: int, outcome: Outcome) -> None:
        """A part is a line with the count and the errors, and then the results."""
        header = json.dumps({"n_results": outcome.n_results, "errors": outcome.errors})
        with whole_file(self._part(shard)) as stream:
            stream.buffer.writelines([f"{header}\n".encode(), outcome.results])

    def finish(self, n_shards: int, file_errors: list[dict[str, Any]], write: Writer) -> int:
        """Writes the errors file and the output, in the order of the input. Returns the count of results."""
        n_results, n_errors = 0, len(file_errors)
        # Both are drafted among the parts, where whatever a kill leaves is cleared away later.
        errors_draft, output_draft = self._parts / "errors", self._parts / "output"
        with whole_file(errors_draft) as stream:
            for error in file_errors:
                write_line(error, stream)
            for header, _ in self._read_parts(n_shards):
                n_results, n_errors = n_results + header["n_results"], n_errors + len(header["errors"])
                for error in header["errors"]:
                    write_line(error, stream)
        if n_errors:
            errors_draft.replace(self.errors_file)
        else:
            self.errors_file.unlink(missing_ok=True)
        if n_results or not n_errors:  # an empty output would only stand in the way of a corrected command
            with whole_file(output_draft) as stream:
                write((part.read() for _, part in self._read_parts(n_shards)), stream.buffer)
            output_draft.replace(self.output)
        shutil.rmtree(self._parts)
        return n_results

    def errors(self) -> Iterator[dict[str, Any]]:
        if self.errors_file.exists():
            with self.errors_file.open("rb") as stream:
                yield from map(json.loads, stream)

    def _begin(self, job: Mapping[str, object]) -> None:
        if self.output.exists():
            self._check(job, "was made", "delete it")
            shutil.rmtree(self._parts, ignore_errors=True)
        elif any(self._parts.glob("*.shard")):
            self._check(job, "was begun", f"delete {self._folder} to start afresh")
        else:
            with whole_file(self._folder / "job.json") as stream:
                json.dump(job, stream)

    def _check(self, job: Mapping[str, object], stage: str, remedy: str) -> None:
        try:
            earlier = json.loads((self._folder / "job.json").read_bytes())
        except (OSError, ValueError):
            raise InputError(f"{self._folder / 'job.json'} is missing or damaged; {remedy}") from None
        if changed := ", ".join(name for name in job if earlier.get(name) != job[name]):
            raise InputError(f"{self.output} {stage} with a different {changed}; {remedy}, or change -o")

    def _read_parts(self, n_shards: int) -> Iterator[tuple[dict[str, Any], BinaryIO]]:
        for shard in range(n_shards):
            with self._part(shard).open("rb") as stream:
                yield json.loads(stream.readline()), stream

    def _part(self, shard: int) -> Path:
        return self._parts / f"{shard}.shard"
