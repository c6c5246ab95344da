"""CoNLL-2012: a token a line, with coreference in the last column."""

import re
from collections.abc import Iterator, Sequence

from aforesaid.document import Builder, Document, layout
from aforesaid.formats.block import Block, blocks, first_line, stem

_BEGIN = re.compile(r"#\s*begin document\s*(?:\((?P<name>.*)\)|(?P<bare>[^;]*))(?:;\s*part\s+(?P<part>\d+))?")
_BRACKET = re.compile(r"(\(?)(\d+)(\)?)")
_CELL = re.compile(r"(?:\|?(?:\(\d+\)?|\d+\)))+|[-_]?")
_WORD, _SPEAKER = 3, 9


def detect(lines: Sequence[str]) -> bool:
    return bool(_BEGIN.match(first_line(lines)))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    starts = [row for row, line in enumerate(lines) if _BEGIN.match(line)]
    for block in blocks(lines, path, starts):
        yield _document(block)


def _document(block: Block) -> Document:
    name = stem(block.path)
    sentences: list[list[str]] = [[]]
    speakers: list[list[str]] = [[]]
    cells: dict[int, str] = {}
    for row, line in enumerate(block.lines):
        if begin := _BEGIN.match(line):
            name = begin["name"] or (begin["bare"] or "").strip() or name
            name += f"_part_{begin['part']}" if int(begin["part"] or 0) else ""
        elif not line.strip():
            sentences.append([])
            speakers.append([])
        elif not line.startswith("#"):
            columns = line.split("\t") if "\t" in line else line.split()
            if len(columns) < 3:
                raise block.error(row, "expected at least a number, a word and a coreference column")
            sentences[-1].append(columns[_WORD if len(columns) > _WORD + 1 else -2])
            speakers[-1].append(columns[_SPEAKER] if len(columns) > _SPEAKER + 1 else "-")
            cells[row] = columns[-1].strip()
    document = Document(id=name, origin=block.origin("conll", cells), **layout.of_tokens(sentences, speakers))
    builder = Builder(document)
    for entity, first, last in _mentions(block, cells):
        builder.add_mention(entity, document.tokens[first].start, document.tokens[last].end)
    return builder.build()


def _mentions(block: Block, cells: dict[int, str]) -> Iterator[tuple[int, int, int]]:
    """Entity, first token and last token."""
    opened: dict[int, list[tuple[int, int]]] = {}
    for token, (row, cell) in enumerate(cells.items()):
        if not _CELL.fullmatch(cell):
            raise block.error(row, f"{cell!r} is not a coreference cell, such as (7, 7) or -")
        # The reference scorers take openings before closings, whatever the written order.
        for opens, number, closes in sorted(_BRACKET.findall(cell), key=lambda bracket: not bracket[0]):
            entity = int(number)
            if opens:
                opened.setdefault(entity, []).append((token, row))
            if closes:
                if not opened.get(entity):
                    raise block.error(row, f"a mention of entity {entity} closes but was never opened")
                yield entity, opened[entity].pop()[0], token
    for entity, stack in opened.items():
        if stack:
            raise block.error(stack[0][1], f"a mention of entity {entity} opens but never closes")
