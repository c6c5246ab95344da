"""The viewer, as one page that needs nothing else."""

from collections.abc import Iterable
from typing import TextIO

from aforesaid import viewer
from aforesaid.document import Document


def write(documents: Iterable[Document], stream: TextIO) -> None:
    stream.write(viewer.page(document.to_dict() for document in documents))
