"""Transcripts in plain text: "Name: text" logs, Google Meet's among them, and Otter's layout."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from aforesaid.document import Document
from aforesaid.formats.block import AS_TEXT, bad_line
from aforesaid.formats.transcripts import otter
from aforesaid.formats.transcripts.cues import TIME, Cue, document_of, seconds
from aforesaid.formats.transcripts.labels import Labelled, speakers_among, split_label
from aforesaid.formats.transcripts.margins import is_title_case, prose_in, without_footer, without_notices
from aforesaid.formats.transcripts.talk import TALK, is_faq, is_talk, without_code

_TIME_MARK = re.compile(rf"[#*\[( ]{{0,9}}({TIME})[*\]) ]{{0,9}}(?:\{{#[^{{}}]*\}})?")
_HEADING = re.compile(r"#{1,6}\s")
_IDENTIFIER = re.compile(r"\d{3}|\w@\w")
_SAMPLE = 10_000  # lines


def detect(lines: Sequence[str]) -> bool:
    """Prose, forms and glossaries have colons too, so the labels must carry the text and it must be talk."""
    lines = without_notices(without_footer(lines[:_SAMPLE]))
    prose = without_code(lines)
    if otter.fits(prose):
        cues = list(otter.cues(prose))
        return any(cue.start is not None for cue in cues) or is_talk(cues)
    turns = _labelled(prose)
    if len(turns) < 2 or prose[: min(turns)] != lines[: min(turns)]:  # no log opens with code
        return False
    rows = [
        row for row in range(min(turns), len(prose)) if prose[row] and not _TIME_MARK.fullmatch(prose[row])
    ]
    if not _carry(turns, rows, prose):
        return False
    recurs = len({turn.label for turn in turns.values()}) < len(turns)
    # An agenda has times of day too, but each item once.
    if all(turn.stamped and (recurs or turn.start is not None) for turn in turns.values()):
        return True
    cues = list(_cues(prose, turns))
    in_sections = any(_HEADING.match(prose[row]) for row in rows)
    return (recurs or not in_sections) and is_talk(cues, in_sections=in_sections) and not is_faq(cues, lines)


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    lines = without_notices(without_footer(lines))
    prose = without_code(lines)
    if otter.fits(prose):
        yield document_of(otter.cues(lines), path)
        return
    turns = _labelled(prose)
    if not turns and any(lines):
        row = next(row for row, line in enumerate(lines) if line)
        raise bad_line(
            path, row + 1, f'no line begins with a speaker, as in "Ann: Hello"; for prose, {AS_TEXT}'
        )
    yield document_of(_cues(lines, turns), path)


def _carry(turns: dict[int, Labelled], rows: Sequence[int], lines: Sequence[str]) -> bool:
    """Whether the labels account for most of the text. `rows` have words, from the first turn on."""
    introduction = sum(map(len, prose_in(lines[: min(turns)])))
    speakers = Counter(turn.label for turn in turns.values())
    if len(speakers) == 1:
        return len(turns) == len(rows) and not introduction
    if len(speakers) == len(turns) and not all(turn.stamped for turn in turns.values()):
        return 2 * len(turns) > len(rows) and not introduction
    # Wrapped speech has many lines to a label, but few paragraphs.
    paragraphs = sum(row in turns or not lines[row - 1] for row in rows)
    recurring = sum(count > 1 for count in speakers.values())
    longest = 4 if recurring > 1 else 2  # paragraphs to a turn, on average
    return longest * len(turns) >= paragraphs and introduction < sum(len(lines[row]) for row in rows)


def _labelled(lines: Sequence[str]) -> dict[int, Labelled]:
    """The lines that name a speaker, by row."""
    split = {row: split_label(line) for row, line in enumerate(lines) if line}
    speakers = speakers_among(split.values())
    turns = {row: line for row, line in split.items() if line and line.label in speakers}
    timed = {turn.label for turn in turns.values() if turn.stamped}
    # Where the speakers have a time on every line, a label without one was typed or pasted.
    if len(timed) > 1 and all(turn.stamped for turn in turns.values() if turn.label in timed):
        return {row: turn for row, turn in turns.items() if turn.stamped}
    return _without_forms(_without_header(turns))


def _fields(turns: dict[int, Labelled]) -> set[int]:
    """The rows that may give a value rather than speech."""
    counts = Counter(turn.label for turn in turns.values())
    return {
        row
        for row, turn in turns.items()
        if counts[turn.label] == 1 and not (turn.stamped or TALK.search(turn.text) or turn.text[-1:] in ".…")
    }


def _without_header(turns: dict[int, Labelled]) -> dict[int, Labelled]:
    """Lines at the top such as "Budget Review: Third Quarter" and "Host: Ann Lee" are nobody's words."""
    fields = _fields(turns)
    header = list(takewhile(lambda row: row in fields and is_title_case(turns[row].text), turns))
    # A lone word may as well be speech: "Cy: Right".
    if len(turns) - len(header) < 2 or not any(" " in turns[row].text for row in header):
        return turns
    return dict(list(turns.items())[len(header) :])


def _without_forms(turns: dict[int, Labelled]) -> dict[int, Labelled]:
    """A run of lines such as "Model: BX-200" and "Colour: red" belongs to the turn it was pasted into."""
    pasted: set[int] = set()
    for are_fields, group in groupby(turns, _fields(turns).__contains__):
        rows = list(group)
        if are_fields and len(rows) > 1 and any(_IDENTIFIER.search(turns[row].text) for row in rows):
            pasted.update(rows)
    spoken = {row: turn for row, turn in turns.items() if row not in pasted}
    return spoken if len({turn.label for turn in spoken.values()}) > 1 else turns


def _cues(lines: Sequence[str], turns: dict[int, Labelled]) -> Iterator[Cue]:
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
