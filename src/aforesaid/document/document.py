"""A text with its tokens, turns and annotation."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

from aforesaid.document import layout, serial
from aforesaid.document.items import (
    Bridge,
    Cluster,
    Deixis,
    EmptyNode,
    Entity,
    LooseBridge,
    Mention,
    NonReferring,
    Origin,
    Span,
    Turn,
)
from aforesaid.errors import InputError

_ANNOTATION = (
    "mentions",
    "entities",
    "bridges",
    "deixis",
    "non_referring",
    "loose_bridges",
    "deixis_clusters",
)


@dataclass(frozen=True, repr=False, kw_only=True)
class Document:
    """An immutable text or conversation, with what its expressions refer to once it is resolved."""

    text: str
    id: str | None = None
    model: str | None = None
    scheme: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict, hash=False)
    tokens: tuple[Span, ...] = ()
    sentences: tuple[Span, ...] = ()
    turns: tuple[Turn, ...] = ()
    empty_nodes: tuple[EmptyNode, ...] = ()
    mentions: tuple[Mention, ...] = ()
    entities: tuple[Entity, ...] = ()
    bridges: tuple[Bridge, ...] = ()
    deixis: tuple[Deixis, ...] = ()
    non_referring: tuple[NonReferring, ...] = ()
    loose_bridges: tuple[LooseBridge, ...] = ()
    deixis_clusters: tuple[Cluster, ...] = ()
    """A corpus's deixis layer as it stands, kept only if `deixis` cannot express all of it."""
    origin: Origin | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        layout.checked_text(self.text)
        if not isinstance(self.id, str | None) or not isinstance(self.meta, Mapping):
            raise InputError("a document's id must be a string, and its meta a dict")
        object.__setattr__(self, "meta", dict(self.meta))  # or the documents made from it would share one

    @property
    def chains(self) -> tuple[Entity, ...]:
        """The entities with two or more mentions."""
        return tuple(entity for entity in self.entities if len(entity.mentions) > 1)

    def entity_at(self, offset: int) -> Entity | None:
        """The entity of the innermost mention at a character offset, if there is one."""
        ordered, reach = self._index
        near = ordered[bisect_right(reach, offset) : bisect_right(ordered, offset, key=lambda m: m.start)]
        covering = (m for m in near if any(start <= offset < end for start, end in m.pieces))
        innermost = min(covering, key=lambda mention: mention.end - mention.start, default=None)
        return None if innermost is None else self.entities[innermost.entity]

    @cached_property
    def _index(self) -> tuple[list[Mention], list[int]]:
        """The mentions by their starts, and for each the furthest end so far."""
        ordered = sorted(self.mentions, key=lambda mention: mention.start)
        return ordered, list(accumulate((mention.end for mention in ordered), max))

    def without_annotation(self) -> "Document":
        """The same text, tokens and turns, with no mentions or relations."""
        empty: dict[str, Any] = dict.fromkeys(_ANNOTATION, ())
        return replace(self, model=None, scheme=None, **empty)

    def to_dict(self) -> dict[str, Any]:
        """The document as result JSON."""
        return serial.dump(vars(self))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Document":
        """The document that result JSON describes. Unknown fields are ignored."""
        return cls(**serial.load(data))

    @classmethod
    def from_tokens(
        cls,
        sentences: Sequence[Sequence[str]],
        speakers: Sequence[str | Sequence[str] | None] | None = None,
    ) -> "Document":
        """A document that keeps the given words and sentences.

        `speakers` has an item for each sentence: a name, None, or a name for each word.
        """
        return cls(**layout.of_tokens(sentences, speakers))

    @classmethod
    def from_turns(cls, turns: Iterable[Sequence[Any]]) -> "Document":
        """A conversation from `(speaker, text)` or `(speaker, text, start_time, end_time)` items."""
        return cls(**layout.of_turns(turns))

    def __repr__(self) -> str:
        opening = self.text if len(self.text) <= 50 else self.text[:49] + "…"
        return f"Document({opening!r}, {len(self.mentions)} mentions, {len(self.chains)} chains)"

    def _repr_html_(self) -> str:
        """How a notebook draws the document."""
        from aforesaid.viewer import frame  # nothing else here needs it

        return frame(self.to_dict())
