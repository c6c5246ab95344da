"""What a resolver may see of an annotated document."""

from dataclasses import replace

from aforesaid.document import Document
from aforesaid.document.clusters import gold


def gold_mentions(document: Document) -> list[tuple[int, int]]:
    """Each span once. A discontinuous mention is given with its gaps, and one with no words is left out."""
    return list(dict.fromkeys((m.start, m.end) for m in gold(document).mentions if m.start < m.end))


def raw_text(document: Document) -> Document:
    """The text and its turns, without the corpus's words and sentences."""
    return replace(document.without_annotation(), tokens=(), sentences=(), empty_nodes=(), origin=None)
