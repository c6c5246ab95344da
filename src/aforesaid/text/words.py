"""A document's words, with the facts about each that the encoder cannot see for itself."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from aforesaid.document import Document, Span
from aforesaid.document.pronouns import PERSONS, is_pronoun, person_of

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

NOBODY = -1
SHAPES = ("other", "lower", "title", "upper", "number")
_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "ʼ": "'", "—": "--", "–": "-", "…": "..."}
)
_ESCAPES = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_LONGEST_FORM = 60  # characters
_LONGEST_QUOTATION = 150  # words; a stray mark must not put the rest of a text in quotes
_NOT_NAMES = frozenset({"the", "a", "an", "of", "and", "in", "to", "mr", "mrs", "ms", "dr", "speaker"})


@dataclass(frozen=True)
class Words:
    """Each array has an item for each word. Speakers are positions in `speakers`, or `NOBODY`."""

    forms: list[str]
    speakers: list[str]
    key: Ints
    """Equal for words that are the same but for case, and for all forms of one pronoun."""
    stem: Ints
    shape: Ints
    person: Ints
    """0, or 1 + a position in `PERSONS`."""
    sentence: Ints
    turn: Ints
    speaker: Ints
    listener: Ints
    """Who is most likely addressed: the last other speaker or, failing that, the next."""
    named: Ints
    """The one speaker whose name holds this word."""
    quotation: Ints
    """0 outside quotation marks, else a number for each quotation."""

    def __len__(self) -> int:
        return len(self.forms)

    @classmethod
    def of(cls, document: Document) -> "Words":
        """The words of a document that has tokens and sentences."""
        forms = [plain(document.text[start:end]) for start, end in document.tokens]
        starts = np.array([token.start for token in document.tokens], dtype=np.int64)
        turn = _containing([turn.start for turn in document.turns], starts)
        speakers, voices = _number_speakers([turn.speaker for turn in document.turns] or [None])
        name_words = _name_words(speakers)
        lexicon = {form: _look_up(form, name_words) for form in set(forms)}
        key, stem, shape, person, named = (
            np.array([lexicon[form] for form in forms], dtype=np.int64).reshape(-1, 5).T
        )
        return cls(
            forms=forms,
            speakers=speakers,
            key=key,
            stem=stem,
            shape=shape,
            person=person,
            sentence=_containing([sentence.start for sentence in document.sentences], starts),
            turn=turn,
            speaker=np.array(voices, dtype=np.int64)[turn],
            listener=np.array(_listeners(voices), dtype=np.int64)[turn],
            named=named,
            quotation=_quotations(document.text, document.tokens, forms, turn.tolist()),
        )


def plain(word: str) -> str:
    """A word as the network sees it: the same however it was typeset, and of bounded length."""
    word = word[:_LONGEST_FORM]
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word.encode(errors="replace").decode().translate(_PLAIN))
    return _ESCAPES.get(word, word)


def _containing(openings: Sequence[int], offsets: Ints) -> Ints:
    return np.maximum(np.searchsorted(openings, offsets, side="right") - 1, 0).astype(np.int64)


def _number_speakers(labels: Sequence[str | None]) -> tuple[list[str], list[int]]:
    """The distinct speakers, whatever their case, and which of them has each label."""
    names: dict[str, str] = {}
    for label in filter(None, labels):
        names.setdefault(label.casefold(), label)
    numbers = {folded: number for number, folded in enumerate(names)}
    return list(names.values()), [numbers[label.casefold()] if label else NOBODY for label in labels]


def _listeners(voices: Sequence[int]) -> list[int]:
    distinct = list(dict.fromkeys(voice for voice in voices if voice != NOBODY))
    speaking, listening = [*distinct, NOBODY, NOBODY][:2]
    listeners = []
    for voice in voices:
        if voice not in (speaking, NOBODY):
            speaking, listening = voice, speaking
        listeners.append(NOBODY if voice == NOBODY else listening)
    return listeners


def _name_words(speakers: Sequence[str]) -> dict[str, int]:
    owners: dict[str, int] = {}
    for number, name in enumerate(speakers):
        for word in {plain(part).lower().strip(".,()") for part in name.split()}:
            if len(word) > 1 and word[0].isalpha() and word not in _NOT_NAMES and not is_pronoun(word):
                owners[word] = NOBODY if word in owners else number
    return owners


def _look_up(form: str, name_words: dict[str, int]) -> tuple[int, int, int, int, int]:
    lower, person = form.lower(), person_of(form)
    return (
        crc32((person or lower).encode()),
        crc32((person or lower.removesuffix("s")[:5]).encode()),
        SHAPES.index(_shape(form)),
        PERSONS.index(person) + 1 if person else 0,
        name_words.get(lower, NOBODY),
    )


def _shape(form: str) -> str:
    if form[:1].isupper():
        return "upper" if len(form) > 1 and form.isupper() else "title"
    if form[:1].isalpha():
        return "lower"
    return "number" if form[:1].isdigit() else "other"


def _quotations(text: str, tokens: Sequence[Span], forms: Sequence[str], turns: Sequence[int]) -> Ints:
    """Numbers the stretches between double quotation marks that open and close within one turn."""
    numbers = np.zeros(len(forms), dtype=np.int64)
    opened = None
    for index in (index for index, form in enumerate(forms) if form == '"'):
        start, end = tokens[index]
        spaced_before, spaced_after = not text[start - 1 : start].strip(), not text[end : end + 1].strip()
        opens = text[start] in "“`" or (spaced_before and not spaced_after)
        closes = text[start] == "”" or (spaced_after and not spaced_before)
        if opened is None or turns[opened] != turns[index]:
            opened = None if closes else index
        elif opens or (index - opened > _LONGEST_QUOTATION and not closes):
            opened = index
        else:
            numbers[opened : index + 1] = opened + 1
            opened = None
    return numbers
