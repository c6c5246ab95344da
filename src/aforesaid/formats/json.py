"""Result JSON: written a document a line, and read also when indented or in an array."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TextIO

from aforesaid.document import Document, Origin
from aforesaid.errors import InputError
from aforesaid.formats.block import bad_line, first_line

_FORMAT = re.compile(r'"format"\s*:\s*\d')
_VALUE = re.compile(r"\S")


def detect(lines: Sequence[str]) -> bool:
    return first_line(lines).startswith(("{", "[")) and any(_FORMAT.search(line) for line in lines)


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    for number, data in values(lines, path):
        try:
            document = Document.from_dict(data)
        except InputError as error:
            raise bad_line(path, number, str(error)) from None
        yield replace(document, origin=Origin("json", path, number))


def write(documents: Iterable[Document], stream: TextIO) -> None:
    for document in documents:
        write_line(document.to_dict(), stream)


def values(lines: Sequence[str], path: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value in a file, or each item if it is an array, with the line on which the value starts."""
    content = "\n".join(lines)
    number, start, end = 1, 0, 0
    while found := _VALUE.search(content, end):
        number += content.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = json.JSONDecoder().raw_decode(content, start)
        except json.JSONDecodeError as error:
            raise bad_line(
                path, error.lineno, f"not valid JSON: {error.msg} (column {error.colno})"
            ) from None
        except (RecursionError, ValueError):
            raise bad_line(path, number, "the JSON is nested too deeply, or has too long a number") from None
        yield from ((number, item) for item in (value if isinstance(value, list) else [value]))


def write_line(data: dict[str, Any], stream: TextIO) -> None:
    try:
        line = json.dumps(data, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"a document's meta cannot be written as JSON: {error}") from None
    # Many programs split lines at these too.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    stream.write(line + "\n")
