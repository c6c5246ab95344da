"""Reading the model-labelled texts in this folder. Its README gives their notation."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from aforesaid.document import Builder, Document, Span
from aforesaid.errors import InputError
from aforesaid.text.segment import segment

_MARK = re.compile(r"[\[{]|\|(?P<label>[^\[\]{}|]+)[\]}]")
_LABEL = re.compile(r"(?P<entity>\d+)(?:=(?P<parts>\d+(?:\+\d+)+)|~(?P<anchor>\d+)|>(?P<stretch>[a-z]))?")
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
    return _annotated(document, sorted(spans, key=lambda item: (item[0].start, -item[0].end)))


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


def _annotated(document: Document, spans: list[tuple[Span, str]]) -> Document:
    starts, ends = {token.start for token in document.tokens}, {token.end for token in document.tokens}
    builder = Builder(document)
    latest: dict[str, int] = {}
    stretches: dict[str, Span] = {}
    for span, label in spans:
        shown = f"{document.text[span.start : span.end]}|{label}"
        if span.start not in starts or span.end not in ends:
            raise InputError(f"{shown!r} does not start and end at the edges of words")
        if label == "-":
            builder.add_non_referring(*span)
        elif label.isalpha():
            stretches[label] = span
        elif match := _LABEL.fullmatch(label):
            entity, parts, anchor, stretch = match.groups()
            targets = {*(parts.split("+") if parts else ()), *filter(None, [anchor, stretch])}
            if targets and (entity in latest or not targets <= {*latest, *stretches}):
                raise InputError(f"{shown!r} must be a first mention, and point to something earlier")
            latest[entity] = builder.add_mention(entity, *span)
            for part in parts.split("+") if parts else ():
                builder.add_part(entity, part)
            if anchor:
                builder.add_bridge(latest[entity], latest[anchor])
            if stretch:
                builder.add_deixis(latest[entity], [stretches[stretch]])
        else:
            raise InputError(f"{shown!r} has a label of no known form")
    return builder.build()
