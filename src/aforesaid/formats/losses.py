"""Saying once what a format could not hold."""

import warnings
from collections.abc import Callable, Collection
from types import TracebackType

from aforesaid.document import Document
from aforesaid.errors import AforesaidWarning

_HAS: dict[str, Callable[[Document], object]] = {
    "speakers": lambda document: any(turn.speaker for turn in document.turns),
    "times": lambda document: any(turn.start_time is not None for turn in document.turns),
    "meta": lambda document: document.meta,
    "empty nodes": lambda document: document.empty_nodes,
    "entity types": lambda document: any(entity.type for entity in document.entities),
    "heads": lambda document: any(m.head and not m.head_inferred for m in document.mentions),
    "minimal spans": lambda document: any(mention.min for mention in document.mentions),
    "gaps in mentions": lambda document: any(mention.spans for mention in document.mentions),
    "corpus labels": lambda document: any(mention.attributes for mention in document.mentions),
    "scores": lambda document: any(mention.score is not None for mention in document.mentions),
    "split antecedents": lambda document: any(entity.parts for entity in document.entities),
    "bridging": lambda document: document.bridges,
    "deixis": lambda document: document.deixis or document.deixis_clusters,
    "non-referring expressions": lambda document: document.non_referring,
}


class Losses:
    """Collects what is dropped while writing a format that `holds` only so much, and warns at the end."""

    def __init__(self, format: str, *, holds: Collection[str]) -> None:
        self._format = format
        self._unheld = [name for name in _HAS if name not in holds]
        self._lost: dict[str, None] = {}

    def inspect(self, document: Document) -> None:
        for name in self._unheld:
            if name not in self._lost and _HAS[name](document):
                self.add(name)

    def add(self, what: str) -> None:
        self._lost[what] = None

    def __enter__(self) -> "Losses":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._lost and error is None:
            message = f"dropped what {self._format} cannot hold: {', '.join(self._lost)}"
            warnings.warn(message, AforesaidWarning, stacklevel=5)
