"""Work side by side, with its results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def ahead(work: Callable[[Item], Result], items: Iterable[Item], lanes: int) -> Iterator[Result]:
    """`map` on threads, which keep only a little ahead of the caller so that memory stays bounded."""
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(lanes) as workers:
        for item in items:
            pending.append(workers.submit(work, item))
            if len(pending) > lanes + 1:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
