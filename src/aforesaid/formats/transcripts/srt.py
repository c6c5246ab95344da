"""SubRip subtitles."""

import re
from collections.abc import Iterator, Sequence

from aforesaid.document import Document
from aforesaid.formats.block import bad_line
from aforesaid.formats.transcripts import subtitles
from aforesaid.formats.transcripts.cues import document_of

_TAG = re.compile(r"</?(?:[ibus]|font)\b[^<>]*>|\{\\[^{}]*\}", re.IGNORECASE)


def detect(lines: Sequence[str]) -> bool:
    return any(map(subtitles.TIMING.fullmatch, subtitles.opening(lines)))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    captions = subtitles.captions([_TAG.sub("", line) for line in lines], path)
    if not captions and any(map(str.strip, lines)):
        raise bad_line(
            path, 1, "no subtitle has times such as 00:00:01,200 --> 00:00:02,400; for prose, use --from text"
        )
    yield document_of(subtitles.cues_by_label(captions), path)
