"""Resolving with the bundled model, which is opened once, when it is first needed."""

from collections.abc import Iterable, Iterator
from functools import cache
from threading import Lock

from aforesaid.document import Document
from aforesaid.resolver.loading import load
from aforesaid.resolver.resolver import Resolver
from aforesaid.text.sources import Source

_opening = Lock()
_load_once = cache(load)


def resolve(
    source: Source, *, scheme: str | None = None, mentions: Iterable[tuple[int, int]] | None = None
) -> Document:
    """Works out what the expressions in a text or conversation refer to. See `Resolver.resolve`."""
    return _resolver().resolve(source, scheme=scheme, mentions=mentions)


def resolve_many(sources: Iterable[Source], *, scheme: str | None = None) -> Iterator[Document]:
    """Resolves many texts or conversations, lazily and in order. See `Resolver.resolve_many`."""
    return _resolver().resolve_many(sources, scheme=scheme)


def _resolver() -> Resolver:
    with _opening:
        return _load_once()
