"""Transcripts in plain text: "Name: text" logs, Google Meet's among them, and Otter's layout."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from aforesaid.document import Document
from aforesaid.formats.block import AS_TEXT, bad_line
from aforesaid.formats.transcripts import otter
from aforesaid.formats.transcripts.cues import TIME, Cue, document_of, seconds
from aforesaid.formats.transcripts.labels import Labelled, speakers_among, split_label
from aforesaid.formats.transcripts.margins import is_title_case, prose_in, without_footer

_TIME_MARK = re.compile(rf"[#*\[( ]{{0,9}}({TIME})[*\]) ]{{0,9}}(?:\{{#[^{{}}]*\}})?")
_TALK = re.compile(
    r"[?!]|\b(?:i|me|my|we|us|our|you|your|he|him|his|she|her|it|they|them|their|"
    r"yes|yeah|no|ok|okay|sure|hi|hey|hello|morning|afternoon|evening|welcome|thanks|please|sorry)\b",
    re.IGNORECASE,
)
_SAMPLE = 10_000  # lines


def detect(lines: Sequence[str]) -> bool:
    """Prose, forms and glossaries have colons too, so the labels must carry the text and it must be talk."""
    lines = without_footer(lines[:_SAMPLE])
    if otter.fits(lines):
        return True
    turns = _labelled(lines)
    if len(turns) < 2:
        return False
    first = min(turns)
    rows = [row for row in range(first, len(lines)) if lines[row] and not _TIME_MARK.fullmatch(lines[row])]
    introduction = sum(map(len, prose_in(lines[:first])))
    speakers = Counter(turn.label for turn in turns.values())
    stamped = all(turn.stamped for turn in turns.values())
    if len(speakers) == 1:
        carried = len(turns) == len(rows) and not introduction
    elif len(speakers) == len(turns):
        has_sections = any(lines[row].startswith("#") for row in rows)
        carried = 2 * len(turns) + stamped > len(rows) and not introduction and not has_sections
    else:
        # Wrapped speech has many lines to a label, but few paragraphs.
        paragraphs = sum(row in turns or not lines[row - 1] for row in rows)
        recurring = sum(count > 1 for count in speakers.values())
        longest = 4 if recurring > 1 else 2  # paragraphs to a turn, on average
        carried = longest * len(turns) >= paragraphs and introduction < sum(len(lines[row]) for row in rows)
    speech = (turns[row].text if row in turns else lines[row] for row in rows)
    return carried and (stamped or any(map(_TALK.search, speech)))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    lines = without_footer(lines)
    yield document_of(otter.cues(lines) if otter.fits(lines) else _cues(lines, path), path)


def _labelled(lines: Sequence[str]) -> dict[int, Labelled]:
    """The lines that name a speaker, by row."""
    split = {row: split_label(line) for row, line in enumerate(lines) if line}
    speakers = speakers_among(split.values())
    return _without_header({row: line for row, line in split.items() if line and line.label in speakers})


def _without_header(turns: dict[int, Labelled]) -> dict[int, Labelled]:
    """Lines at the top such as "Budget Review: Third Quarter" and "Host: Ann Lee" are nobody's words."""
    counts = Counter(turn.label for turn in turns.values())

    def is_field(turn: Labelled) -> bool:
        spoken = turn.stamped or _TALK.search(turn.text) or turn.text[-1:] in ".…"
        return counts[turn.label] == 1 and not spoken and is_title_case(turn.text)

    header = list(takewhile(is_field, turns.values()))
    # A lone word may as well be speech: "Cy: Right".
    if len(turns) - len(header) < 2 or not any(" " in field.text for field in header):
        return turns
    return dict(list(turns.items())[len(header) :])


def _cues(lines: Sequence[str], path: str) -> Iterator[Cue]:
    turns = _labelled(lines)
    if not turns and any(lines):
        row = next(row for row, line in enumerate(lines) if line)
        raise bad_line(
            path, row + 1, f'no line begins with a speaker, as in "Ann: Hello"; for prose, {AS_TEXT}'
        )
    first = min(turns, default=0)
    yield from (Cue(None, paragraph) for paragraph in prose_in(lines[:first]))
    current, marked = Cue(None, ""), None
    for row, line in enumerate(lines):
        if mark := _TIME_MARK.fullmatch(line):
            marked = seconds(mark[1])
        elif turn := turns.get(row):
            current = Cue(turn.label, turn.text, marked if turn.start is None else turn.start, turn.end)
            marked = None
            yield current
        elif row > first:
            yield current._replace(text=line)
