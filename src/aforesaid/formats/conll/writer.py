"""Writing CoNLL-2012 as the reference scorers want it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, starmap
from typing import TextIO

from aforesaid.document import Document, Origin
from aforesaid.formats.block import Block
from aforesaid.formats.conll.reader import BEGIN, sentences_of
from aforesaid.formats.grid import Grid, Run, cell, one_line
from aforesaid.formats.losses import Losses

_PART = re.compile(r"(.+)_part_(\d{3,9})")


def write(documents: Iterable[Document], stream: TextIO) -> None:
    with Losses("conll", holds={"speakers"}) as losses:
        for number, document in enumerate(documents, 1):
            grid = Grid(document, number, losses)
            cells, origin = _cells(grid), grid.source("conll")
            lines = _old_lines(grid, origin, cells) if origin else _new_lines(grid, cells)
            stream.writelines(f"{line}\n" for line in lines)


def _name_and_part(grid: Grid) -> tuple[str, str]:
    parted = _PART.fullmatch(name := one_line(grid.name))
    return (parted[1], parted[2]) if parted and int(parted[2]) else (name, "000")


def _header(grid: Grid) -> str:
    return "#begin document ({}); part {}".format(*_name_and_part(grid))


def _new_lines(grid: Grid, cells: list[str]) -> Iterator[str]:
    name, part = _name_and_part(grid)
    start = f"{cell(name.lstrip('#'))}\t{int(part)}"
    yield _header(grid)
    for tokens in grid.sentences:
        for position, token in enumerate(tokens):
            word, speaker = cell(grid.words[token]), cell(grid.speakers[token], "-")
            yield f"{start}\t{position}\t{word}\t-\t-\t-\t-\t-\t{speaker}\t*\t{cells[token]}"
        yield ""
    yield "#end document"


def _old_lines(grid: Grid, origin: Origin, cells: list[str]) -> Iterator[str]:
    lines = list(origin.lines)
    rows = chain.from_iterable(starmap(zip, sentences_of(Block(origin.path, 1, origin.lines))))
    for (row, columns), coreference in zip(rows, cells, strict=True):
        lines[row] = "\t".join([*columns[:-1], coreference])
    headers = {row: begin for row, line in enumerate(lines) if (begin := BEGIN.match(line))}
    if not headers:
        yield _header(grid)
    for row, line in enumerate(lines):
        # A document that was named after its file needs that name to be told from the others.
        yield _header(grid) if row in headers and not (headers[row]["name"] or headers[row]["bare"]) else line
    if not any(line.startswith("#") and "end document" in line for line in lines):
        yield "#end document"


def _cells(grid: Grid) -> list[str]:
    opens, singles, closes = (defaultdict[int, list[str]](list) for _ in range(3))
    for first, last, entity in _spans(grid):
        if first == last:
            singles[first].append(f"({entity})")
        else:
            opens[first].append(f"({entity}")
            closes[last].insert(0, f"{entity})")
    cells = ["-"] * len(grid.words)
    for token in {*opens, *singles, *closes}:
        cells[token] = "|".join(opens[token] + singles[token] + closes[token])
    return cells


def _spans(grid: Grid) -> Iterator[tuple[int, int, int]]:
    """Outer first. A closing bracket ends its entity's latest mention, so those cannot cross."""
    enclosing: defaultdict[int, list[Run]] = defaultdict(list)
    for mention in grid.mentions:
        if not (runs := grid.runs(mention.pieces)):
            continue
        first, last, stack = runs[0][0], runs[-1][1], enclosing[mention.entity]
        while stack and stack[-1][1] < first:
            stack.pop()
        if stack and stack[-1][1] < last:
            grid.losses.add("crossing mentions of one entity")
        else:
            stack.append((first, last))
            yield first, last, mention.entity
