"""Cutting a document of any length into inputs that fit the encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from tokenizers import Tokenizer

from aforesaid.text.cast import NOBODY
from aforesaid.text.words import Ints, Words

_LONGEST_WORD = 8  # subwords
_LONGEST_NAME = 6
MOST_EXTRA_SUBWORDS = _LONGEST_NAME + 4
"""What a window may hold beyond its size: the first speaker's label, and a mark at each end."""


@dataclass(frozen=True)
class WindowConfig:
    start_id: int = field(metadata={"at_least": 0})
    separator_id: int = field(metadata={"at_least": 0})
    unknown_id: int = field(metadata={"at_least": 0})
    size: int = 256
    """The most subwords of the document in a window, context included."""
    context: int = field(default=32, metadata={"at_least": 0})
    """How many of them repeat the end of the window before."""
    widest_span: int = 40
    """The most words in a mention that the network proposes."""


@dataclass(frozen=True)
class Window:
    """Words `offset` to `end` of a document. Those before `start` are only context."""

    offset: int
    start: int
    end: int
    subwords: Ints
    edges: Ints
    """[words, 2]: where in `subwords` each word's first and last piece lie."""
    spans: Ints
    """[spans, 2]: the first and last word of each possible mention, counted from `offset`, outer first."""


class Windower:
    def __init__(self, tokenizer: Tokenizer, config: WindowConfig) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text is just text
        self.tokenizer = tokenizer
        self.config = config
        self.pieces = lru_cache(maxsize=1 << 16)(self._encode)

    def windows(self, words: Words, start: int = 0, *, context: int | None = None) -> Iterator[Window]:
        """Windows that end at sentence ends wherever a sentence fits, and cover each word from `start` once.

        `context` is for the first window, in place of the usual number of subwords.
        """
        while start < len(words):
            window = self._window(words, start, self.config.context if context is None else context)
            yield window
            start, context = window.end, None

    def _window(self, words: Words, start: int, context: int) -> Window:
        # Every word has a subword, so no others can be in the window. Positions count from the first.
        base = max(start - context, 0)
        near = slice(base, start + self.config.size + 1)
        pieces = [self.pieces(form) for form in words.forms[near]]
        new_turn = np.diff(words.turn[near], prepend=words.turn[base - 1] if base else -1) != 0
        labels = {index: self._label(words, base + index) for index in np.flatnonzero(new_turn).tolist()}
        lengths = [len(word) + len(labels.get(index, ())) for index, word in enumerate(pieces)]
        before = np.concatenate([[0], np.cumsum(lengths)])  # subwords before each word
        breaks = np.append(
            np.flatnonzero(new_turn | (np.diff(words.sentence[near], prepend=-1) != 0)), len(pieces)
        )

        start -= base
        offset = int(np.searchsorted(before, before[start] - context))
        limit = int(np.searchsorted(before, before[offset] + self.config.size, side="right")) - 1
        bounds = [start, *(breaks[(start < breaks) & (breaks <= limit)].tolist() or [max(limit, start + 1)])]

        subwords, edges = [self.config.start_id], []
        for index in range(offset, bounds[-1]):
            subwords += self._label(words, base + index) if index == offset else labels.get(index, ())
            edges.append((len(subwords), len(subwords) + len(pieces[index]) - 1))
            subwords += pieces[index]
        subwords.append(self.config.separator_id)
        spans = spans_between(bounds, self.config.widest_span) - offset
        return Window(base + offset, base + start, base + bounds[-1], _ints(subwords), _ints(edges), spans)

    def whole(self, words: Words) -> tuple[Ints, Ints]:
        """All the subwords of a document, uncut, and where each word's first and last piece lie."""
        subwords: list[int] = []
        edges = []
        for index, form in enumerate(words.forms):
            if not index or words.turn[index] != words.turn[index - 1]:
                subwords += self._label(words, index)
            edges.append((len(subwords), len(subwords) + len(self.pieces(form)) - 1))
            subwords += self.pieces(form)
        return _ints(subwords), _ints(edges).reshape(-1, 2)

    def _label(self, words: Words, index: int) -> tuple[int, ...]:
        """What goes before a turn: a separator and "Name :"."""
        speaker = words.speaker[index]
        if speaker == NOBODY:
            return (self.config.separator_id,) if words.speakers else ()
        name = words.speakers[speaker].encode(errors="replace").decode()
        return self.config.separator_id, *self.pieces(name[:100])[-_LONGEST_NAME:], *self.pieces(":")

    def _encode(self, form: str) -> tuple[int, ...]:
        # Byte-level tokenizers tell a word's start by the space before it.
        ids = self.tokenizer.encode(" " + form, add_special_tokens=False).ids
        return tuple(ids[:_LONGEST_WORD]) or (self.config.unknown_id,)


def spans_between(bounds: Sequence[int], widest: int) -> Ints:
    """[spans, 2]: the first and last word of every span that crosses no bound, outer first."""
    return np.concatenate([_spans(last - first, widest) + first for first, last in pairwise(bounds)])


def _ints(values: ArrayLike) -> Ints:
    return np.array(values, dtype=np.int64)


@lru_cache(maxsize=512)
def _spans(n_words: int, widest: int) -> Ints:
    return _ints(
        [(first, last) for first in range(n_words) for last in reversed(range(first, n_words)[:widest])]
    )
