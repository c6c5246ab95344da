"""Plain texts and conversations, for a teacher to label."""

import gzip
import json
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from aforesaid.document import Document
from aforesaid.errors import InputError
from aforesaid.text.segment import segment
from aforesaid.training.example import Example


def examples(folder: Path) -> Iterator[Example]:
    """In a fixed random order, so that the first few are a sample of all the files."""
    documents = [document for path in sorted(folder.glob("*.jsonl.gz")) for document in read_passages(path)]
    random.Random(0).shuffle(documents)
    return (Example(segment(document), {}) for document in documents)


def read_passages(path: Path) -> list[Document]:
    try:
        with gzip.open(path) as lines:
            return [_passage(**json.loads(line)) for line in lines if line.strip()]
    except (EOFError, KeyError, OSError, TypeError, ValueError) as error:
        raise InputError(
            f"{path}: expected gzipped lines of JSON with an id, and text or turns: {error}"
        ) from None


def _passage(id: str, text: str = "", turns: tuple[dict[str, str], ...] = ()) -> Document:
    if turns:
        return replace(Document.from_turns((turn["speaker"], turn["text"]) for turn in turns), id=id)
    return Document(id=id, text=text)
