"""What exports put around the speech: titles above it, and notices within and below it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from aforesaid.formats.transcripts.cues import CLOCK, DATE, TIME, tidy
from aforesaid.formats.transcripts.labels import could_be_name, looks_like_name, split_label

_HEADING = re.compile(r"\W*transcript\W*", re.IGNORECASE)
_FOOTER = re.compile(
    r"[#*_ ]{0,9}(?:Transcribed by \S+\Z|(?:Meeting|Transcription) ended after \d|This editable transcript)"
)
_STAMP = rf"[\[(]?(?:{DATE})?{TIME}(?:{CLOCK})?[\])]?\s{{1,9}}(?:[-–|]\s)?"
_NOTICE = re.compile(
    rf"""
    {_STAMP} (?:\*\*\*|---|===|-!-|Messages\ and\ calls\ are\ end-to-end) \s .*
  | (?:{_STAMP})? [-*=_(\[\ ]{{0,9}}
    (?: (?P<who>\w[^:]{{0,59}}?) \s (?:has\s)?
        (?: (?:started|stopped) \s (?:transcription|recording)
          | (?:joined|left) \s the \s (?:meeting|call|(?:chat|conversation|channel)\.?) )
      | (?:Chat|Conversation|Session) \s (?:started|ended|closed) (?: (?::|\s(?:at|on)) \s \d .{{0,40}} )?
    ) [-*=_)\]\ ]{{0,9}}
    """,
    re.VERBOSE,
)
DATED = re.compile(rf"(?=[\[(]?{DATE}){_STAMP}")
"""How a messenger begins each entry, be it a message or a notice."""
_BEGINS_WITH_TIME = re.compile(_STAMP)
_ENDS_IN_TIME = re.compile(rf"{TIME}(?:{CLOCK})?[\])]?\Z")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)]?\Z")
_LONGEST_TITLE = 20  # words
_MINOR_WORD = re.compile(r"(?:an?|and|at|by|for|in|of|on|or|the|to|vs|with|de|van|von)\b")


def without_footer(lines: Sequence[str]) -> list[str]:
    """The lines, tidied, up to a notice among the last few that says the transcript is over."""
    lines = [tidy(line) for line in lines]
    last_rows = [row for row, line in enumerate(lines) if line][-4:]
    footer = next((row for row in last_rows if _FOOTER.match(lines[row])), len(lines))
    if any(split_label(line) for line in lines[footer + 1 :] if not _FOOTER.match(line)):  # the talk goes on
        return lines[:footer] + lines[footer + 1 :]
    return lines[:footer]


def without_notices(lines: Sequence[str]) -> list[str]:
    """Blanks lines such as "Ann joined the chat", unless they are what the header above them announces."""
    return [
        "" if _is_notice(line) and not _announces(above, line) else line
        for above, line in zip(["", *lines], lines, strict=False)
    ]


def _is_notice(line: str) -> bool:
    if not (match := _NOTICE.fullmatch(line)):
        return False
    return not match["who"] or (looks_like_name(match["who"]) and could_be_name(match["who"]))


def _announces(above: str, line: str) -> bool:
    if labelled := split_label(above):
        return not labelled.text
    if _ENDS_IN_TIME.search(above):
        return True
    return bool(_BEGINS_WITH_TIME.match(above)) and not (_BEGINS_WITH_TIME.match(line) or _is_notice(above))


def is_title_case(text: str) -> bool:
    return all(not word[0].islower() or _MINOR_WORD.match(word) for word in text.split())


def has_front_matter(preamble: Sequence[str]) -> bool:
    """Google Meet ends its title and attendees with the heading "Transcript"."""
    return any(_HEADING.fullmatch(line) for line in preamble[1:])


def prose_in(preamble: Sequence[str]) -> Iterator[str]:
    """The paragraphs above the first turn that are text to keep, rather than a title or a list of names."""
    if has_front_matter(preamble):
        return
    for _, group in groupby(preamble, bool):
        lines = list(group)
        paragraph = " ".join(lines)
        ends_sentence = _SENTENCE_END.search(paragraph[-2:]) and len(paragraph.split()) > 2
        is_title = len(lines) == 1 and (paragraph.startswith("#") or is_title_case(paragraph))
        if (ends_sentence and not is_title) or any(len(line.split()) > _LONGEST_TITLE for line in lines):
            yield paragraph
