"""What WebVTT and SRT share: timed blocks of lines, whose speakers are named only by convention."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from aforesaid.formats.block import bad_line
from aforesaid.formats.transcripts.cues import TIME, Cue, seconds, tidy
from aforesaid.formats.transcripts.labels import could_be_name, looks_like_name, speakers_among, split_label

TIMING = re.compile(rf"\s*({TIME})\s*-->\s*({TIME})(?:\s|\Z)")
_MEANT_AS_TIMING = re.compile(r"\d+:\S{0,20}\s{0,9}-{1,3}>|\d+:\d+:\d+[.,]\d|\S{0,20} --> \d+:\d")
_IDENTIFIER = re.compile(r"\d+|[0-9a-f-]{36}\S*")
_CHANGE = re.compile(r"(?:[-–]\s|-(?=[A-Z])|>>)\s*")
_NEARLY_ALL = 0.8


class Caption(NamedTuple):
    lines: list[str]
    start: float | None
    end: float | None


def opening(lines: Sequence[str]) -> list[str]:
    """The first lines with text, which leave room for a title. An example in Markdown is not among them."""
    first = islice(filter(None, map(str.strip, lines)), 12)
    return list(takewhile(lambda line: not line.startswith("```"), first))


def captions(lines: Sequence[str], path: str) -> list[Caption]:
    """The lines under each timing. Timings mark the blocks, since blank lines get lost and doubled."""
    lines = [tidy(line) for line in lines]
    timings = {row: match for row, line in enumerate(lines) if (match := TIMING.match(line))}
    for row, line in enumerate(lines):
        if row not in timings and _MEANT_AS_TIMING.match(line):
            raise bad_line(
                path, row + 1, f"expected times such as 00:00:01.200 --> 00:00:02.400, not {line[:60]!r}"
            )
    rows = list(timings)
    found = []
    for row, following in zip(rows, [*rows[1:], len(lines)], strict=False):
        body = _without_identifier(lines[row + 1 : following], following < len(lines))
        found.append(Caption(list(filter(None, body)), seconds(timings[row][1]), seconds(timings[row][2])))
    return found


def _without_identifier(body: list[str], has_next: bool) -> list[str]:
    """The lines between two timings, less the one that names the second cue."""
    last = max((row for row, line in enumerate(body) if line), default=0)
    signs = (
        last > 0 and not body[last - 1],
        has_next and last == len(body) - 1,
        bool(body and _IDENTIFIER.fullmatch(body[last])) and any(body[:last]),
    )
    return body[:last] if sum(signs) >= 2 else body


def cues_by_label(captions: Sequence[Caption]) -> Iterator[Cue]:
    """A speaker goes on until "Name:" names another, or a dash shows that there is another."""
    captions = [caption for caption in captions if caption.lines]
    if len(captions) > 1 and all(map(_is_headed_by_name, captions)):
        yield from (Cue(lines[0], " ".join(lines[1:]), start, end) for lines, start, end in captions)
        return
    openings = [
        split_label(_undashed(line))
        for caption in captions
        for row, line in enumerate(caption.lines)
        if row == 0 or _CHANGE.match(line)
    ]
    speakers = speakers_among(openings)
    likely = [
        line.label for line in openings if line and (line.label in speakers or could_be_name(line.label))
    ]
    if len(likely) > 1 and len(likely) >= _NEARLY_ALL * len(openings):
        speakers = set(likely)  # where every cue has a label, a name need neither recur nor have capitals
    named = [bool(line and line.label in speakers) for line in openings]
    if sum(named) == 1 and not named[0]:
        speakers = set()  # a lone colon in subtitles that name nobody
    speaker = None
    for lines, start, end in captions:
        for line in lines:
            text = _undashed(line)
            if (labelled := split_label(text)) and labelled.label in speakers:
                speaker = labelled.label
                yield Cue(speaker, labelled.text, start, end)
            else:
                speaker = speaker if text == line else None
                yield Cue(speaker, text, start, end, interrupts=text != line)


def _undashed(line: str) -> str:
    return line[change.end() :] if (change := _CHANGE.match(line)) else line


def _is_headed_by_name(caption: Caption) -> bool:
    """As in the Word version of a Teams transcript."""
    name, *speech = caption.lines
    return (
        bool(speech)
        and looks_like_name(name)
        and ":" not in name
        and name[-1] not in ".,!?"
        and not speech[0].isupper()
    )
