"""The same example as users might have it: anonymous, spoken, about other people, or in Markdown."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from aforesaid.document import Document
from aforesaid.text.cast import NOBODY
from aforesaid.text.words import Words
from aforesaid.training.example import Example, WordSpan
from aforesaid.training.joint.renaming import renamed
from aforesaid.training.recipe import Variants

_FILLERS = ("um", "uh", "uh", "er", "mm", "like")
_FILLER_SHARE = 0.04
_LONGEST_RUN_ON = 50  # words, past which a sentence is not joined by the next
_LINE_MARKS = ("-", "-", "*", ">", "##", "1 .")
_EMPHASES = (
    ("**", ["**"]),
    ("**", ["**"]),
    ("*", ["*"]),
    ("_", ["_"]),
    ("[", ["]", "(", "https://example.com/docs", ")"]),
)


class _Word(NamedTuple):
    form: str
    source: int | None
    """Its position in the original, unless it was put in."""
    sentence: int
    speaker: str | None


def varied(example: Example, shares: Variants, rng: random.Random) -> Example:
    if example.states is not None:  # they belong to the text as it is
        return example
    words = Words.of(example.document)
    speakers: list[str | None] = [*words.speakers, None]
    forms = written = [example.document.text[start:end] for start, end in words.tokens]
    if rng.random() < shares.renamed:
        forms, speakers = renamed(example, forms, speakers, rng)
    if words.speakers and rng.random() < shares.anonymous:
        speakers[:NOBODY] = _anonymous(len(words.speakers), rng)
    original = [
        _Word(form, at, sentence, speakers[speaker])
        for at, (form, sentence, speaker) in enumerate(
            zip(forms, words.sentence.tolist(), words.speaker.tolist(), strict=True)
        )
    ]
    if rng.random() < (shares.spoken_dialogue if words.speakers else shares.spoken_prose):
        return _rebuilt(example, list(_spoken(original, rng)) or original)
    if rng.random() < shares.markdown:
        return _rebuilt(example, list(_marked_up(original, list(example.own_labels.entity), rng)))
    is_same = speakers[:NOBODY] == words.speakers and forms == written
    return example if is_same else _rebuilt(example, original)


def _anonymous(n_speakers: int, rng: random.Random) -> list[str]:
    """The labels that a transcription tool or a chat API would give."""
    if n_speakers == 2 and rng.random() < 0.4:
        return ["user", "assistant"]
    pattern = rng.choice(["SPEAKER_{:02}", "Speaker {}"])
    return [pattern.format(number) for number in range(n_speakers)]


def _spoken(words: list[_Word], rng: random.Random) -> Iterator[_Word]:
    """In lower case and, at times, with fillers, no punctuation, and sentences that run on."""
    is_bare, has_fillers, runs_on = (rng.random() < share for share in (0.8, 0.3, 0.5))
    before, length = None, 0
    for _, sentence in groupby(words, key=lambda word: word.sentence):
        kept = [word for word in sentence if not is_bare or any(map(str.isalnum, word.form))]
        if not kept:
            continue
        if not (
            is_bare and runs_on and before and before.speaker == kept[0].speaker and length < _LONGEST_RUN_ON
        ):
            before, length = kept[0], 0
        length += len(kept)
        for word in (word._replace(sentence=before.sentence) for word in kept):
            if has_fillers and word.form.isalpha() and rng.random() < _FILLER_SHARE:
                yield word._replace(form=rng.choice(_FILLERS), source=None)
            yield word._replace(form=word.form.lower())


def _marked_up(words: list[_Word], mentions: list[WordSpan], rng: random.Random) -> Iterator[_Word]:
    before: dict[int, list[str]] = {}
    after: dict[int, list[str]] = {}
    for first, last in mentions:
        if (last > first or words[first].form.istitle()) and rng.random() < 0.08:
            opening, closing = rng.choice(_EMPHASES)
            before[first], after[last] = [*before.get(first, []), opening], [*closing, *after.get(last, [])]
    for at, word in enumerate(words):
        opens_line = (not at or words[at - 1].sentence != word.sentence) and rng.random() < 0.25
        marks = rng.choice(_LINE_MARKS).split() * opens_line + before.get(at, [])
        yield from (word._replace(form=mark, source=None) for mark in marks)
        yield word
        yield from (word._replace(form=mark, source=None) for mark in after.get(at, []))


def _rebuilt(example: Example, words: list[_Word]) -> Example:
    sentences = [list(run) for _, run in groupby(words, key=lambda word: word.sentence)]
    document = Document.from_tokens(
        [[word.form for word in run] for run in sentences],
        [[word.speaker or "" for word in run] for run in sentences],
    )
    position = {word.source: at for at, word in enumerate(words)}

    def move(span: WordSpan) -> WordSpan:
        """A span of nothing but dropped words ends up where no span can be."""
        kept = [position[at] for at in range(span[0], span[1] + 1) if at in position]
        return (kept[0], kept[-1]) if kept else (-1, -1)

    return replace(
        example,
        document=document,
        labels={scheme: labels.moved(move) for scheme, labels in example.labels.items()},
        tags=example.tags and [None if word.source is None else example.tags[word.source] for word in words],
        heads={move(span): position[head] for span, head in example.heads.items() if head in position},
        types={move(span): kind for span, kind in example.types.items()},
    )
