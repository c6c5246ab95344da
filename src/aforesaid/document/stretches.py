"""The stretches of a text that nothing runs on from: each turn of a conversation, or the whole of prose."""

from collections.abc import Callable

from aforesaid.document.document import Document
from aforesaid.document.items import Span

Finder = Callable[[str, int, int], list[Span]]
"""Takes a text, and the start and end of the stretch to search."""


def stretches(document: Document) -> list[Span]:
    return [Span(turn.start, turn.end) for turn in document.turns] or [Span(0, len(document.text))]


def found_in(document: Document, find: Finder) -> list[Span]:
    """Each stretch is searched apart, so that an unclosed mark ends with its turn."""
    return [span for stretch in stretches(document) for span in find(document.text, *stretch)]
