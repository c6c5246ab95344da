"""Paragraphs, headings and list items: the stretches of a text that no sentence leaves."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from aforesaid.document import Span

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_ALONE = re.compile(r"\#{1,6}\s|\||```|~~~|[-=*_]{3,}\Z")  # a heading, a table's row, a fence or a rule
_ITEM = re.compile(r"(?:[-*+•◦▪‣–]|\d{1,2}[.)])\s")


def find_blocks(text: str, start: int, end: int) -> Iterator[Span]:
    """A line end alone ends no block, so that hard-wrapped prose reads as unwrapped prose does."""
    lines = ((match.start(), match[1].strip()) for match in _LINE.finditer(text, start, end))
    before, in_list = "", False
    for (at, line), (_, after) in pairwise(chain(lines, [(end, "")])):
        fresh = not before or bool(_ALONE.match(before))
        # Wrapping may put a dash or a number first on a line, so an item needs a second sign.
        marker = _marker(line)
        item = bool(marker) and (fresh or in_list or before[-1] in ":.!?" or marker == _marker(after))
        if line and (fresh or item or _ALONE.match(line)):
            yield Span(start, at)
            start, in_list = at, item
        before = line
    yield Span(start, end)


def _marker(line: str) -> str:
    """The last character of a list item's bullet or number, if the line begins with one."""
    return item[0][-2] if (item := _ITEM.match(line)) else ""
