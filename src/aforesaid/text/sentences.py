"""Grouping words into sentences. In doubt there is no break, since a wrong one loses mentions."""

import re
from collections.abc import Iterator, Sequence

from aforesaid.document import Span
from aforesaid.text.tokens import OPENERS, TITLES

_STOPS = ".!?…。"
_CLOSERS = "\"')]}*_`"
_FOOTNOTE = re.compile(r"\s?\[\d{1,3}\]")
_NEXT_WORD = re.compile(r"""[\s"'(\[*_`]{0,40}(.?)""")
_OPENER = re.compile(rf"""["(]?(?:{OPENERS})\b(?!\.)""")
_NEVER_LAST = re.compile(rf"(?i:{TITLES}|e\.g|i\.e|v|p\.s)\.")
_ASIDE = re.compile(r"[^()]{0,100}\)")


def find_sentences(text: str, tokens: Sequence[Span]) -> Iterator[Span]:
    """The sentences that the tokens of one block make, in a text that `simplify` has prepared."""
    first, bracket = 0, None
    for index, (start, end) in enumerate(tokens):
        mark = text[end - 1]
        if mark in "()":
            bracket = end if mark == "(" else None
        if mark not in _STOPS or index < first:
            continue
        last = _with_closers(text, tokens, index)
        aside = _ASIDE.match(text, bracket) if bracket else None
        numbering = index == first + 1 and start - tokens[first].start <= 2 and text[start - 1].isdigit()
        if numbering or last + 1 == len(tokens) or (aside and aside.end() > tokens[last].end):
            continue
        if _ends_sentence(text, tokens[index], tokens[last], tokens[last + 1]):
            yield Span(tokens[first].start, tokens[last].end)
            first = last + 1
    if tokens:
        yield Span(tokens[first].start, tokens[-1].end)


def _with_closers(text: str, tokens: Sequence[Span], index: int) -> int:
    """The last of the quotation marks, brackets and footnotes that follow a stop."""
    while index + 1 < len(tokens):
        end, following = tokens[index].end, tokens[index + 1]
        if text[following.start] in _CLOSERS and following.start == end:
            index += 1
        elif index + 3 < len(tokens) and _FOOTNOTE.match(text, end):
            index += 3
        else:
            break
    return index


def _ends_sentence(text: str, stop: Span, last: Span, following: Span) -> bool:
    mark = text[stop.start : stop.end]
    if mark[0] not in _STOPS:  # an abbreviation
        return not _NEVER_LAST.fullmatch(mark) and bool(_OPENER.match(text, following.start))
    if following.start == last.end:
        return mark == "。" or bool(_OPENER.match(text, following.start))
    upcoming = _NEXT_WORD.match(text, following.start)
    letter = upcoming[1] if upcoming else ""
    if letter.islower():  # people who type without capitals still end their sentences
        return stop == last and mark == "." and letter == text[following.start]
    if mark.startswith(("..", "…")):
        return bool(_OPENER.match(text, following.start))
    return letter not in _STOPS + ",;:)]–—"
