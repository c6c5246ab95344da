"""A rewritten text, with the edits that lead to it and the way back."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from aforesaid.document import Document, Turn
from aforesaid.errors import InputError


@dataclass(frozen=True, slots=True)
class Edit:
    """`old`, from `start` to `end` of the document, became `new`, from `new_start` to `new_end`.

    It covers the mention, and the verb too if that had to change.
    """

    start: int
    end: int
    new_start: int
    new_end: int
    old: str
    new: str
    mention: int
    entity: int
    antecedent: int | None
    """The mention whose words became the name. None for a speaker's name or a list of parts."""
    score: float | None
    """How likely the name is right. None if the document has no scores."""


@dataclass(frozen=True, repr=False)
class Rewritten:
    """The rewriting of a document from `start` to `end`. The offsets of `turns` are into the new `text`."""

    text: str
    turns: tuple[Turn, ...]
    edits: tuple[Edit, ...]
    start: int
    end: int
    id: str | None = field(default=None, compare=False)

    def to_new(self, offset: int) -> int:
        """Where an offset of the document lies in `text`. One inside an edit goes to the edit's start."""
        _check(offset, self.start, self.end)
        if not (count := bisect_right(self.edits, offset, key=lambda edit: edit.start)):
            return offset - self.start
        edit = self.edits[count - 1]
        return edit.new_start if offset < edit.end else edit.new_end + offset - edit.end

    def to_old(self, offset: int) -> int:
        """Where an offset of `text` lies in the document. One inside an edit goes to the edit's start."""
        _check(offset, 0, len(self.text))
        if not (count := bisect_right(self.edits, offset, key=lambda edit: edit.new_start)):
            return offset + self.start
        edit = self.edits[count - 1]
        return edit.start if offset < edit.new_end else edit.end + offset - edit.new_end

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, for JSON."""
        turns, edits = list(map(asdict, self.turns)), list(map(asdict, self.edits))
        return {
            "id": self.id,
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "turns": turns,
            "edits": edits,
        }

    def __str__(self) -> str:
        """The text or, for a conversation, a "Name: text" line for each turn."""
        lines = [f"{turn.speaker}: {turn.text}" if turn.speaker else turn.text for turn in self.turns]
        return "\n".join(lines) if lines else self.text

    def __repr__(self) -> str:
        opening = self.text if len(self.text) <= 50 else self.text[:49] + "…"
        return f"Rewritten({opening!r}, {len(self.edits)} edits)"


def apply(document: Document, edits: Iterable[Edit], start: int, end: int) -> Rewritten:
    """Makes the edits, which must be in order and apart, and gives them their new offsets."""
    pieces, placed = [], []
    done, shift = start, -start
    for edit in edits:
        pieces += [document.text[done : edit.start], edit.new]
        placed.append(replace(edit, new_start=edit.start + shift, new_end=edit.start + shift + len(edit.new)))
        done, shift = edit.end, placed[-1].new_end - edit.end
    text = "".join(pieces) + document.text[done:end]
    result = Rewritten(text, (), tuple(placed), start, end, document.id)

    turns = document.turns
    if (start, end) != (0, len(document.text)):
        first = bisect_right(turns, start, key=lambda turn: turn.end)
        turns = turns[first : bisect_left(turns, end, key=lambda turn: turn.start)]
    spans = [(result.to_new(max(turn.start, start)), result.to_new(min(turn.end, end))) for turn in turns]
    moved = (replace(turn, start=a, end=b, text=text[a:b]) for turn, (a, b) in zip(turns, spans, strict=True))
    return replace(result, turns=tuple(moved))


def _check(offset: int, least: int, most: int) -> None:
    if not least <= offset <= most:
        raise InputError(f"the offset must be from {least} to {most}, not {offset}")
