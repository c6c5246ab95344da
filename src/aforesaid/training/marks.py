"""The labels that this project's own texts carry. `everyday/README.md` explains them."""

import re
from collections.abc import Iterable

from aforesaid.document import Builder, Document, Span
from aforesaid.errors import InputError

_LABEL = re.compile(r"(?P<entity>\d+)(?:=(?P<parts>\d+(?:\+\d+)+)|~(?P<anchor>\d+)|>(?P<stretch>[a-z]+))?")


def annotated(document: Document, marks: Iterable[tuple[Span, str]]) -> Document:
    builder = Builder(document)
    latest: dict[str, int] = {}
    stretches: dict[str, Span] = {}
    for span, label in sorted(marks, key=lambda mark: (mark[0].start, -mark[0].end)):
        shown = f"{document.text[span.start : span.end]}|{label}"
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
