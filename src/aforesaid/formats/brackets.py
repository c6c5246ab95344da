"""A text with numbered brackets around its mentions, which may nest, cross or have gaps."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aforesaid.document import Mention

_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Run(NamedTuple):
    """A stretch of text or a bracket, with the innermost entity that it belongs to."""

    text: str
    entity: int | None
    is_bracket: bool = False


class _Piece(NamedTuple):
    start: int
    end: int
    entity: int


def bracket(text: str, mentions: Iterable[Mention], start: int, end: int) -> Iterator[Run]:
    """`text[start:end]` as in `[[her]₀ keys]₂`. Where two mentions cross, the later opens with its number."""
    pieces = (
        _Piece(max(piece.start, start), min(piece.end, end), mention.entity)
        for mention in mentions
        for piece in mention.pieces
    )
    position = start
    open_pieces: list[_Piece] = []  # the one that closes first is last

    def advance(to: int) -> Iterator[Run]:
        nonlocal position
        while open_pieces and open_pieces[-1].end <= to:
            piece = open_pieces.pop()
            yield Run(text[position : piece.end], piece.entity)
            yield Run("]" + subscript(piece.entity), piece.entity, True)
            position = piece.end
        yield Run(text[position:to], open_pieces[-1].entity if open_pieces else None)
        position = to

    for piece in sorted((p for p in pieces if p.start < p.end), key=lambda p: (p.start, -p.end)):
        yield from advance(piece.start)
        crosses = open_pieces and open_pieces[-1].end < piece.end
        yield Run("[" + (subscript(piece.entity) if crosses else ""), piece.entity, True)
        insort(open_pieces, piece, key=lambda p: -p.end)
    yield from advance(end)


def distribute(mentions: Iterable[Mention], starts: list[int]) -> list[list[Mention]]:
    """For each stretch of a text, given by where it starts, the mentions that reach into it."""
    found: list[list[Mention]] = [[] for _ in starts]
    for mention in mentions:
        for number in range(bisect_right(starts, mention.start) - 1, bisect_left(starts, mention.end)):
            found[number].append(mention)
    return found


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPT)
