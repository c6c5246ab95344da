"""Finding the files of an input, and cutting their records into shards."""

import hashlib
import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow

from aforesaid.errors import InputError
from aforesaid.formats import registry
from aforesaid.formats.files import visible_paths, warn_of_others
from aforesaid.integrations.ray.documents import DocumentFile
from aforesaid.integrations.ray.files import InputFile
from aforesaid.integrations.ray.lines import LinesFile
from aforesaid.integrations.ray.parquet import ParquetFile

# Enough shards to keep workers evenly busy; each worth Ray's overhead, and little to lose in a kill.
_N_SHARDS, _LEAST_SIZE, _MOST_SIZE = 128, 8_000, 1_000_000


@dataclass(frozen=True)
class Piece:
    """Some records of a file, and the file's stamp when they were counted."""

    file: InputFile
    stamp: tuple[int, int]
    records: range


Shard = list[Piece]
"""The unit of work: it is resolved by one worker, and saved whole or not at all."""


class Corpus:
    """An input, read once. Its shards depend on nothing else, so any later run can do the missing ones."""

    def __init__(self, files: list[InputFile]) -> None:
        self.shards: list[Shard] = []
        self.errors: list[dict[str, Any]] = []  # of files that cannot be read, or not to their end
        total = sum(file.path.stat().st_size for file in files if os.path.isfile(file.path))  # noqa: PTH113
        self._shard_size = min(max(total // _N_SHARDS, _LEAST_SIZE), _MOST_SIZE)
        self._room = 0
        self._digest = hashlib.sha256()
        for file in files:
            try:
                self._add(file)
            except InputError as error:
                self.errors.append(file.error(str(error)))
            except (OSError, EOFError, UnicodeError, zlib.error, pyarrow.ArrowException) as error:
                self.errors.append(file.error(f"cannot be read ({getattr(error, 'strerror', 0) or error})"))

    @property
    def digest(self) -> str:
        """Of the names and content of the files."""
        return self._digest.hexdigest()

    @property
    def files(self) -> list[InputFile]:
        """Those that have records."""
        return list(dict.fromkeys(piece.file for shard in self.shards for piece in shard))

    def _add(self, file: InputFile) -> None:
        stamp = file.stamp()
        if file.path.is_fifo() or file.path.is_char_device():  # reading one might never end
            raise InputError("this is not an ordinary file")
        self._digest.update(os.fsencode(file.name) + digest_of(file.path).encode())
        start = stop = 0
        try:
            for stop, size in enumerate(file.record_sizes(), 1):
                if self._room <= 0:
                    self.shards.append([])
                    self._room = self._shard_size
                self._room -= size
                if self._room <= 0:
                    self.shards[-1].append(Piece(file, stamp, range(start, stop)))
                    start = stop
        finally:  # the records ahead of any damage are still good
            if start < stop:
                self.shards[-1].append(Piece(file, stamp, range(start, stop)))


def find_files(source: str) -> list[InputFile]:
    """The file, or the files under the folder. Where there is Parquet, it alone is read."""
    root = Path(source).absolute()
    if not source or not root.exists():
        raise InputError(f"{source}: no such file or folder")
    if not root.is_dir():
        return [_of_its_kind(root, root.name) or _by_content(root, root.name)]
    paths = sorted(map(Path, visible_paths(root)))
    known = [file for path in paths if (file := _of_its_kind(path, path.relative_to(root).as_posix()))]
    files: list[InputFile] = [file for file in known if isinstance(file, ParquetFile)] or known
    if not files:
        raise InputError(f"{source}: this folder holds no file with a known extension")
    read = {file.path for file in files}
    others = [str(path) for path in paths if path not in read and not path.name.startswith("_")]
    warn_of_others(
        source, others, "are not Parquet" if isinstance(files[0], ParquetFile) else "have no known extension"
    )
    return files


def digest_of(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _of_its_kind(path: Path, name: str) -> InputFile | None:
    extension = Path(name.lower().removesuffix(".gz")).suffix
    if extension in (".parquet", ".pq"):
        return ParquetFile(path, name)
    if extension in (".jsonl", ".ndjson"):
        return LinesFile(path, name)
    if extension == ".json":  # Ray and Spark write JSON Lines under this extension
        return _by_content(path, name)
    is_readable = any(format in registry.READABLE for format in registry.by_extension(name))
    return DocumentFile(path, name) if is_readable or path.is_dir() else None


def _by_content(path: Path, name: str) -> InputFile:
    lines = LinesFile(path, name)
    return lines if path.is_file() and lines.holds_records() else DocumentFile(path, name)
