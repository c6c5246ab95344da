"""Reading CoNLL-2012."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from aforesaid.document import Builder, Document, layout
from aforesaid.formats.block import Block, blocks, first_line, stem

BEGIN = re.compile(r"#\s*begin document\s*(?:\((?P<name>.*)\)|(?P<bare>[^;]*))(?:;\s*part\s+(?P<part>\d+))?")
_BRACKET = re.compile(r"(\(?)(\d+)(\)?)")
_CELL = re.compile(r"(?:\|?(?:\(\d+\b\)?|\d+\)))+|[-_]?")
_WORD, _SPEAKER = 3, 9

Rows = dict[int, list[str]]


def detect(lines: Sequence[str]) -> bool:
    return bool(BEGIN.match(first_line(lines)))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    starts = [row for row, line in enumerate(lines) if "begin document" in line and BEGIN.match(line)]
    for block in blocks(lines, path, starts):
        yield _document(block)


def sentences_of(block: Block) -> Iterator[Rows]:
    """The columns of each row, of which the last is always the coreference cell."""
    rows: Rows = {}
    for row, line in enumerate([*block.lines, ""]):
        line = line.rstrip()
        if line and line[0] != "#":
            rows[row] = line.split("\t") if "\t" in line else line.split()
        elif rows and not line:
            yield _squared(block, rows)
            rows = {}


def _squared(block: Block, rows: Rows) -> Rows:
    """A sentence's rows must be equally wide, once an empty last cell, as in LitBank, has been put back."""
    widths = set(map(len, rows.values()))
    if len(widths) == 1 and min(widths) > 1 and not block.lines[min(rows)].rstrip(" ").endswith("\t"):
        return rows
    votes: Counter[int] = Counter()
    short = {row for row, columns in rows.items() if columns[-1] == "_" or _ends_blank(block, row, columns)}
    for row, columns in rows.items():
        votes.update([len(columns), len(columns) + 1] if row in short else [len(columns)])
    width = max(votes, key=lambda width: (votes[width], width > _WORD + 1, width in widths))
    for row, columns in rows.items():
        if row in short and len(columns) == width - 1:
            columns.append("")
        if len(columns) != width or width < 2:
            raise block.error(
                row, f"expected {max(width, 2)} columns as in the rest of the sentence, found {len(columns)}"
            )
    return rows


def _ends_blank(block: Block, row: int, columns: list[str]) -> bool:
    return block.lines[row].rstrip(" ").endswith("\t") and not columns[-1].endswith(tuple("0123456789)"))


def _document(block: Block) -> Document:
    words, speakers = [], []
    cells: dict[int, str] = {}
    for rows in sentences_of(block):
        width = len(next(iter(rows.values())))
        word = _WORD if width > _WORD + 1 else -2
        words.append([columns[word] for columns in rows.values()])
        speakers.append([columns[_SPEAKER] for columns in rows.values()] if width > _SPEAKER + 1 else None)
        cells |= {row: columns[-1] for row, columns in rows.items()}
    fields = layout.of_tokens(words, speakers)
    builder = Builder(Document(id=_name(block), origin=block.origin("conll", cells), **fields))
    for entity, first, last in _mentions(block, cells):
        builder.add_mention(entity, fields["tokens"][first].start, fields["tokens"][last].end)
    return builder.build()


def _name(block: Block) -> str:
    begin = next(filter(None, map(BEGIN.match, block.lines)), None)
    if not begin:
        return stem(block.path)
    name = begin["name"] or (begin["bare"] or "").strip() or stem(block.path)
    part = (begin["part"] or "").lstrip("0")
    return f"{name}_part_{part:0>3}" if part else name


def _mentions(block: Block, cells: dict[int, str]) -> Iterator[tuple[str, int, int]]:
    """Entity, first token and last token."""
    opened: dict[str, list[tuple[int, int]]] = {}
    for token, (row, cell) in enumerate(cells.items()):
        if cell in ("-", "_", ""):
            continue
        if (brackets := _brackets(cell)) is None:
            raise block.error(row, f"{cell[:40]!r} is not a coreference cell, such as (7 or 7) or -")
        for opens, entity, closes in brackets:
            if opens and closes:
                yield entity, token, token
            elif opens:
                opened.setdefault(entity, []).append((token, row))
            elif opened.get(entity):
                yield entity, opened[entity].pop()[0], token
            else:
                raise block.error(row, f"a mention of entity {entity} closes but was never opened")
    for entity, stack in opened.items():
        if stack:
            raise block.error(stack[0][1], f"a mention of entity {entity} opens but never closes")


@lru_cache(maxsize=4096)
def _brackets(cell: str) -> list[tuple[str, str, str]] | None:
    """The reference scorers take openings before closings, whatever the written order."""
    if not _CELL.fullmatch(cell.strip()):
        return None
    return sorted(_BRACKET.findall(cell), key=lambda bracket: not bracket[0])
