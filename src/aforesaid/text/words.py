"""A document's words, with the facts about each that the encoder cannot see for itself."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from aforesaid.document import Document, Span
from aforesaid.document.code import code_in
from aforesaid.document.pronouns import PERSONS, person_of
from aforesaid.document.quotations import quotations
from aforesaid.document.stretches import found_in
from aforesaid.text.cast import Cast
from aforesaid.text.forms import plain

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

SHAPES = ("other", "lower", "title", "upper", "number")
_RENAMED = 256  # words; a new speaker may have been named just before they spoke


class _Column:
    """An array with an item for each word: a view of one row of the table in `Words`."""

    def __init__(self, row: int) -> None:
        self._row = row

    def __get__(self, words: "Words", owner: object) -> Ints:
        column: Ints = words._table[self._row, : len(words)]
        return column


class Words:
    """It can grow, at a cost that doesn't depend on its length. Speakers are positions in `speakers`."""

    key = _Column(0)
    """Equal for words that are the same but for case, and for all forms of one pronoun."""
    stem = _Column(1)
    shape = _Column(2)
    person = _Column(3)
    """0, or 1 + a position in `PERSONS`."""
    named = _Column(4)
    """The one speaker whose name holds this word, or `NOBODY`."""
    sentence = _Column(5)
    turn = _Column(6)
    speaker = _Column(7)
    listener = _Column(8)
    """Who is most likely addressed: the last other speaker or, at first, whoever speaks second."""
    quotation = _Column(9)
    """0 outside quotation marks, else a number for each quotation."""
    is_code = _Column(10)

    def __init__(self) -> None:
        self.forms: list[str] = []
        self.tokens: list[Span] = []
        self._table = np.empty((11, 0), dtype=np.int64)
        self._cast = Cast()
        self._n_sentences = self._n_turns = 0

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def speakers(self) -> list[str]:
        return self._cast.names

    @classmethod
    def of(cls, document: Document) -> "Words":
        words = cls()
        words.extend(document)
        return words

    def extend(self, document: Document, offset: int = 0) -> None:
        """Adds a document that has tokens and sentences, and whose text starts at `offset` of the whole."""
        forms = [plain(document.text[start:end]) for start, end in document.tokens]
        starts = np.array([token.start for token in document.tokens], dtype=np.int64)
        turn = _containing([turn.start for turn in document.turns], starts)
        roles = [self._cast.hear(label) for label in [turn.speaker for turn in document.turns] or [None]]
        lexicon = {form: (*_look_up(form), self._cast.named_by(form)) for form in set(forms)}
        quotation = _numbered(found_in(document, quotations), starts)

        first, end = len(self), len(self) + len(forms)
        if end > self._table.shape[1]:
            self._table = np.pad(self._table, ((0, 0), (0, end)))
        self._table[:, first:end] = [
            *np.array([lexicon[form] for form in forms], dtype=np.int64).reshape(-1, 5).T,
            _containing([sentence.start for sentence in document.sentences], starts) + self._n_sentences,
            turn + self._n_turns,
            *np.array(roles, dtype=np.int64)[turn].T,
            quotation + first * (quotation > 0),
            _numbered(found_in(document, code_in), starts) > 0,
        ]
        self.forms += forms
        self.tokens += (
            [Span(a + offset, b + offset) for a, b in document.tokens] if offset else document.tokens
        )
        self.named[max(first - _RENAMED, 0) : first] = [
            self._cast.named_by(form) for form in self.forms[max(first - _RENAMED, 0) : first]
        ]
        self._n_sentences += len(document.sentences)
        self._n_turns += len(document.turns)


def _containing(openings: Sequence[int], offsets: Ints) -> Ints:
    return np.maximum(np.searchsorted(openings, offsets, side="right") - 1, 0).astype(np.int64)


def _look_up(form: str) -> tuple[int, int, int, int]:
    lower, person = form.lower(), person_of(form)
    return (
        crc32((person or lower).encode()),
        crc32((person or lower.removesuffix("s")[:5]).encode()),
        SHAPES.index(_shape(form)),
        PERSONS.index(person) + 1 if person else 0,
    )


def _shape(form: str) -> str:
    if form[:1].isupper():
        return "upper" if len(form) > 1 and form.isupper() else "title"
    if form[:1].isalpha():
        return "lower"
    return "number" if form[:1].isdigit() else "other"


def _numbered(spans: Sequence[Span], starts: Ints) -> Ints:
    """For each word in one of the spans, one more than the position of that span's first word."""
    numbers = np.zeros(len(starts), dtype=np.int64)
    for span in spans:
        first, end = np.searchsorted(starts, span)
        numbers[first:end] = first + 1
    return numbers
