"""Laying the model-labelled marks in this folder over the meetings that they belong to."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from aforesaid.document import Document, Span
from aforesaid.errors import InputError
from aforesaid.text.segment import segment
from aforesaid.training.marks import annotated

TEXTS_FILE = "meetings-ami.jsonl.gz"

# Each keeps the length of the text, so the marks still fit.
_WITHOUT_APOSTROPHES = (
    (re.compile(r"\b(it|we|I)'(s|re|ll)\b", re.IGNORECASE), r"\1\2 "),
    (re.compile(r"n't\b"), " nt"),
    (re.compile("'"), " "),
)


def labelled(passages: list[Document]) -> Iterator[Document]:
    """Each meeting as it was transcribed, and again as a hasty typist would have it."""
    by_id = {passage.id: passage for passage in passages}
    for line in (Path(__file__).parent / "marks.jsonl").read_text(encoding="utf-8").splitlines():
        meeting = json.loads(line)
        parts = [by_id[name] for name in meeting["passages"] if name in by_id]
        turns = [(turn.speaker or "", turn.text) for part in parts for turn in part.turns]
        if crc32("\n".join(text for _, text in turns).encode()) != meeting["crc32"]:
            raise InputError(f"{TEXTS_FILE} lacks the text of {meeting['passages'][0]} that was labelled")
        marks = [(Span(start, end), label) for start, end, label in meeting["marks"]]
        for version in (turns, [(_initials(speaker), _hasty(text)) for speaker, text in turns]):
            document = replace(Document.from_turns(version), id=meeting["passages"][0])
            yield annotated(segment(document), marks)


def _initials(role: str) -> str:
    return "".join(word[0] for word in role.split())


def _hasty(text: str) -> str:
    for pattern, replacement in _WITHOUT_APOSTROPHES:
        text = pattern.sub(replacement, text)
    return text
