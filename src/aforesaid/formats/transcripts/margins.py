"""What exports put around the speech: titles above it, and notices below."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from aforesaid.formats.transcripts.cues import tidy
from aforesaid.formats.transcripts.labels import split_label

_HEADING = re.compile(r"\W*transcript\W*", re.IGNORECASE)
_FOOTER = re.compile(
    r"[#*_ ]{0,9}(?:Transcribed by \S+\Z|(?:Meeting|Transcription) ended after \d|This editable transcript)"
)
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


def is_title_case(text: str) -> bool:
    return all(not word[0].islower() or _MINOR_WORD.match(word) for word in text.split())


def prose_in(preamble: Sequence[str]) -> Iterator[str]:
    """The paragraphs above the first turn that are text to keep, rather than a title or a list of names."""
    if any(_HEADING.fullmatch(line) for line in preamble[1:]):
        return  # Google Meet's front matter
    for _, group in groupby(preamble, bool):
        lines = list(group)
        paragraph = " ".join(lines)
        ends_sentence = _SENTENCE_END.search(paragraph[-2:]) and len(paragraph.split()) > 2
        is_title = len(lines) == 1 and (paragraph.startswith("#") or is_title_case(paragraph))
        if (ends_sentence and not is_title) or any(len(line.split()) > _LONGEST_TITLE for line in lines):
            yield paragraph
