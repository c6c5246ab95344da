"""Finding quoted speech, in which "I" and "you" are not the speaker's own."""

import re
from collections.abc import Iterator

from aforesaid.document.items import Span

_DOUBLE = re.compile(r"""["“”„«»]|(?<!`)``(?!`)|''""")
_OPENING, _CLOSING = ("“", "„", "«", "``"), ("”", "»")
_LONGEST = 900  # characters; a stray mark must not put the rest of a text in quotes
# Single marks are apostrophes too, so they count only in a pair, and not as the start of "'em" or "'90s".
_SINGLE = re.compile(
    r"""(?<![^\s(\[—]) ['‘] (?! (?i:s|m|d|re|ve|ll|em|n|till?|cause|bout|tis|twas)\b ) (?=[^\W\d])
    (?: [^'‘’\n] | (?<=\w)['’](?=\w) | \n(?![ \t\r]*\n) ){1,600} (?<=\S) ['’] (?!\w)""",
    re.VERBOSE,
)


def quotations(text: str, start: int, end: int) -> list[Span]:
    """The outermost ones in a stretch of the text, such as a turn, with their marks and in order."""
    singles = (Span(*match.span()) for match in _SINGLE.finditer(text, start, end))
    found: list[Span] = []
    for span in sorted([*_in_double_marks(text, start, end), *singles]):
        if not found or span.start >= found[-1].end:
            found.append(span)
    return found


def _in_double_marks(text: str, start: int, end: int) -> Iterator[Span]:
    opened = None
    for mark in _DOUBLE.finditer(text, start, end):
        before, after = text[max(mark.start() - 1, 0) : mark.start()], text[mark.end() : mark.end() + 1]
        spaced_before, spaced_after = not before.strip(), not after.strip()
        opens = mark[0] in _OPENING or (spaced_before and not spaced_after)
        closes = mark[0] in _CLOSING or (spaced_after and not spaced_before)
        if opened is None:
            opened = None if closes else mark.start()
        elif opens or (mark.start() - opened > _LONGEST and not closes):
            if (
                before == "\n" and mark.start() - opened < 3 * _LONGEST
            ):  # a speech that goes on in a new paragraph
                yield Span(opened, mark.start())
            opened = mark.start()
        else:
            yield Span(opened, mark.end())
            opened = None
