"""What the command says on standard error."""

import sys
from collections.abc import Callable

from aforesaid.formats.visible import visible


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
