"""Reading a key or a response, where plain text would give a score of nothing without saying why."""

import os

from aforesaid.document import Document
from aforesaid.document.clusters import gold
from aforesaid.errors import InputError
from aforesaid.formats import files
from aforesaid.formats.registry import FORMATS


def read_annotated(path: files.StrPath, *, key: bool, format: str | None = None) -> list[Document]:
    """The annotated documents of a file or folder. Where a file has both, a key is gold, not predictions."""
    documents: list[Document] = []
    for file in files.find(path, format=format):
        found, content = files.load(file, format)
        if FORMATS[found].annotated:
            documents += map(gold, content) if key else content
        elif file == os.fspath(path):
            raise InputError(f"{file}: this reads as {found}, which holds no annotation")
    if not documents:
        raise InputError(f"{path}: there is no annotated document here")
    return documents
