"""One bracketed column of a Universal Anaphora file, read and written."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import compress, count
from urllib.parse import unquote

from aforesaid.formats.block import Block
from aforesaid.formats.grid import Run, escape

IDENTITY, BRIDGING, DEIXIS, NOM_SEM = 10, 11, 12, 14
PSEUDO = "-Pseudo"

_REQUIRED = {IDENTITY: "EntityID", BRIDGING: "MentionAnchor", DEIXIS: "EntityID", NOM_SEM: "MarkableID"}
_BRACKET = re.compile(r"\(([^()]*)|\)")
_CELL = re.compile(r"(?=[()])(?!.*\)[^()]).*")  # a bracket comes first, and after every closing one
_FIELD = re.compile(r"([^|=]+)=?([^|]*)")
_RESERVED = re.compile(r"[()|=%\s]")


@dataclass(slots=True)
class Markable:
    id: str
    row: int
    fields: dict[str, str]
    runs: list[Run] = field(default_factory=list)

    @property
    def entity(self) -> str:
        return self.fields["EntityID"]

    @property
    def plurals(self) -> list[str]:
        return self.fields["ElementOf"].split(",") if "ElementOf" in self.fields else []


def read_column(block: Block, rows: Sequence[int], column: int, cells: Sequence[str]) -> list[Markable]:
    """The markables in the order in which they open."""
    markables: dict[tuple[str, str | None], Markable] = {}
    opened: list[tuple[int, int, Markable]] = []
    for token, row, cell in compress(zip(count(), rows, cells, strict=False), map("_".__ne__, cells)):
        if not _CELL.fullmatch(cell):
            raise block.error(row, f"{cell[:40]!r} in column {column + 1} is not a run of brackets")
        for bracket in _BRACKET.finditer(cell):
            if bracket[1] is not None:
                new = _markable(block, row, bracket[1], column)
                # An id that comes again adds a part to a discontinuous markable.
                opened.append(
                    (token, row, markables.setdefault((new.id, new.fields.get("MentionAnchor")), new))
                )
            elif opened:
                first, _, markable = opened.pop()
                markable.runs.append((first, token))
            else:
                raise block.error(row, f"a markable in column {column + 1} closes but was never opened")
    if opened:
        raise block.error(opened[0][1], f"a markable in column {column + 1} opens but never closes")
    return list(markables.values())


def _markable(block: Block, row: int, text: str, column: int) -> Markable:
    fields = dict(_FIELD.findall(text))
    if "%" in text:
        fields = {unquote(name): unquote(value) for name, value in fields.items()}
    for name in ("MarkableID", _REQUIRED[column]):
        if not fields.get(name):
            raise block.error(row, f"a markable in column {column + 1} has no {name}; is a column missing?")
    return Markable(fields["MarkableID"], row, fields)


def write_column(markables: Iterable[tuple[list[Run], Mapping[str, str]]]) -> dict[int, str]:
    """The cell of each token that has one, given each markable's runs and fields.

    A bare bracket closes the latest markable, so one that crosses another is written in parts that do not.
    """
    pending = [
        (first, -last, order, "|".join(f"{_escape(name)}={_escape(value)}" for name, value in fields.items()))
        for order, (runs, fields) in enumerate(markables)
        for first, last in runs
    ]
    heapify(pending)
    opens, closes = defaultdict[int, str](str), defaultdict[int, str](str)
    enclosing: list[int] = []
    while pending:
        first, negated, order, label = heappop(pending)
        last = -negated
        while enclosing and enclosing[-1] <= first:
            enclosing.pop()
        if enclosing and enclosing[-1] < last:
            heappush(pending, (first, -enclosing[-1], order, label))
            heappush(pending, (enclosing[-1] + 1, -last, order, label))
        elif first == last:
            opens[first] += f"({label})"
        else:
            opens[first] += f"({label}"
            closes[last] += ")"
            enclosing.append(last)
    return {token: closes[token] + opens[token] for token in {*opens, *closes}}


def _escape(value: str) -> str:
    return escape(value, _RESERVED)
