"""Progress bars on standard error, drawn only for someone who is watching."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

T = TypeVar("T")

_LEAST_WORDS = 2000


def progress(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    """The items, with a bar if there are several."""
    with _bar(description, least=2) as show:
        show(0, total)
        for done, item in enumerate(items, 1):
            yield item
            show(done, total)


def words_bar() -> AbstractContextManager[Callable[[int, int], None]]:
    """Gives a `progress` for `Resolver.resolve`, which shows a bar if the text is long."""
    return _bar("Words", least=_LEAST_WORDS)


@contextmanager
def _bar(description: str, least: int) -> Iterator[Callable[[int, int], None]]:
    task: TaskID | None = None

    def show(done: int, total: int) -> None:
        nonlocal task
        if total >= least and sys.stderr.isatty():
            if task is None:
                task = _display().add_task(description, total=total)
                _display().start()
            _display().update(task, completed=done)

    try:
        yield show
    finally:
        if task is not None:
            _display().remove_task(task)
            if not _display().tasks:
                _display().stop()


@cache
def _display() -> "Progress":
    """One for all bars, since a terminal can redraw only one area."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    title = TextColumn("{task.description}", markup=False)
    columns = (title, BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
