"""Reading CoNLL-2012."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, pairwise, takewhile

from aforesaid.document import Builder, Document, layout
from aforesaid.formats.block import Block, blocks, stem

BEGIN = re.compile(r"#\s*begin document\s*(?:\((?P<name>.*)\)|(?P<bare>[^;]*))(?:;\s*part\s+(?P<part>\d+))?")
_BRACKET = re.compile(r"(\(?)(\d+)(\)?)")
_CELL = re.compile(r"(?:\|?(?:\(\d+\b\)?|\d+\)))+|[-_]?")
_WORD, _SPEAKER = 3, 9


def detect(lines: Sequence[str]) -> bool:
    comments = takewhile(lambda line: line[:1] in "#", map(str.strip, lines))
    return any(map(BEGIN.match, comments))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    starts = [row for row, line in enumerate(lines) if "begin document" in line and BEGIN.match(line)]
    for block in blocks(lines, path, starts):
        yield _document(block)


def sentences_of(block: Block) -> Iterator[tuple[list[int], list[list[str]]]]:
    """Each sentence's rows and their columns, of which the last is always the coreference cell."""
    lines = list(map(str.rstrip, block.lines))
    breaks = [row for row, line in enumerate(lines) if not line]
    for start, end in pairwise([-1, *breaks, len(lines)]):
        if rows := [row for row in range(start + 1, end) if lines[row][0] != "#"]:
            table = [lines[row].split("\t") for row in rows]
            widths = set(map(len, table))
            if 1 in widths:
                table = [columns if len(columns) > 1 else columns[0].split() for columns in table]
                widths = set(map(len, table))
            if len(widths) > 1 or 1 in widths or block.lines[rows[0]].endswith("\t"):
                _square(block, rows, table)
            yield rows, table


def _square(block: Block, rows: list[int], table: list[list[str]]) -> None:
    """Put back a last cell that was left empty, as in LitBank. The rows must then be equally wide."""
    short = [
        columns[-1] == "_" or (block.lines[row].endswith("\t") and columns[-1][-1] not in "0123456789)")
        for row, columns in zip(rows, table, strict=True)
    ]
    widths = list(map(len, table))
    padded = [width + 1 for width in compress(widths, short)]
    width = max(
        {*widths, *padded}, key=lambda n: (widths.count(n) + padded.count(n), n > _WORD + 1, n in widths)
    )
    for row, columns, may_be_short in zip(rows, table, short, strict=True):
        if may_be_short and len(columns) == width - 1:
            columns.append("")
        elif len(columns) != width or width < 2:
            expected = f"{width} columns as in the rest of the sentence" if width > 1 else "several columns"
            raise block.error(row, f"expected {expected}, found {len(columns)}")


def _document(block: Block) -> Document:
    words, speakers = [], []
    token_rows: list[int] = []
    cells: list[str] = []
    for rows, table in sentences_of(block):
        columns = list(zip(*table, strict=True))
        words.append(columns[_WORD if len(columns) > _WORD + 1 else -2])
        speakers.append(columns[_SPEAKER] if len(columns) > _SPEAKER + 1 else None)
        token_rows += rows
        cells += columns[-1]
    origin = block.origin("conll", token_rows)
    document = Document(id=_name(block), origin=origin, **layout.of_tokens(words, speakers))
    builder, tokens = Builder(document), document.tokens
    for entity, first, last in _mentions(block, token_rows, cells):
        builder.add_mention(entity, tokens[first].start, tokens[last].end)
    return block.build(builder)


def _name(block: Block) -> str:
    begin = next(filter(None, map(BEGIN.match, block.lines)), None)
    if not begin:
        return stem(block.path)
    name = begin["name"] or (begin["bare"] or "").strip() or stem(block.path)
    part = (begin["part"] or "").lstrip("0")
    return f"{name}_part_{part:0>3}" if part else name


def _mentions(block: Block, rows: list[int], cells: list[str]) -> Iterator[tuple[str, int, int]]:
    """Entity, first token and last token."""
    opened: dict[str, list[int]] = {}
    for token in [token for token, cell in enumerate(cells) if cell not in {"-", "_", ""}]:
        if (brackets := _brackets(cells[token])) is None:
            raise block.error(
                rows[token], f"{cells[token][:40]!r} is not a coreference cell, such as (7 or 7) or -"
            )
        for opens, entity, closes in brackets:
            if opens and closes:
                yield entity, token, token
            elif opens:
                opened.setdefault(entity, []).append(token)
            elif opened.get(entity):
                yield entity, opened[entity].pop(), token
            else:
                raise block.error(rows[token], f"a mention of entity {entity} closes but was never opened")
    for entity, stack in opened.items():
        if stack:
            raise block.error(rows[stack[0]], f"a mention of entity {entity} opens but never closes")


@lru_cache(maxsize=4096)
def _brackets(cell: str) -> list[tuple[str, str, str]] | None:
    """The reference scorers take openings before closings, whatever the written order."""
    if not _CELL.fullmatch(cell.strip()):
        return None
    return sorted(_BRACKET.findall(cell), key=lambda bracket: not bracket[0])
