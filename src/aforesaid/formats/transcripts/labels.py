"""Telling a speaker's label from any other words before a colon."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from aforesaid.formats.transcripts.cues import CLOCK, DATE, TIME, seconds

_PHONE = r"[+(]?\d[\d ().-]{5,20}\d"
_ADDRESS = re.compile(rf"{_PHONE}|[^\s@]+@[^\s@]+")
_LINE = re.compile(
    rf"""
    (?: [\[(]? (?P<date>{DATE})? (?P<start>{TIME}) (?!:?\d) (?P<clock>{CLOCK})?
        (?: \s?(?:-->|[-–])\s? (?P<end>{TIME}) (?!:?\d) )? [\])]? \s{{0,9}} (?:[-–|]\s)? )?
    (?:\*\*|__)? (?: \[(?P<bracketed>[^\[\]:]{{1,60}})\]
                   | (?P<name> (?: \w | (?={_PHONE})[+(] | (?(start)[^\s!-}}–—“”]|(?!)) )
                               [^:!?;"“”*<>=\[\]]{{0,59}}? (?: \s\[ [^\W\d] [^\[\]:]{{0,59}} \] )? ) )
    (?: (?:\*\*|__)? \s{{0,3}} [\[(]
        (?P<later_date>{DATE})? (?P<later>{TIME}) (?P<later_clock>{CLOCK})? [\])] )?
    (?:\*\*|__)? \s? : (?:\*\*|__)? (?:\s+|\Z)
    """,
    re.VERBOSE,
)
_ZOOM_CHAT = re.compile(
    rf"\A((?:{DATE})?{TIME}(?:{CLOCK})?\s)\s{{0,9}}From\s([^:]{{1,60}}?)(?:\s[Tt]o\s[^:]{{1,90}})?\s?:"
)
_WRAPPING = re.compile(r"\A~|[\u200e\u200f\u202a-\u202e\u2066-\u2069]")  # what WhatsApp puts around a name
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")  # as in "Ann (she/her)"
_DIRECTION = re.compile(r"(.+?) ([(\[][^/()\[\]]+[)\]])")
_PARTICLE = re.compile(
    r"(?:van|von|de[lnr]?|d[aiou]s?|l[ae]|bin|ibn|te[nr]|of|the|and|&|-)\Z|\w{1,3}[-'’]?[A-Z]"
)
SECTION = re.compile(
    r"verdict|rating|pros|cons|conclusions?|recommendations?|decisions?|actions?|outcomes?|next\ssteps?",
    re.IGNORECASE,
)
"""The headings of reviews and minutes."""
_NOT_A_SPEAKER = re.compile(
    rf"""\b(?: {SECTION.pattern}|
    notes?|nb|ps|p\.s|warning|caution|important|tip|hint|remember|reminder|update|edit|error|todo|fyi|
    examples?|summary|abstract|overview|background|introduction|results?|methods?|problem|solution|
    step|chapter|section|figure|table|source|references?|definition|description|keywords|
    input|output|usage|returns|status|reason|goal|question\s\d+|answer\s\d+|option|ingredients|
    title|date|time|duration|location|venue|subject|topic|agenda|attendees|participants|present|absent|speakers|
    transcript|transcription|recording|recorded|exported|generated|created|meeting|minutes|project|episode|
    author|name|from|to|cc|bcc|re|sent|email|address|version|language|file|tags|\w+\s(?:id|number)|
    added|changed|deprecated|removed|fixed
    )\b(?!\s(?-i:Manager|Lead|Host|Chair|Room))""",
    re.IGNORECASE | re.VERBOSE,
)
_ALSO_A_ROLE = re.compile(
    r"author|subject|source|(?:project|meeting)\s(?!name|title|date|id)\w+", re.IGNORECASE
)
_WORD_OF_A_CLAUSE = re.compile(
    r"\b(?:the|this|that|these|is|are|was|were|said|says|i|we|you|he|she|it|they|here|there|what|and|but|so|"
    r"for|in|to|like|one|two|three|first|second|next|finally|again|look|listen|things?|question)\b",
    re.IGNORECASE,
)
_MOST_WORDS = 6


class Labelled(NamedTuple):
    """A line that may name its speaker. Times are in seconds."""

    label: str
    text: str
    start: float | None
    end: float | None
    stamped: bool
    """Whether it has a time. A date or a time of day counts, but gives no `start`."""


def split_label(line: str) -> Labelled | None:
    """The parts of "[0:05] Ann: text" and its like."""
    line = _ZOOM_CHAT.sub(r"\1\2:", line)  # "10:01:02 From Ann to Everyone:"
    match = _LINE.match(line)
    if not match:
        return None
    label = " ".join(_WRAPPING.sub("", match["bracketed"] or match["name"]).split())
    time = match["start"] or match["later"]
    if (
        not label
        or len(_REMARK.sub("", label).split()) > _MOST_WORDS
        or (label.isdigit() and not (time or _ADDRESS.fullmatch(label)))
    ):
        return None
    of_day = any(match.group("date", "clock", "later_date", "later_clock"))
    start, end = (None, None) if of_day else (time, match["end"])
    return Labelled(label, line[match.end() :], seconds(start), seconds(end), bool(time))


def without_directions(lines: Mapping[int, Labelled]) -> dict[int, Labelled]:
    """Reads "ANN (aside): No" as "ANN: (aside) No". "Ann (Sales)" and "Ann (Legal)" stay two people."""
    labels = {line.label for line in lines.values()}
    moved = dict(lines)
    for row, line in lines.items():
        if match := _DIRECTION.fullmatch(line.label):
            name, remark = match.groups()
            signs = (name.isupper(), remark[1].islower(), name in labels)
            if sum(signs) >= 2:
                moved[row] = line._replace(label=name, text=f"{remark} {line.text}")
    return moved


def looks_like_name(label: str) -> bool:
    """Whether it is capitalised as "Ann", "Dr. van Dyke", "SPEAKER_01" and "Speaker 2" are, or an address."""
    words = _REMARK.sub("", label).split()
    named = [word for word in words if not word[0].islower()]
    return bool(_ADDRESS.fullmatch(label)) or (
        bool(named)
        and len(words) <= _MOST_WORDS
        and all(word in named or _PARTICLE.match(word) for word in words)
        and not _NOT_A_SPEAKER.match(label)
    )


def could_be_name(label: str) -> bool:
    """Whether it is neither a heading nor the start of a sentence, whatever its capitals."""
    words = _REMARK.sub("", label)
    return not (_NOT_A_SPEAKER.search(words) or _WORD_OF_A_CLAUSE.search(words))


def speakers_among(lines: Iterable[Labelled | None]) -> set[str]:
    """The labels that stand for speakers, given every line that could begin a turn."""
    lines = list(lines)
    found = [line for line in lines if line]
    counts = Counter(line.label for line in found)
    stamped = {line.label for line in found if line.stamped}
    # Where names go without capitals ("user", "ann"), their shape says nothing.
    uncased = 2 * sum(line.label[0].islower() for line in found) > len(lines)
    recurring = [label for label, count in counts.items() if count > 1 and _NOT_A_SPEAKER.match(label)]
    # In a run of emails or records, other fields recur beside "Subject" or "Author".
    roles = set(recurring) if all(map(_ALSO_A_ROLE.fullmatch, recurring)) else set()
    return (
        stamped
        | roles
        | {
            label
            for label, count in counts.items()
            if looks_like_name(label)
            or (
                not _NOT_A_SPEAKER.search(label)
                and len(label.split()) <= (3 if count > 1 else 2 if uncased else 0)
            )
        }
    )
