"""Sending documents to standard output, to a file, or to a folder with a file per input."""

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from aforesaid import formats
from aforesaid.cli.inputs import Inputs, Source
from aforesaid.document import Document
from aforesaid.errors import InputError
from aforesaid.formats import registry


class Output:
    """Where `options.add_output` says to write. It is checked at once, ahead of any slow work."""

    def __init__(self, arguments: Namespace, inputs: Inputs) -> None:
        self._inputs = inputs
        self._path: str | None = None if arguments.output == "-" else arguments.output
        self._is_folder = bool(
            self._path and (self._path.endswith(("/", os.sep)) or Path(self._path).is_dir())
        )
        self._format: str = arguments.to or self._default_format(arguments)
        if self._path:
            self._check_targets()

    def write(self, results: Iterable[tuple[Source, Iterable[Document]]]) -> None:
        if self._is_folder:
            for source, documents in results:
                with self._inputs.skipping():
                    self._write(iter(documents), self._target(source))
        else:
            self._write(chain.from_iterable(documents for _, documents in results), self._path)

    def _write(self, documents: Iterator[Document], path: str | None) -> None:
        first = next(documents, None)
        if first is None and self._inputs.status:
            return  # an older output is worth more than an empty one
        self._send(chain([] if first is None else [first], documents), path)

    def _send(self, documents: Iterator[Document], path: str | None) -> None:
        if path:
            formats.write(documents, path, format=self._format)
        else:
            formats.render(documents, sys.stdout, format=self._format)

    def _default_format(self, arguments: Namespace) -> str:
        if not self._path or self._is_folder:
            return "pretty" if not self._path and sys.stdout.isatty() else "json"
        try:
            return registry.for_output(self._path)
        except InputError as error:
            arguments.usage_error(str(error))
            raise

    def _target(self, source: Source) -> str:
        if not self._is_folder:
            return str(self._path)
        return str(Path(str(self._path), source.name).with_suffix(self._extension(source)))

    def _extension(self, source: Source) -> str:
        return next(iter(registry.FORMATS[self._format].extensions), ".txt")

    def _check_targets(self) -> None:
        read = {_identity(source.path) for source in self._inputs.sources} - {None}
        written: dict[str, str] = {}
        for source in self._inputs.sources:
            target = self._target(source)
            if _identity(target) in read:
                raise InputError(f"{target} is also an input; write to another file")
            if self._is_folder and written.setdefault(target, source.path) != source.path:
                raise InputError(f"{written[target]} and {source.path} would both be written to {target}")


def _identity(path: str) -> tuple[int, int] | None:
    """The same for each name of a file: a link, another case on macOS, or "-" if it is standard input."""
    try:
        found = os.fstat(0) if path == "-" else Path(path).stat()
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
