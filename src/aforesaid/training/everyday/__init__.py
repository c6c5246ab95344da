"""Reading the model-labelled texts in this folder. Its README gives their notation."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from aforesaid.document import Document, Span
from aforesaid.errors import InputError
from aforesaid.text.segment import segment
from aforesaid.training.marks import annotated

_MARK = re.compile(r"[\[{]|\|(?P<label>[^\[\]{}|]+)[\]}]")
_TURN = re.compile(r"^@([^:\n]+): ", re.MULTILINE)


def read_split(split: str) -> Iterator[Document]:
    """The texts of "train" or of "dev"."""
    for path in sorted((Path(__file__).parent / split).glob("*.txt")):
        yield from _read(path)


def _read(path: Path) -> Iterator[Document]:
    for number, marked in enumerate(path.read_text(encoding="utf-8").split("\n---\n"), 1):
        try:
            yield replace(parse(marked.strip()), id=f"{path.stem}-{number}")
        except InputError as error:
            raise InputError(f"{path}: text {number}: {error}") from None


def parse(marked: str) -> Document:
    before, *turns = _TURN.split(marked)
    if before and turns:
        raise InputError("words come before the first turn")
    texts = [text.strip() for text in turns[1::2]] or [before]
    spans = list(_spans("\n".join(texts)))
    plain = [_MARK.sub("", text) for text in texts]
    document = segment(
        Document.from_turns(zip(turns[::2], plain, strict=True)) if turns else Document(text=plain[0])
    )
    if stray := re.search(r".{0,30}[\]}|]", document.text):
        raise InputError(f"a stray mark ends {stray[0]!r}")
    starts, ends = {token.start for token in document.tokens}, {token.end for token in document.tokens}
    for start, end in (span for span, _ in spans if span.start not in starts or span.end not in ends):
        raise InputError(f"{document.text[start:end]!r} does not start and end at the edges of words")
    return annotated(document, spans)


def _spans(marked: str) -> Iterator[tuple[Span, str]]:
    opened, hidden = [], 0
    for mark in _MARK.finditer(marked):
        at = mark.start() - hidden
        hidden += len(mark[0])
        if not mark["label"]:
            opened.append((at, mark[0]))
        elif opened and opened[-1][1] + mark[0][-1] in ("[]", "{}"):
            yield Span(opened.pop()[0], at), mark["label"]
        else:
            raise InputError(f"nothing opens {marked[max(mark.start() - 30, 0) : mark.end()]!r}")
    if opened:
        raise InputError("a bracket is not closed")
