"""Resolved documents from marked-up text: "{Ann:a} lost {{her:a} keys:b}"."""

import re
from collections.abc import Sequence

from aforesaid.document import Builder, Document

_MARK = re.compile(r"\{|:(\w+)(?:=([\d.]+))?\}")


def marked(source: str | Sequence[tuple[str, str]], **parts: str) -> Document:
    """A letter names each mention's entity, and "=0.4" adds a link score.

    An entity named like a speaker is that speaker. `c="ab"` makes c a plural of a and b.
    """
    turns = [(None, source)] if isinstance(source, str) else source
    plain = [(speaker, _MARK.sub("", text)) for speaker, text in turns]
    builder = Builder(Document(text=plain[0][1]) if isinstance(source, str) else Document.from_turns(plain))
    opened, skipped = [], 0
    for mark in _MARK.finditer("\n".join(text for _, text in turns)):
        offset = mark.start() - skipped
        skipped += len(mark[0])
        if mark[1]:
            builder.add_mention(mark[1], opened.pop(), offset, link_score=float(mark[2]) if mark[2] else None)
        else:
            opened.append(offset)
    for speaker, _ in turns:
        if speaker:
            builder.set_speaker(speaker, speaker)
    for plural, members in parts.items():
        for member in members.split() if " " in members else members:
            builder.add_part(plural, member)
    return builder.build()
