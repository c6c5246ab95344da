"""Transcripts in plain text: "Name: text" logs, Google Meet's among them, and Otter's layout."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, pairwise, takewhile

from aforesaid.document import Document
from aforesaid.formats.block import AS_TEXT, bad_line
from aforesaid.formats.transcripts import otter
from aforesaid.formats.transcripts.cues import HOUR_AND_MINUTE, TIME, Cue, document_of, seconds
from aforesaid.formats.transcripts.labels import (
    SECTION,
    Labelled,
    speakers_among,
    split_label,
    without_directions,
)
from aforesaid.formats.transcripts.margins import (
    DATED,
    has_front_matter,
    is_title_case,
    prose_in,
    without_footer,
    without_notices,
)
from aforesaid.formats.transcripts.talk import TALK, is_faq, is_talk, without_code

_TIME_MARK = re.compile(rf"[#*\[( ]{{0,9}}({TIME})[*\]) ]{{0,9}}(?:\{{#[^{{}}]*\}})?")
_HEADING = re.compile(r"#{1,6}\s")
_OCCASION = re.compile(
    r"\b(?:call|chat|review|sync|meeting|interview|session|stand-?up|retro|planning|kick-?off|workshop|webinar|"
    r"podcast|lecture|hearing|briefing|discussion|conversation|update|notes|transcript)(?: #?\d+)?\Z",
    re.IGNORECASE,
)
_CREDIT = re.compile(r"host|guests?|chair|moderator|facilitator|organi[sz]er|team|place", re.IGNORECASE)
_FORM_FIELD = re.compile(
    r"model|product|item|serial|sku|order|invoice|account|ticket|ref|code|colou?r|size|quantity|amount|total|"
    r"phone|tel|mobile|e-mail|postcode|zip|city|country|company|device|browser|os",
    re.IGNORECASE,
)
_SAMPLE = 10_000  # lines


def detect(lines: Sequence[str]) -> bool:
    """Prose, forms and glossaries have colons too, so the labels must carry the text and it must be talk."""
    lines = without_notices(without_footer(lines[:_SAMPLE]))
    prose = without_code(lines)
    if otter.fits(prose):
        return otter.is_speech(prose)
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
    in_sections = any(
        _HEADING.match(prose[row])
        or (not recurs and SECTION.fullmatch(prose[row].partition(":")[0].strip("*_")))
        for row in rows
    )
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
    split = without_directions({row: found for row, line in enumerate(lines) if (found := split_label(line))})
    speakers = speakers_among(split.get(row) for row, line in enumerate(lines) if line)
    turns = {row: line for row, line in split.items() if line.label in speakers}
    timed = {turn.label for turn in turns.values() if turn.stamped}
    # Where the speakers have a time on every line, a label without one was typed or pasted.
    if len(timed) > 1 and all(turn.stamped for turn in turns.values() if turn.label in timed):
        return {row: turn for row, turn in turns.items() if turn.stamped}
    return _without_forms(_without_header(turns, lines))


def _fields(turns: dict[int, Labelled]) -> set[int]:
    """The rows that may give a value rather than speech."""
    counts = Counter(turn.label for turn in turns.values())
    return {
        row
        for row, turn in turns.items()
        if counts[turn.label] == 1 and not (turn.stamped or TALK.search(turn.text) or turn.text[-1:] in ".…")
    }


def _without_header(turns: dict[int, Labelled], lines: Sequence[str]) -> dict[int, Labelled]:
    """Capitals do not tell "Budget: Third Quarter" from "Ann: Good Luck Tom", so its label or place must."""
    rows = list(turns)
    top = list(takewhile(_fields(turns).__contains__, rows[:-2]))
    n_titles = 0
    for n, row in enumerate(top):
        label, text = turns[row].label, turns[row].text
        is_titled = _OCCASION.search(label) or (_CREDIT.fullmatch(label) and is_title_case(text))
        if (is_titled and n == n_titles) or has_front_matter(lines[row : rows[n + 1]]):
            n_titles = n + 1
    gaps = [not all(lines[row:following]) for row, following in pairwise(rows)]
    if True in gaps[n_titles : len(top)]:
        end = gaps.index(True, n_titles) + 1
        block, rest = ([turns[row] for row in part] for part in (rows[n_titles:end], rows[end:]))
        if _stands_apart(block, rest, is_spaced=2 * sum(gaps[end:]) > len(gaps[end:])):
            n_titles = end
    return {row: turns[row] for row in rows[n_titles:]}


def _stands_apart(block: Sequence[Labelled], rest: Sequence[Labelled], *, is_spaced: bool) -> bool:
    """Whether an opening paragraph is in title case, and laid out or labelled unlike the turns below."""
    return (
        all(is_title_case(line.text) for line in block)
        and any(" " in line.text for line in block)  # a lone word may as well be speech: "Cy: Right"
        and (
            len(block) > 1
            or not is_spaced
            or all(turn.label.count(" ") < block[0].label.count(" ") for turn in rest)
        )
    )


def _without_forms(turns: dict[int, Labelled]) -> dict[int, Labelled]:
    """A run of lines such as "Model: BX-200" and "Trim: red" belongs to the turn it was pasted into."""
    pasted: set[int] = set()
    for are_fields, group in groupby(turns, _fields(turns).__contains__):
        form = list(dropwhile(lambda row: not _FORM_FIELD.fullmatch(turns[row].label), group))
        if are_fields and len(form) > 1:
            pasted.update(form)
    spoken = {row: turn for row, turn in turns.items() if row not in pasted}
    return spoken if len({turn.label for turn in spoken.values()}) > 1 else turns


def _time_marks(lines: Sequence[str], turns: dict[int, Labelled]) -> dict[int, float | None]:
    """The times on lines of their own, by row, less those that somebody says."""
    times = {row: mark[1] for row, line in enumerate(lines) if (mark := _TIME_MARK.fullmatch(line))}
    spoken = (row for row, line in enumerate(lines) if line)
    for above, row in pairwise(spoken):
        if above in turns and not turns[above].text:  # a label awaits words
            times.pop(row, None)
    # "10:30" is a mark only among others that leave no doubt, and not in a turn that has its own time.
    first = min(turns, default=0)
    sure = {row for row in times if row < first or not HOUR_AND_MINUTE.fullmatch(lines[row])}
    is_marked = sure and not all(turn.stamped for turn in turns.values())
    return {row: seconds(time) for row, time in times.items() if is_marked or row in sure}


def _cues(lines: Sequence[str], turns: dict[int, Labelled]) -> Iterator[Cue]:
    first = min(turns, default=0)
    yield from (Cue(None, paragraph) for paragraph in prose_in(lines[:first]))
    marks = _time_marks(lines, turns)
    is_dated = all(DATED.match(lines[row]) for row in turns)
    current, marked = Cue(None, ""), None
    for row, line in enumerate(lines):
        if row in marks:
            marked = marks[row]
        elif turn := turns.get(row):
            current = Cue(turn.label, turn.text, marked if turn.start is None else turn.start, turn.end)
            marked = None
            yield current
        elif row > first and is_dated and (stamp := DATED.match(line)):  # an entry of its own: "Ann added Cy"
            current = Cue(None, line[stamp.end() :])
            yield current
        elif row > first:
            yield current._replace(text=line)
