"""Examples cut into windows, and the order in which a stage goes over them."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from aforesaid.text.windows import Window, Windower
from aforesaid.text.words import Ints, Words
from aforesaid.training.example import Example
from aforesaid.training.recipe import Schedule
from aforesaid.training.system import Corpora


class Lesson(NamedTuple):
    example: Example
    words: Words
    windows: list[Window]
    tags: Ints
    """[words, kinds of tag], or empty. -1 is for a word without tags."""

    @classmethod
    def of(cls, example: Example, windower: Windower, tags: Mapping[str, int]) -> "Lesson":
        words = Words.of(example.document)
        numbers = [[tags[tag] for tag in word] if word else [-1, -1] for word in example.tags]
        return cls(example, words, list(windower.windows(words)), np.array(numbers, dtype=np.int64))


class Slot(NamedTuple):
    """One window of one visit to a lesson."""

    visit: int
    lesson: Lesson
    window: int


Load = list[Slot]
"""What one thread takes in a step: a window, or several short texts that add up to one."""


def tag_numbers(corpora: Corpora) -> dict[str, int]:
    words = (word for examples in corpora.values() for example in examples for word in example.tags if word)
    return {tag: number for number, tag in enumerate(sorted({tag for word in words for tag in word}))}


def plan(lessons: Iterable[Lesson], schedule: Schedule, window_size: int) -> Iterator[list[Load]]:
    """The steps of a stage. Windows come in turn from a few open documents, each in its own order."""
    waiting = _visits(lessons, window_size)
    opened: deque[deque[Load]] = deque()
    while True:
        opened += islice(waiting, schedule.open_documents - len(opened))
        if not opened:
            return
        # The loads of a step run side by side, so they should take about as long as each other.
        first = opened.popleft()
        alike = sorted(opened, key=lambda visit: abs(_size(visit[0]) - _size(first[0])) // 30)
        chosen = [first, *alike[: schedule.batch - 1]]
        opened = deque(visit for visit in opened if not any(visit is one for one in chosen))
        yield [visit.popleft() for visit in chosen]
        opened += filter(None, chosen)


def _visits(lessons: Iterable[Lesson], window_size: int) -> Iterator[deque[Load]]:
    short: Load = []
    for visit, lesson in enumerate(lessons):
        slots = [Slot(visit, lesson, window) for window in range(len(lesson.windows))]
        if len(slots) > 1:
            yield deque([slot] for slot in slots)
            continue
        if short and _size(short + slots) > window_size:
            yield deque([short])
            short = []
        short += slots
    if short:
        yield deque([short])


def _size(load: Load) -> int:
    return sum(len(slot.lesson.windows[slot.window].subwords) for slot in load)
