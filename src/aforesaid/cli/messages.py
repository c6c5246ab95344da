"""What the command says on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from aforesaid.formats.visible import visible

T = TypeVar("T")


def report(message: str) -> None:
    sys.stderr.write(f"aforesaid: {visible(' '.join(message.splitlines()))}\n")


def warning_printer() -> Callable[..., None]:
    """A `warnings.showwarning` that gives each warning once, on one line."""
    seen: set[str] = set()

    def show(message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in seen:
            seen.add(str(message))
            report(f"warning: {message}")

    return show


def progress(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    """The items, with a progress bar if there are several and someone is watching."""
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(items, total=total, description=escape(description))
