"""Examples cut into windows, and the order in which a run goes over them."""

import random
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from aforesaid.document import Document
from aforesaid.text.windows import Window, Windower
from aforesaid.text.words import Ints, Words
from aforesaid.training.example import Example, Labels, WordSpan
from aforesaid.training.recipe import Schedule, Stage
from aforesaid.training.system import Corpora, epochs

_ANONYMOUS_SHARE = 0.15


@dataclass(frozen=True)
class Lesson:
    words: Words
    windows: list[Window]
    labels: Mapping[str, Labels]
    heads: Mapping[WordSpan, int]
    types: Mapping[WordSpan, int]
    tags: Ints
    """[words, kinds of tag], or empty."""


class Slot(NamedTuple):
    """One window of one visit to a lesson."""

    visit: int
    lesson: Lesson
    window: int


def tag_numbers(corpora: Corpora) -> dict[str, int]:
    tags = {
        tag for examples in corpora.values() for example in examples for word in example.tags for tag in word
    }
    return {tag: number for number, tag in enumerate(sorted(tags))}


def plan(
    stage: Stage, schedule: Schedule, corpora: Corpora, windower: Windower, rng: random.Random
) -> list[list[Slot]]:
    """The steps of a stage. Windows come in turn from a few open documents, each in its own order."""
    tags = tag_numbers(corpora)
    lessons = {
        name: [_lesson(example, windower, tags, rng) for example in corpora.get(name, ())]
        for name in stage.corpora
    }
    waiting = deque(enumerate(epochs(stage, lessons, rng)))
    steps = []
    opened: deque[Slot] = deque()
    while waiting or opened:
        while waiting and len(opened) < schedule.open_documents:
            opened.append(Slot(*waiting.popleft(), window=0))
        # The windows of a step run side by side, so they should take about as long as each other.
        first = opened.popleft()
        alike = sorted(range(len(opened)), key=lambda index: abs(_size(opened[index]) - _size(first)) // 30)
        chosen = alike[: schedule.batch - 1]
        steps.append([first, *(opened[index] for index in chosen)])
        opened = deque(slot for index, slot in enumerate(opened) if index not in chosen)
        opened += [s._replace(window=s.window + 1) for s in steps[-1] if s.window + 1 < len(s.lesson.windows)]
    return steps


def _size(slot: Slot) -> int:
    return len(slot.lesson.windows[slot.window].subwords)


def _lesson(example: Example, windower: Windower, tags: Mapping[str, int], rng: random.Random) -> Lesson:
    document = example.document
    words = Words.of(_anonymous(document, rng) if rng.random() < _ANONYMOUS_SHARE else document)
    numbers = np.array([[tags[tag] for tag in word] for word in example.tags], dtype=np.int64)
    return Lesson(words, list(windower.windows(words)), example.labels, *example.heads_and_types(), numbers)


def _anonymous(document: Document, rng: random.Random) -> Document:
    """The conversation as a transcription tool or a chat API would label it."""
    speakers = list(dict.fromkeys(turn.speaker for turn in document.turns if turn.speaker))
    pattern = rng.choice(["SPEAKER_{:02}", "Speaker {}"])
    labels = [pattern.format(number) for number in range(len(speakers))]
    if len(speakers) == 2 and rng.random() < 0.4:
        labels = ["user", "assistant"]
    renamed: dict[str | None, str] = dict(zip(speakers, labels, strict=True))
    return replace(document, turns=tuple(replace(t, speaker=renamed.get(t.speaker)) for t in document.turns))
