"""Joining words or turns into one text, and noting where each lies."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, groupby, repeat
from typing import Any

from aforesaid.document.items import Span, Turn
from aforesaid.document.record import is_number
from aforesaid.document.speakers import Spellings
from aforesaid.errors import InputError

NO_SPEAKER = ("", "-", "_", None)

Said = tuple[str | None, str, float | None, float | None]
"""A turn's speaker, text, start time and end time."""


def of_turns(turns: Iterable[Sequence[Any]]) -> dict[str, Any]:
    """The fields of a document whose text is the turns' texts, a line each."""
    if isinstance(turns, str | bytes) or not isinstance(turns, Iterable):
        raise InputError(f"the turns must be a list of (speaker, text) pairs, not {type(turns).__name__}")
    placed, spellings = [], Spellings()
    start = 0
    for number, item in enumerate(turns, 1):
        try:
            speaker, text, start_time, end_time = checked_turn(item)
        except InputError as error:
            raise InputError(f"turn {number}: {error}") from None
        placed.append(Turn(spellings[speaker], start, start + len(text), text, start_time, end_time))
        start += len(text) + 1
    return {"text": "\n".join(turn.text for turn in placed), "turns": tuple(placed)}


def checked_turn(item: object) -> Said:
    match item:
        case [speaker, text, *times] if len(times) <= 2:
            start_time, end_time, *_ = map(_time, [*times, None, None])
            return _speaker(speaker), checked_text(text), start_time, end_time
    raise InputError("expected (speaker, text) or (speaker, text, start_time, end_time)")


def checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"the text must be a string, not {type(text).__name__}")
    return text


def _time(seconds: object) -> float | None:
    if seconds is None or is_number(seconds):
        return seconds
    raise InputError("a time must be a number of seconds")


def _speaker(speaker: object) -> str | None:
    if isinstance(speaker, bool) or not isinstance(speaker, str | int | None):
        raise InputError(f"the speaker must be a string or None, not {type(speaker).__name__}")
    return None if speaker is None else str(speaker)


def of_tokens(
    sentences: Sequence[Sequence[str]],
    speakers: Sequence[str | Sequence[str] | None] | None = None,
    gaps: Sequence[str] | None = None,
) -> dict[str, Any]:
    """The fields of a document with these words. `gaps` holds what follows each word: by default a space."""
    words = _words(sentences)
    voices = _speaker_of_each_word(sentences, speakers) if speakers is not None else []
    runs = [(speaker, len(list(run))) for speaker, run in groupby(voices)] if any(voices) else []
    after = list(gaps) if gaps else [" "] * len(words)
    for turn_end in accumulate(length for _, length in runs):
        after[turn_end - 1] = "\n"
    after[-1:] = [""] if words else []

    # A corpus has millions of words, so nothing here runs a line of Python for each.
    pieces = list(chain.from_iterable(zip(words, after, strict=True)))
    offsets = [0, *accumulate(map(len, pieces))]
    tokens: list[Span] = list(
        map(tuple.__new__, repeat(Span), zip(offsets[::2], offsets[1::2], strict=False))
    )
    text = "".join(pieces)
    extents = _cover(tokens, (length for _, length in runs))
    return {
        "text": text,
        "tokens": tuple(tokens),
        "sentences": _cover(tokens, (len(sentence) for sentence in sentences if sentence)),
        "turns": tuple(
            Turn(speaker, start, end, text[start:end])
            for (speaker, _), (start, end) in zip(runs, extents, strict=True)
        ),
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
    if not isinstance(sentences, list | tuple):
        raise InputError(f"the sentences must be a list of lists of words, not {type(sentences).__name__}")
    for number, sentence in enumerate(sentences, 1):
        if not isinstance(sentence, list | tuple) or not all(map(isinstance, sentence, repeat(str))):
            raise InputError(f"sentence {number} must be a list of words, each a string")
    return list(chain.from_iterable(sentences))


def _speaker_of_each_word(
    sentences: Sequence[Sequence[str]], speakers: Sequence[str | Sequence[str] | None]
) -> list[str | None]:
    if not isinstance(speakers, list | tuple):
        raise InputError(f"the speakers must be a list, not {type(speakers).__name__}")
    if len(speakers) != len(sentences):
        raise InputError(f"there are {len(sentences)} sentences but speakers for {len(speakers)}")
    voices: list[str | None] = []
    spellings = Spellings()
    for number, (sentence, given) in enumerate(zip(sentences, speakers, strict=True), 1):
        names = given if isinstance(given, list | tuple) else [given] * len(sentence)
        if len(names) != len(sentence):
            raise InputError(f"sentence {number} has {len(sentence)} words but {len(names)} speakers")
        for name, run in groupby(names):
            voices += [None if name in NO_SPEAKER else spellings[_speaker(name)]] * len(list(run))
    return voices
