"""JSON Lines files, plain or gzipped. Each line is a record."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from aforesaid.errors import InputError
from aforesaid.formats.decoding import encoding_of
from aforesaid.integrations.ray.columns import ERROR, BatchResolver, name_clash, no_column
from aforesaid.integrations.ray.files import InputFile, Outcome

_SAMPLE = 1 << 20  # bytes that tell the encoding
_LINES_TO_SAMPLE = 1000
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


class LinesFile(InputFile):
    def record_sizes(self) -> Iterator[int]:
        return map(len, _lines(self.path))

    def resolve(self, records: range, column: str, resolver: BatchResolver, outcome: Outcome) -> None:
        for number, line in enumerate(_cursor(self.path).read(records), records.start + 1):
            if not line:
                continue
            try:
                added = resolver({column: [_value(line, column)]})
                if cause := added[ERROR][0].as_py():
                    raise InputError(cause)
                outcome.add_line(line, added)
            except InputError as error:
                outcome.errors.append(self.error(str(error), line=number, record=line))

    def columns(self) -> set[str]:
        names: set[str] = set()
        with suppress(Exception):  # whatever is wrong is reported when the file is read in earnest
            for line in islice(_lines(self.path), _LINES_TO_SAMPLE):
                with suppress(ValueError, AttributeError):
                    names |= json.loads(line).keys()
        return names

    def holds_records(self) -> bool:
        """Whether the content is JSON Lines, for an extension that doesn't tell."""
        try:
            first, _ = islice(filter(None, _lines(self.path)), 2)
            return isinstance(json.loads(first), dict)
        except Exception:  # whatever is wrong is reported when the file is read in earnest
            return False


class _Cursor:
    """A worker's place in a file. Gzip cannot seek, and a worker's shards come nearly always in order."""

    def __init__(self, path: Path) -> None:
        self._path, self._lines, self._position = path, _lines(path), 0

    def read(self, records: range) -> list[str]:
        if records.start < self._position:
            self._lines, self._position = _lines(self._path), 0
        lines = list(islice(self._lines, records.start - self._position, records.stop - self._position))
        self._position = records.stop
        return lines


_cursor = lru_cache(maxsize=1)(_Cursor)


def _lines(path: Path) -> Iterator[str]:
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    sample = b""
    # Damage is reported when it is reached, so that the lines before it are kept.
    with opener(path, "rb") as stream, suppress(EOFError, gzip.BadGzipFile, zlib.error):
        while len(sample) < _SAMPLE and (block := stream.read1(1 << 13)):
            sample += block
    if b"\0" not in sample:  # a character that is cut in two would mislead
        sample = sample.rstrip(bytes(range(128, 256)))
    encoding = encoding_of(sample, path.name)
    with opener(path, "rt", encoding=encoding, errors="surrogateescape") as stream:
        for line in stream:
            yield line.lstrip("\ufeff").strip()  # files that were joined have a mark in the middle too


def _value(line: str, column: str) -> Any:
    if _UNDECODED_BYTE.search(line):
        raise InputError("the text is not valid UTF-8")
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg} (column {error.colno})") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or has too long a number") from None
    if not isinstance(record, dict):
        raise InputError(f'expected a JSON object, such as {{"{column}": "…"}}')
    if cause := name_clash(record) if column in record else no_column(column, record):
        raise InputError(cause)
    return record[column]
