"""What every transcript comes down to: cues, which merge into turns."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from aforesaid.document import Document
from aforesaid.document.speakers import Spellings
from aforesaid.formats.block import stem

TIME = r"\d{1,4}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,7})?"
DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},?[\sT]"
CLOCK = r"\s?[AaPp](?:[Mm]\b|\.[Mm]\.)|Z"
"""What follows a `TIME` to make it a time of day."""
HOUR_AND_MINUTE = re.compile(r"(?:0?[1-9]|1\d|2[0-3]):[0-5]\d")
"""A `TIME` that may as well be an appointment as a place in a recording."""
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")


class Cue(NamedTuple):
    speaker: str | None
    text: str
    start: float | None = None
    end: float | None = None
    interrupts: bool = False
    """Whether another person speaks here, even if neither has a name."""


def tidy(line: str) -> str:
    """A line without the spaces around it, or a terminal's colour codes, or a messenger's direction marks."""
    return _COLOUR.sub("", line).strip().lstrip("\u200b\u200e\u200f").lstrip()


def seconds(time: str | None) -> float | None:
    """The seconds in a `TIME`: "1:02" is 62, and "1:02:03,5" is 3723.5."""
    if not time:
        return None
    parts = reversed(time.replace(",", ".").split(":"))
    return round(sum(float(part) * unit for part, unit in zip(parts, (1, 60, 3600), strict=False)), 7)


def document_of(cues: Iterable[Cue], path: str) -> Document:
    """A turn for each run of one speaker's cues, from the first start to the last end."""
    runs: list[list[Cue]] = []
    spellings = Spellings()
    for cue in cues:
        if not cue.text.strip():
            continue
        if not runs or cue.interrupts or spellings[cue.speaker] != spellings[runs[-1][0].speaker]:
            runs.append([])
        runs[-1].append(cue)
    turns = (
        (
            run[0].speaker,
            " ".join(cue.text.strip() for cue in run),
            next((cue.start for cue in run if cue.start is not None), None),
            max((cue.end for cue in run if cue.end is not None), default=None),
        )
        for run in runs
    )
    return replace(Document.from_turns(turns), id=stem(path))
