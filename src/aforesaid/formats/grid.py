"""A document as numbered words and sentences, which is how the corpus formats write it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from aforesaid.document import Document, Origin, Span
from aforesaid.formats.losses import Losses

Run = tuple[int, int]
"""The first and the last of some neighbouring tokens."""


class Node(NamedTuple):
    """A word or an empty node. `number` is its position among the tokens, or among the empty nodes."""

    sentence: int
    number: int
    empty: bool


class Grid:
    """`number` counts the documents of the output, and names one that has no id."""

    def __init__(self, document: Document, number: int, losses: Losses) -> None:
        losses.inspect(document)
        if not document.tokens and document.text.strip():
            from aforesaid.text.segment import segment  # its tables take time to build

            document = segment(document)
        self.document, self.losses = document, losses
        self.name = document.id or f"document_{number}"
        # Result JSON from elsewhere may list them in any order.
        self.mentions = sorted(document.mentions, key=lambda mention: (mention.start, -mention.end))
        self.words = [document.text[start:end] for start, end in document.tokens]
        self._starts = [token.start for token in document.tokens]
        self._ends = [token.end for token in document.tokens]
        sentence_of = self._places([sentence.start for sentence in document.sentences])
        self.turn_of = self._places([turn.start for turn in document.turns])
        self.speakers = [document.turns[turn].speaker if document.turns else None for turn in self.turn_of]
        by_sentence = groupby(range(len(self.words)), sentence_of.__getitem__)
        self.sentences = [list(tokens) for _, tokens in by_sentence]

    @cached_property
    def nodes(self) -> list[Node]:
        """Words and empty nodes together, in order."""
        words = (
            ((sentence, self._ends[token], 0), Node(sentence, token, False))
            for sentence, tokens in enumerate(self.sentences)
            for token in tokens
        )
        empty = sorted(
            ((node.sentence, node.offset, 1), Node(node.sentence, number, True))
            for number, node in enumerate(self.document.empty_nodes)
        )
        return [node for _, node in merge(words, empty)]

    def source(self, format: str) -> Origin | None:
        """The lines that the document was read from, if they are in this format and still fit its tokens."""
        origin = self.document.origin
        return (
            origin
            if origin and origin.format == format and len(origin.token_lines) == len(self.words)
            else None
        )

    def runs(self, pieces: Iterable[Span]) -> list[Run]:
        """The tokens that the pieces touch."""
        runs: list[Run] = []
        for start, end in pieces:
            first, last = bisect_right(self._starts, start) - 1, bisect_left(self._ends, end)
            if not (
                0 <= first <= last < len(self.words)
                and (self._starts[first], self._ends[last]) == (start, end)
            ):
                first, last = bisect_right(self._ends, start), bisect_left(self._starts, end) - 1
                if first > last:
                    continue
                self.losses.add("boundaries inside words")
            if runs and first <= runs[-1][1] + 1:
                first = runs.pop()[0]
            runs.append((first, last))
        return runs

    def _places(self, starts: list[int]) -> list[int]:
        return [max(bisect_right(starts, start) - 1, 0) for start in self._starts]


def cell(value: str | None, blank: str = "_") -> str:
    """A value for a column that ends at any white space."""
    return "_".join((value or "").split()) or blank


def one_line(value: str | None) -> str:
    return " ".join((value or "").split())


def escape(value: str, reserved: re.Pattern[str]) -> str:
    """The value with percent escapes for the characters that a format reserves."""
    return reserved.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), value)


def cross(one: Run, other: Run) -> bool:
    """Whether two runs share a token while neither holds the other."""
    (first, last), (later_first, later_last) = sorted([one, other])
    return first < later_first <= last < later_last
