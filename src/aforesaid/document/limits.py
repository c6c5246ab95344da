"""Bounds past which an input could take any amount of time or memory."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from aforesaid.errors import InputError

MAX_CHARACTERS = 20_000_000
MAX_DEPTH = 100


def check_overlap(spans: Collection[tuple[int, int]], what: str) -> None:
    """Every span keeps a copy of its text, so spans that all overlap would need the square of its size."""
    starts, ends = sorted(start for start, _ in spans), sorted(end for _, end in spans)
    for start, end in zip(starts[MAX_DEPTH:], ends, strict=False):
        if start <= end:
            raise InputError(f"more than {MAX_DEPTH} {what} overlap at character {start}")


def check_nesting(value: object, what: str) -> None:
    """Python copies, compares and writes data by recursion, which has less room the later it is called."""
    level: Iterable[object] = [value]
    for _ in range(MAX_DEPTH + 1):
        containers = {id(item): item for item in level if isinstance(item, Mapping | list | tuple)}
        if not containers:
            return
        level = chain.from_iterable(c.values() if isinstance(c, Mapping) else c for c in containers.values())
    raise InputError(f"{what} is nested more than {MAX_DEPTH} levels deep")
