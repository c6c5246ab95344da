"""SubRip subtitles."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from aforesaid.document import Document
from aforesaid.formats.block import AS_TEXT, bad_line
from aforesaid.formats.transcripts import subtitles
from aforesaid.formats.transcripts.cues import document_of
from aforesaid.formats.transcripts.margins import prose_in

_TAG = re.compile(r"</?(?:[ibus]|font)\b[^<>]*>|\{\\[^{}]*\}", re.IGNORECASE)


def detect(lines: Sequence[str]) -> bool:
    """Prose above the first timing makes that an example, in a text about subtitles."""
    opening = subtitles.opening(lines)
    above = list(takewhile(lambda line: not subtitles.TIMING.fullmatch(line), opening))
    return len(above) < len(opening) and not any(any(prose_in([line])) for line in above)


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    captions = subtitles.captions([_TAG.sub("", line) for line in lines], path)
    if not captions and any(map(str.strip, lines)):
        raise bad_line(
            path, 1, f"no subtitle has times such as 00:00:01,200 --> 00:00:02,400; for prose, {AS_TEXT}"
        )
    yield document_of(subtitles.cues_by_label(captions), path)
