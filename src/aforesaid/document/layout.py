"""Joining words or turns into one text, and noting where each lies."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from aforesaid.document.items import Span, Turn
from aforesaid.errors import InputError

NO_SPEAKER = ("", "-", "_", None)


def of_turns(turns: Iterable[Sequence[Any]]) -> dict[str, Any]:
    """The fields of a document whose text is the turns' texts, a line each."""
    placed = []
    start = 0
    for speaker, text, *times in turns:
        placed.append(Turn(speaker, start, start + len(text), text, *times))
        start += len(text) + 1
    return {"text": "\n".join(turn.text for turn in placed), "turns": tuple(placed)}


def of_tokens(
    sentences: Sequence[Sequence[str]],
    speakers: Sequence[str | Sequence[str] | None] | None = None,
    gaps: Sequence[str] | None = None,
) -> dict[str, Any]:
    """The fields of a document with these words. `gaps` holds what follows each word: by default a space."""
    words = _words(sentences)
    voices = _speaker_of_each_word(sentences, speakers) if speakers is not None else [None] * len(words)
    pieces, tokens = [], []
    offset = 0
    for index, word in enumerate(words):
        if index:
            gap = "\n" if voices[index] != voices[index - 1] else gaps[index - 1] if gaps else " "
            pieces.append(gap)
            offset += len(gap)
        pieces.append(word)
        tokens.append(Span(offset, offset + len(word)))
        offset += len(word)
    text = "".join(pieces)

    turns = []
    if any(voices):
        runs = [(speaker, len(list(run))) for speaker, run in groupby(voices)]
        for (speaker, _), (start, end) in zip(runs, _cover(tokens, (n for _, n in runs)), strict=True):
            turns.append(Turn(speaker, start, end, text[start:end]))
    return {
        "text": text,
        "tokens": tuple(tokens),
        "sentences": _cover(tokens, (len(sentence) for sentence in sentences if sentence)),
        "turns": tuple(turns),
    }


def _cover(tokens: Sequence[Span], lengths: Iterable[int]) -> tuple[Span, ...]:
    """The spans of consecutive runs of tokens."""
    spans = []
    first = 0
    for length in lengths:
        spans.append(Span(tokens[first].start, tokens[first + length - 1].end))
        first += length
    return tuple(spans)


def _words(sentences: Sequence[Sequence[str]]) -> list[str]:
    for number, sentence in enumerate(sentences, 1):
        if not isinstance(sentence, list | tuple) or not all(isinstance(word, str) for word in sentence):
            raise InputError(f"sentence {number} must be a list of words, each a string")
    return [word for sentence in sentences for word in sentence]


def _speaker_of_each_word(
    sentences: Sequence[Sequence[str]], speakers: Sequence[str | Sequence[str] | None]
) -> list[str | None]:
    if len(speakers) != len(sentences):
        raise InputError(f"there are {len(sentences)} sentences but speakers for {len(speakers)}")
    voices: list[str | None] = []
    for number, (sentence, given) in enumerate(zip(sentences, speakers, strict=True), 1):
        names = given if isinstance(given, list | tuple) else [given] * len(sentence)
        if len(names) != len(sentence):
            raise InputError(f"sentence {number} has {len(sentence)} words but {len(names)} speakers")
        voices += [None if name in NO_SPEAKER else str(name) for name in names]
    return voices
