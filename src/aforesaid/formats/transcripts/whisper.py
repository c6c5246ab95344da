"""The JSON of Whisper and WhisperX, or a bare list of their segments."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from aforesaid.document import Document
from aforesaid.document.record import Record
from aforesaid.formats.block import at_line
from aforesaid.formats.json import values
from aforesaid.formats.transcripts.cues import Cue, document_of

_OBJECT = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_SEGMENTS = re.compile(r'"segments"\s*:\s*\[')
_SEGMENT_KEYS = [re.compile(rf'"{key}"\s*:') for key in ("start", "end", "text")]


def detect(lines: Sequence[str]) -> bool:
    content = "\n".join(lines)
    if not (opening := _OBJECT.match(content)):
        return False
    first = content[: content.find("}")]
    return bool(_SEGMENTS.search(content)) or (
        "[" in opening[0] and all(key.search(first) for key in _SEGMENT_KEYS)
    )


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    loose: list[Cue] = []
    for number, data in values(lines, path):
        with at_line(path, number):
            record = Record(data)
            if record.get("segments") is not None:
                yield document_of(map(_cue, record.records("segments")), path)
            elif "start" in data:
                loose.append(_cue(record))
            else:
                raise record.error("segments", "a list")
    if loose:
        yield document_of(loose, path)


def _cue(segment: Record) -> Cue:
    speaker = _speaker(segment)
    if speaker is None:
        votes = Counter(filter(None, map(_speaker, segment.records("words"))))
        speaker = max(votes, key=votes.__getitem__, default=None)
    start, end = segment.optional_number("start"), segment.optional_number("end")
    return Cue(speaker, segment.string("text"), start, end)


def _speaker(record: Record) -> str | None:
    numbered = isinstance(record.get("speaker"), int)
    return str(record.get("speaker")) if numbered else record.optional_string("speaker") or None
