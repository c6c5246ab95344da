"""Finding the lines with a name and a time that head each turn."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from aforesaid.formats.transcripts.cues import CLOCK, DATE, HOUR_AND_MINUTE, TIME, seconds
from aforesaid.formats.transcripts.labels import could_be_name, looks_like_name, split_label

_DAY = r"""
    (?:Today|Yesterday) ,? \s (?:at\s)?
  | (?: [A-Z][a-z]{2,5}day | [A-Z][a-z]{2} \s \d\d? (?:st|nd|rd|th)? (?:,\s\d{4})? ) \s at \s
"""
_STAMP = rf"""
    (?P<stamp> [\[(]? (?: (?P<date>{DATE}) | (?P<day>{_DAY}) )? (?P<time>{TIME}) (?P<clock>{CLOCK})? [\])]? )
"""
_GAP = r"(?P<gap> \s{1,9} (?:[-–—]\s)? )"
_TIME_LAST = re.compile(
    rf"(?: \[(?P<bracketed>\w[^\[\]:]{{0,59}})\] \s{{0,9}} | (?P<name>\w[^:]{{0,59}}?) {_GAP} )?? {_STAMP}",
    re.VERBOSE,
)
_TIME_FIRST = re.compile(rf"{_STAMP} {_GAP} (?P<name>\w[^:]{{0,59}})", re.VERBOSE)
_NAME = re.compile(r"[^:]{0,59}[^:.,!?…]|[^:]{1,55} (?:[A-Z]|Jr|Sr)\.")
TWO_NUMBERS = re.compile(r"(\d+):(\d+)")
_FOLLOW_UP = 15  # minutes; a chat repeats the name after a longer pause

_Place = Literal["nowhere", "apart", "before", "after", "above"]


class Header(NamedTuple):
    """A line with a time, which may or may not turn out to head a turn."""

    name: str | None
    place: _Place
    """Where the name stands: "apart" is before the time, and set off by brackets or a wide gap."""
    stamp: str
    start: float | None

    @property
    def layout(self) -> tuple[_Place, bool, bool]:
        return self.place, self.start is None, self.stamp[0] in "[("

    @property
    def may_be_item(self) -> bool:
        """As in an agenda, whose times are round or stand first."""
        return self.place == "after" or bool(HOUR_AND_MINUTE.fullmatch(self.stamp) and self.stamp[-1] in "05")

    @property
    def minute(self) -> int:
        """Of the day, were this a time of day."""
        hour, minute = TWO_NUMBERS.findall(self.stamp)[0]
        return 60 * int(hour) + int(minute)


def headers_in(lines: Sequence[str]) -> dict[int, Header]:
    """By row. Speech may look like a header, as "Lunch at 12:30" does, but a file keeps to one layout."""
    found = {row: header for row, line in enumerate(lines) if (header := _split(line))}
    found |= _under_names(lines, found)
    layouts = Counter(
        header.layout for header in found.values() if header.name and looks_like_name(header.name)
    )
    usual = max(reversed(layouts), key=layouts.__getitem__, default=None)  # in a tie, the first is a title
    headers: dict[int, Header] = {}
    for row, header in found.items():
        is_name = looks_like_name(header.name or "")
        if header.place == "above" and header.layout != usual:
            header = header._replace(name=None, place="nowhere")
        elif header.place == "before":
            is_alike = usual and usual[0] in ("apart", "before") and _opens_paragraph(lines, row)
            if not (is_name and (header.layout == usual or is_alike)):
                continue
        elif header.place == "after":
            is_said = row - 1 in headers and TWO_NUMBERS.fullmatch(header.stamp)  # "10:30 Monday"
            if is_said or header.layout != usual or not (is_name or _is_handle(lines, row, header)):
                continue
        headers[row] = header
    # A title may end in a time of day, but no speech stands under it.
    for first, second in pairwise(list(headers)[:2]):
        is_reply = second == first + 1 and HOUR_AND_MINUTE.match(lines[second]) and not headers[second].name
        if not (is_reply or has_speech(lines, headers, first, second)):
            del headers[first]
    return dict(_with_lone_times_settled(lines, headers))


def _split(line: str) -> Header | None:
    place: _Place
    if match := _TIME_LAST.fullmatch(line):
        name = match["bracketed"] or match["name"]
        place = "before" if match["gap"] in (" ", " - ", " – ", " — ") else "apart" if name else "nowhere"
    elif (match := _TIME_FIRST.fullmatch(line)) and _NAME.fullmatch(match["name"]):
        name, place = match["name"], "after"
    else:
        return None
    start = None if any(match.group("date", "day", "clock")) else seconds(match["time"])
    return Header(" ".join(name.split()) if name else None, place, match["stamp"], start)


def _under_names(lines: Sequence[str], found: dict[int, Header]) -> dict[int, Header]:
    """Headers broken into two lines, if most times of their kind have a name above them."""
    times = {row: header for row, header in found.items() if not header.name}
    heads = {row for row, header in found.items() if header.place in ("nowhere", "apart")}
    named = {}
    for row, time in times.items():
        header = time._replace(name=lines[row - 1], place="above")
        is_free = row and heads.isdisjoint((row - 1, row - 2)) and _NAME.fullmatch(lines[row - 1])
        if is_free and (looks_like_name(lines[row - 1]) or _is_handle(lines, row - 1, header)):
            named[row] = header
    counts = Counter(time.layout for time in times.values())
    with_names = Counter(times[row].layout for row in named)
    return {
        row: header
        for row, header in named.items()
        if header.start is None or 2 * with_names[times[row].layout] > counts[times[row].layout]
    }


def _with_lone_times_settled(
    lines: Sequence[str], headers: dict[int, Header]
) -> Iterator[tuple[int, Header]]:
    """A time without a name is something said, a chat's follow-up, or an unknown speaker."""
    is_stacked = any(header.place == "above" for header in headers.values())
    last_row, last = 0, None
    for row, end in pairwise([*headers, len(lines)]):
        header = headers[row]
        if not header.name:
            label = split_label(lines[row - 1]) if row else None
            if header.stamp[0].isalpha() or (label and not label.text):
                continue
            if last and last.name:
                is_far = (
                    last.start is None
                    and header.start is not None
                    and (header.minute - last.minute) % 720 > _FOLLOW_UP
                )
                if is_far or row == last_row + 1 or not has_speech(lines, headers, row, end):
                    continue
                # Where names stand above full times, the line above this one may be a name that was missed.
                if last.start is None and not (is_stacked and header.start is None):
                    header = header._replace(name=last.name, start=None)
        last_row, last = row, header
        yield row, header


def has_speech(lines: Sequence[str], headers: dict[int, Header], row: int, end: int) -> bool:
    """Whether anything is said between two headers."""
    return any(lines[row + 1 : end - (end in headers and headers[end].place == "above")])


def _is_handle(lines: Sequence[str], row: int, header: Header) -> bool:
    """Whether a name such as "bo.chan" is vouched for by its place, or by a time of day."""
    name = header.name or ""
    return (
        len(name.split()) <= 3
        and could_be_name(name)
        and (header.start is None or _opens_paragraph(lines, row))
    )


def _opens_paragraph(lines: Sequence[str], row: int) -> bool:
    return not (row and lines[row - 1])
