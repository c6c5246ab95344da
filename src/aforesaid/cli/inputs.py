"""The documents that a command was given, where one bad file does not stop the rest."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from aforesaid import formats
from aforesaid.cli.messages import report
from aforesaid.cli.progress import progress
from aforesaid.document import Document
from aforesaid.errors import InputError
from aforesaid.formats.files import parse


@dataclass(frozen=True)
class Source:
    """A file to read. `name` is its path under the folder that was named, or its bare name."""

    path: str
    name: Path


class Inputs:
    """Reads what `options.add_inputs` was given. `status` becomes 1 once something has been skipped."""

    def __init__(self, arguments: Namespace) -> None:
        self._text: str | None = getattr(arguments, "text", None)
        self._format: str | None = arguments.input_format
        self._to_file = bool(getattr(arguments, "output", None))
        self.status = 0
        if self._text is not None and arguments.paths:
            arguments.usage_error("give either paths or --text, not both")
        if self._text is None and not arguments.paths and sys.stdin.isatty():
            arguments.usage_error("give a file, a folder or --text, or pipe in some text")
        self.sources: list[Source] = []
        for path in arguments.paths or ["-"]:
            with self.skipping():
                for file in formats.find(path, format=self._format):
                    name = Path(Path(file).name) if file == path else Path(file).relative_to(path)
                    self.sources.append(Source(file, Path("stdin") if file == "-" else name))

    def __iter__(self) -> Iterator[tuple[Source, list[Document]]]:
        """Each file that can be read, with all its documents."""
        # A bar would be drawn through results that go to the same terminal.
        total = 0 if sys.stdout.isatty() and not self._to_file else len(self.sources)
        for source in progress(self.sources, "Files", total):
            documents = None
            with self.skipping():
                documents = self._read(source)
            if documents is not None:
                yield source, documents

    def map(self, work: Callable[[Document], Document]) -> Iterator[tuple[Source, Iterator[Document]]]:
        """Each file with what `work` makes of its documents, leaving out any that it refuses."""

        def results(source: Source, documents: list[Document]) -> Iterator[Document]:
            for document in documents:
                result = None
                with self.skipping("" if source.path == "-" else source.path):
                    result = work(document)
                if result is not None:
                    yield result

        return ((source, results(source, documents)) for source, documents in self)

    @contextmanager
    def skipping(self, where: str = "") -> Iterator[None]:
        """Report bad input in the block, and carry on after it."""
        try:
            yield
        except InputError as error:
            report(f"error: {where and f'{where}: '}{error}")
            self.status = 1

    def _read(self, source: Source) -> list[Document]:
        if self._text is not None:
            return list(parse(self._text, "text", self._format)[1])
        with suppress(MemoryError):
            return list(formats.read(source.path, format=self._format))
        raise InputError(f"{source.path}: out of memory while reading it; split it into smaller files")
