"""Plain text: one document, with every character as given."""

from collections.abc import Sequence

from aforesaid.document import Document
from aforesaid.formats.block import stem


def detect(lines: Sequence[str]) -> bool:
    """Plain text is what is left when no other format fits."""
    return False


def document_of(content: str, path: str) -> Document:
    return Document(id=stem(path), text=content)
