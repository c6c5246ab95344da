"""Result JSON, a document a line. It is read also indented or in an array, as are records with a `text`."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TextIO

from aforesaid.document import Document, Origin
from aforesaid.document.limits import check_nesting
from aforesaid.errors import InputError
from aforesaid.formats.block import at_line, bad_line, first_line

_OURS = re.compile(r'"format"\s*:\s*\d|"non_referring"\s*:')
_RESULT_KEYS = frozenset({"format", "tokens", "turns", "mentions", "entities"})
_SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")
_VALUE = re.compile(r"\S")


def detect(lines: Sequence[str]) -> bool:
    return first_line(lines).startswith(("{", "[")) and any(_OURS.search(line) for line in lines)


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    for number, data in values(lines, path):
        with at_line(path, number):
            document = _document(data, Origin("json", path, number))
        yield document


def _document(data: Any, origin: Origin) -> Document:
    match data:
        case {"aforesaid": dict(result)}:  # a record that `aforesaid batch` wrote
            data = result
        case {"text": str(text)} if _RESULT_KEYS.isdisjoint(data):
            name, others = data.get("id"), {key: data[key] for key in data if key not in ("id", "text")}
            check_nesting(others, "the record")
            return Document(text=text, id=None if name is None else str(name), meta=others)
        case dict() if "format" not in data:
            raise InputError(
                'this has neither the "format" of a result nor the "text" of a record; '
                "name its format with --from (format= in Python), such as chat, whisper or text"
            )
    return replace(Document.from_dict(data), origin=origin)


def write(documents: Iterable[Document], stream: TextIO) -> None:
    for document in documents:
        write_line(document.to_dict(), stream)


def values(lines: Sequence[str], path: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value in a file, or each item if it is an array, with the line on which the value starts."""
    content = "\n".join(lines)
    decoder = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)
    number, start, end = 1, 0, 0
    while found := _VALUE.search(content, end):
        number += content.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(content, start)
        except json.JSONDecodeError as error:
            raise bad_line(
                path, error.lineno, f"not valid JSON: {error.msg} (column {error.colno})"
            ) from None
        except (RecursionError, ValueError):
            raise bad_line(path, number, "the JSON is nested too deeply, or has too long a number") from None
        yield from ((number, item) for item in (value if isinstance(value, list) else [value]))


def _finite(number: str) -> float | None:
    """NaN is not JSON and could not be written back, but pandas and WhisperX put it for a missing value."""
    return float(number) if math.isfinite(float(number)) else None


def write_line(data: dict[str, Any], stream: TextIO) -> None:
    try:
        line = json.dumps(data, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"a document's meta cannot be written as JSON: {error}") from None
    if pair := _SURROGATE_PAIR.search(line):
        raise InputError(
            f"JSON would read the surrogates {pair[0]!a} as one character, and shift every offset"
        )
    # Many programs split lines at these too.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    stream.write(line + "\n")
