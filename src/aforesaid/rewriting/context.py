"""What lies around a place in a document: the neighbouring words, who speaks, and whether it is code."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from aforesaid.document import Document, Span
from aforesaid.document.code import code_in
from aforesaid.document.quotations import quotations
from aforesaid.document.stretches import found_in, stretches

_REACH, _NEIGHBOURS = 120, 8  # characters, words
_WORD = re.compile(r"\n[ \t\r]*\n|['’](?:s|m|d|re|ve|ll)\b|[^\W_]+(?:-[^\W_]+)*(?:['’]t\b)?|[^\s*_]", re.I)
_INLINE_CODE = re.compile(r"`[^`]{1,80}`")
# Part of a word, a path or a pair of alternatives: "shes", "docs/it", "she-wolf", "he/she", "it.md", "$it".
_JOINED_BEFORE, _JOINED_AFTER = (
    re.compile(r"(?:[^\W_]|[\w)][-/\\=]|[$@#/\\])\Z"),
    re.compile(r"[^\W_]|[-/\\=@]\w|\.[a-z]|\("),
)


class Word(NamedTuple):
    form: str
    """In lower case, with a straight apostrophe. Empty past the edge of a turn or paragraph."""
    start: int
    end: int
    capitalised: bool = False

    @property
    def is_pause(self) -> bool:
        """Whether it is punctuation, or an edge."""
        return not self.form[-1:].isalnum()


class Voice(NamedTuple):
    """Within one voice, "I" and "you" keep their meaning."""

    speaker: str | None
    quotation: Span | None


class Context:
    def __init__(self, document: Document) -> None:
        self.text = document.text
        self._turns = document.turns
        self._sentences = document.sentences
        self._stretches = stretches(document)
        self._code, self._quotations = found_in(document, code_in), found_in(document, quotations)
        self._inline_code = [span for span in self._code if _INLINE_CODE.match(self.text, span.start)]
        curly, straight = (len(re.findall(rf"\w{mark}\w", self.text)) for mark in "’'")
        self.apostrophe = "’" if curly > straight else "'"

    def after(self, offset: int) -> list[Word]:
        """The next few words, padded with empty ones."""
        end = min(offset + _REACH, self._stretch(offset).end)
        return _padded(list(_WORD.finditer(self.text, offset, end)), offset)

    def before(self, offset: int) -> list[Word]:
        """The last few words, the nearest first, padded with empty ones."""
        start = max(offset - _REACH, self._stretch(offset).start)
        return _padded(list(_WORD.finditer(self.text, start, offset))[::-1], offset)

    def starts_sentence(self, offset: int) -> bool:
        """Whether a capital here may be owed to the place rather than to the word."""
        previous = self.before(offset)[0]
        sentence = _covering(self._sentences, offset)
        is_wrapped = sentence is not None and sentence.start < previous.end
        on_new_line = "\n" in self.text[previous.end : offset] and not is_wrapped
        return on_new_line or (previous.is_pause and previous.form not in (",", ";", "&"))

    def voice(self, offset: int) -> Voice:
        speaker = self._turns[self._turn(offset)].speaker if self._turns else None
        return Voice(speaker, _covering(self._quotations, offset))

    def is_prose(self, start: int, end: int) -> bool:
        """Whether a span is a word of its own, in one turn, outside code, addresses and link targets."""
        stretch = self._stretch(start)
        return not (
            not stretch.start <= start < end <= stretch.end
            or _covering(self._code, start)
            or _JOINED_BEFORE.search(self.text, max(start - 2, 0), start)
            or _JOINED_AFTER.match(self.text, end)
        )

    def rest_of_code(self, start: int, end: int) -> tuple[str, str]:
        """What lies before and after a span, of the inline code that its edges cut."""
        first, last = (_covering(self._inline_code, at) for at in (start, end - 1))
        return self.text[first.start : start] if first else "", self.text[end : last.end] if last else ""

    def _turn(self, offset: int) -> int:
        return max(bisect_right(self._stretches, offset, key=lambda span: span.start) - 1, 0)

    def _stretch(self, offset: int) -> Span:
        return self._stretches[self._turn(offset)]


def _covering(spans: Sequence[Span], offset: int) -> Span | None:
    count = bisect_right(spans, offset, key=lambda span: span.start)
    return spans[count - 1] if count and offset < spans[count - 1].end else None


def _padded(matches: list[re.Match[str]], offset: int) -> list[Word]:
    found = []
    for match in matches[:_NEIGHBOURS]:
        if match[0].isspace():
            break
        found.append(Word(match[0].lower().replace("’", "'"), *match.span(), match[0].istitle()))
    return found + [Word("", offset, offset)] * (_NEIGHBOURS + 3 - len(found))
