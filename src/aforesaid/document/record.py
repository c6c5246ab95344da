"""Checked access to the fields of a JSON object, with errors that say where the fault is."""

import reprlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeGuard

from aforesaid.document.items import Span
from aforesaid.document.limits import check_nesting
from aforesaid.errors import InputError


def is_integer(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def is_number(value: object) -> TypeGuard[float]:
    """Whether it could be a score or a time in seconds, as NaN and a whole number past any float cannot."""
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e12


class Record:
    """A JSON object found at `where`, such as "mentions[3].". Its spans must lie in a text of `length`."""

    def __init__(self, data: object, where: str = "", length: int = 0) -> None:
        if not isinstance(data, Mapping):
            raise InputError(
                f"{where.rstrip('.') or 'a document'} must be an object, not {reprlib.repr(data)}"
            )
        self._data: Mapping[str, Any] = data
        self._where = where
        self.length = length

    def error(self, name: str, expected: str) -> InputError:
        if name not in self._data:
            return InputError(f"{self._where}{name} is missing: it must be {expected}")
        return InputError(f"{self._where}{name} must be {expected}, not {reprlib.repr(self._data[name])}")

    def get(self, name: str) -> Any:
        return self._data.get(name)

    def string(self, name: str) -> str:
        if not isinstance(value := self.get(name), str):
            raise self.error(name, "a string")
        return value

    def optional_string(self, name: str) -> str | None:
        return None if self.get(name) is None else self.string(name)

    def optional_number(self, name: str) -> float | None:
        if (value := self.get(name)) is None or is_number(value):
            return value
        raise self.error(name, "a number or null")

    def index(self, name: str, count: int) -> int:
        value: int = self.get(name)
        if not is_integer(value) or not 0 <= value < count:
            raise self.error(name, f"a whole number from 0 to below {count}")
        return value

    def indices(self, name: str, count: int) -> tuple[int, ...]:
        values = self.items(name)
        if not all(is_integer(value) and 0 <= value < count for value in values):
            raise self.error(name, f"a list of whole numbers from 0 to below {count}")
        return tuple(values)

    def items(self, name: str) -> Sequence[Any]:
        """A list, which is empty if it was left out."""
        if not isinstance(value := self.get(name), list | tuple | None):
            raise self.error(name, "a list")
        return value or ()

    def mapping(self, name: str) -> dict[str, Any]:
        if not isinstance(value := self.get(name), Mapping | None):
            raise self.error(name, "an object")
        check_nesting(value, self._where + name)
        return dict(value or {})

    def labels(self, name: str) -> tuple[tuple[str, str], ...]:
        if self.get(name) is None:
            return ()
        labels = self.mapping(name)
        if not all(isinstance(key, str) and isinstance(value, str) for key, value in labels.items()):
            raise self.error(name, "an object of strings")
        return tuple(labels.items())

    def records(self, name: str) -> Iterator["Record"]:
        for position, item in enumerate(self.items(name)):
            yield Record(item, f"{self._where}{name}[{position}].", self.length)

    def extent(self) -> Span:
        """The span from `start` to `end`."""
        start, end = self.index("start", self.length + 1), self.index("end", self.length + 1)
        if end < start:
            raise self.error("end", f"at least its start, {start}")
        return Span(start, end)

    def optional_span(self, name: str) -> Span | None:
        return None if self.get(name) is None else self._span(name, self.get(name))

    def spans(self, name: str, *, may_overlap: bool = False) -> tuple[Span, ...]:
        spans: list[Span] = []
        for position, item in enumerate(self.items(name)):
            span = self._span(f"{name}[{position}]", item)
            if spans and not may_overlap and span.start < spans[-1].end:
                raise InputError(f"{self._where}{name}[{position}] starts before the one ahead of it ends")
            spans.append(span)
        return tuple(spans)

    def _span(self, name: str, value: object) -> Span:
        match value:
            case [int(start), int(end)] if 0 <= start <= end <= self.length:
                return Span(start, end)
        raise InputError(
            f"{self._where}{name} must be a start and an end within the text's {self.length} characters, "
            f"not {reprlib.repr(value)}"
        )
