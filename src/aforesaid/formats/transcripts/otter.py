"""The layout of Otter, Teams, Slack and Zoom: each paragraph under a name and a time."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from aforesaid.formats.transcripts.cues import Cue
from aforesaid.formats.transcripts.headers import TWO_NUMBERS, has_speech, headers_in
from aforesaid.formats.transcripts.labels import looks_like_name, split_label
from aforesaid.formats.transcripts.margins import is_title_case, prose_in
from aforesaid.formats.transcripts.talk import is_talk


def fits(lines: Sequence[str]) -> bool:
    """Whether headers, rather than "Name:" labels, say who speaks, and most paragraphs have one."""
    headers = headers_in(lines)
    named = sum(header.name is not None for header in headers.values())
    first = min(headers, default=0)
    labels = (split_label(line) for row, line in enumerate(lines) if row > first or not is_title_case(line))
    labelled = sum(bool(line and looks_like_name(line.label)) for line in labels)
    paragraphs = sum(bool(line) and not before for before, line in zip(["", *lines], lines, strict=False))
    spoken = sum(has_speech(lines, headers, row, end) for row, end in pairwise([*headers, len(lines)]))
    return (
        len(headers) > 1
        and (named >= labelled or len(headers) > 2 * labelled)
        and 3 * len(headers) >= paragraphs
        and 2 * spoken > len(headers)
    )


def is_speech(lines: Sequence[str]) -> bool:
    """Agendas and lists of chapters have the layout too, but each item once."""
    headers = headers_in(lines).values()
    said = list(cues(lines))
    names = [header.name for header in headers if header.name]
    recurs = bool(names) and 3 * len(set(names)) <= 2 * len(names)
    is_list = all(header.place == "after" and TWO_NUMBERS.fullmatch(header.stamp) for header in headers)
    if is_list and not recurs:
        return is_talk(said) and any(cue.text.endswith("?") for cue in said)
    return is_talk(said) or any(
        header.start is not None and (recurs or not header.may_be_item) for header in headers
    )


def cues(lines: Sequence[str]) -> Iterator[Cue]:
    headers = headers_in(lines)
    names = {row - 1 for row, header in headers.items() if header.place == "above"}
    yield from (Cue(None, paragraph) for paragraph in prose_in(lines[: min([*headers, *names])]))
    for row, end in pairwise([*headers, len(lines)]):
        header = headers[row]
        yield from (Cue(header.name, lines[n], header.start) for n in range(row + 1, end) if n not in names)
