"""The layout of Otter, Teams, Slack and Zoom: each paragraph under a line with a name and a time."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from aforesaid.formats.transcripts.cues import CLOCK, DATE, TIME, Cue, seconds
from aforesaid.formats.transcripts.labels import looks_like_name, split_label
from aforesaid.formats.transcripts.margins import is_title_case, prose_in

_HEADER = re.compile(
    rf"""
    (?: \[(?P<bracketed>\w[^\[\]:]{{0,59}})\] \s{{0,9}}
      | (?P<name>\w[^:]{{0,59}}?) (?P<gap>\s{{1,9}}(?:[-–—]\s)?) )??
    [\[(]? (?P<date>{DATE})? (?P<time>{TIME}) (?P<clock>{CLOCK})? [\])]?
    """,
    re.VERBOSE,
)
_TIME_OF_DAY = re.compile(rf"{TIME}(?:{CLOCK})")


def fits(lines: Sequence[str]) -> bool:
    """Whether headers, rather than "Name:" labels, say who speaks, and most paragraphs have one."""
    headers = _headers(lines)
    named = sum(cue.speaker is not None for cue in headers.values())
    first = min(headers, default=0)
    labels = (split_label(line) for row, line in enumerate(lines) if row > first or not is_title_case(line))
    labelled = sum(bool(line and looks_like_name(line.label)) for line in labels)
    paragraphs = sum(bool(line) and not before for before, line in zip(["", *lines], lines, strict=False))
    spoken = sum(any(lines[row + 1 : end]) for row, end in pairwise([*headers, len(lines)]))
    return (
        len(headers) > 1
        and (named >= labelled or len(headers) > 2 * labelled)
        and 3 * len(headers) >= paragraphs
        and 2 * spoken > len(headers)
    )


def cues(lines: Sequence[str]) -> Iterator[Cue]:
    headers = _headers(lines)
    first = min(headers)
    yield from (Cue(None, paragraph) for paragraph in prose_in(lines[:first]))
    current = headers[first]
    for row in range(first, len(lines)):
        if row in headers:
            current = headers[row]
        elif not _is_time_under_name(lines, row):
            yield current._replace(text=lines[row])


def _headers(lines: Sequence[str]) -> dict[int, Cue]:
    headers = {}
    for row, line in enumerate(lines):
        if not (match := _HEADER.fullmatch(line)):
            continue
        name = " ".join((match["bracketed"] or match["name"] or "").split())
        start = None if match["date"] or match["clock"] else seconds(match["time"])
        if _is_time_under_name(lines, row):
            headers[row - 1] = Cue(lines[row - 1], "")
        # After a single space, "Lunch at 12:30" is speech.
        elif match["gap"] not in (" ", " - ", " – ", " — ") or _opens_with_name(lines, row, name):
            headers[row] = Cue(name or None, "", start)
    # A title may end in a time of day, but no speech stands under it.
    rows = list(headers)
    if len(rows) > 1 and not any(lines[rows[0] + 1 : rows[1]]):
        del headers[rows[0]]
    return headers


def _opens_with_name(lines: Sequence[str], row: int, name: str) -> bool:
    return looks_like_name(name) and not (row and lines[row - 1])


def _is_time_under_name(lines: Sequence[str], row: int) -> bool:
    """Slack may break a header into two lines."""
    return bool(row and _TIME_OF_DAY.fullmatch(lines[row])) and _opens_with_name(
        lines, row - 1, lines[row - 1]
    )
