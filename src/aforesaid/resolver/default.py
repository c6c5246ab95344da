"""Resolving for callers that hold no resolver. Each model is opened once, when it is first needed."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from threading import Lock

from aforesaid.document import Document
from aforesaid.document.limits import MAX_CHARACTERS
from aforesaid.resolver.loading import load
from aforesaid.resolver.pipeline import Progress
from aforesaid.resolver.resolver import Resolver
from aforesaid.text.sources import Source

_opening = Lock()


def resolve(
    source: Source,
    *,
    scheme: str | None = None,
    mentions: Iterable[tuple[int, int]] | None = None,
    progress: Progress | None = None,
) -> Document:
    """Works out what the expressions in a text or conversation refer to. See `Resolver.resolve`."""
    return shared_resolver().resolve(source, scheme=scheme, mentions=mentions, progress=progress)


def resolve_many(sources: Iterable[Source], *, scheme: str | None = None) -> Iterator[Document]:
    """Resolves many texts or conversations, lazily and in order. See `Resolver.resolve_many`."""
    return shared_resolver().resolve_many(sources, scheme=scheme)


def shared_resolver(
    model: str = "fast", threads: int | None = None, device: str = "cpu", max_characters: int = MAX_CHARACTERS
) -> Resolver:
    """The one resolver with these settings in this process."""
    with _opening:
        return _load_once(model, threads, device, max_characters, os.getpid())


@cache
def _load_once(model: str, threads: int | None, device: str, max_characters: int, process: int) -> Resolver:
    """`process` is in the key because a forked child does not inherit the threads of ONNX Runtime."""
    return load(model, threads=threads, device=device, max_characters=max_characters)
