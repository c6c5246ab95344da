"""A training document: its words, and what is known about them under each scheme."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from aforesaid.document import ENTITY_TYPES, Document, Entity, Mention
from aforesaid.document.pronouns import is_pronoun
from aforesaid.resolver.layers import LINK_LAYERS, SPAN_LAYERS

WordSpan = tuple[int, int]
"""A first and a last word, counted through the document."""

IDENTITY = ("mention", "coreference")
EVERYTHING = (*SPAN_LAYERS, *LINK_LAYERS)
STATE_STEPS = 24
"""The steps in one standard deviation of a teacher's word states."""


@dataclass(frozen=True)
class Labels:
    """One scheme's annotation. Outside `layers`, the lack of a label is no evidence of anything."""

    layers: frozenset[str]
    spans: Mapping[str, Collection[WordSpan]]
    """For each span layer, the spans that are in it."""
    entity: Mapping[WordSpan, int]
    targets: Mapping[str, Mapping[WordSpan, list[int]]]
    """For each link layer but deixis, the entities that a mention should point to."""
    deixis: Mapping[WordSpan, list[WordSpan]]
    judged: Collection[WordSpan] | None = None
    """The only spans that the corpus has put in or out of the span layers, if it did not look at all."""

    @classmethod
    def of(cls, document: Document, layers: Collection[str]) -> "Labels":
        locate = Locator(document)
        entity = {locate(m.start, m.end): m.entity for m in document.mentions if m.end > m.start}
        deixis = {
            locate(link.anaphor.start, link.anaphor.end): [
                locate(*piece) for piece in link.spans or [(link.start, link.end)]
            ]
            for link in document.deixis
        }
        spans = {
            "mention": set(entity),
            "non_referring": {locate(item.start, item.end) for item in document.non_referring},
            "segment": {piece for pieces in deixis.values() for piece in pieces},
        }
        targets = {
            "coreference": {span: [number] for span, number in entity.items()},
            "bridge": {
                locate(bridge.anaphor.start, bridge.anaphor.end): [bridge.antecedent.entity]
                for bridge in document.bridges
            },
            "part": {locate(m.start, m.end): parts for m, parts in _plural_mentions(document)},
        }
        return cls(frozenset(layers), spans, entity, targets, deixis)

    def moved(self, move: Callable[[WordSpan], WordSpan]) -> "Labels":
        return Labels(
            self.layers,
            {layer: set(map(move, spans)) for layer, spans in self.spans.items()},
            {move(span): entity for span, entity in self.entity.items()},
            {layer: {move(span): to for span, to in links.items()} for layer, links in self.targets.items()},
            {move(span): list(map(move, pieces)) for span, pieces in self.deixis.items()},
            self.judged and set(map(move, self.judged)),
        )


@dataclass(frozen=True)
class Example:
    document: Document
    labels: Mapping[str, Labels]
    """By scheme, the corpus's own first."""
    tags: Sequence[tuple[str, str] | None] = ()
    """Each word's part of speech and syntactic relation, where the corpus has them."""
    heads: Mapping[WordSpan, int] = field(default_factory=dict)
    types: Mapping[WordSpan, int] = field(default_factory=dict)
    states: NDArray[np.int8] | None = None
    """[words, width]: what the teacher made of each word, if a teacher gave the labels."""

    @classmethod
    def of(
        cls, document: Document, labels: Mapping[str, Labels], tags: Sequence[tuple[str, str]] = ()
    ) -> "Example":
        """With the heads and the entity types that the document has."""
        locate = Locator(document)
        heads = {locate(m.start, m.end): locate(*m.head)[0] for m in document.mentions if m.head}
        types = {
            locate(mention.start, mention.end): ENTITY_TYPES.index(entity.type)
            for entity in document.entities
            if entity.type
            for mention in entity.mentions
        }
        return cls(document, labels, tags, heads, types)

    @property
    def own_labels(self) -> Labels:
        return next(iter(self.labels.values()))


class Locator:
    """Gives the words that a span of characters touches."""

    def __init__(self, document: Document) -> None:
        self._starts = [token.start for token in document.tokens]

    def __call__(self, start: int, end: int) -> WordSpan:
        return bisect_right(self._starts, start) - 1, bisect_left(self._starts, end) - 1


def _plural_mentions(document: Document) -> Iterator[tuple[Mention, list[int]]]:
    """Split antecedents are rare, so pronouns that stand for a coordination serve as examples too."""
    for entity in document.entities:
        parts = list(entity.parts) or _conjuncts(document, entity)
        if len(parts) > 1:
            yield from ((m, parts) for m in entity.mentions if m is entity.mentions[0] or is_pronoun(m.text))


def _conjuncts(document: Document, entity: Entity) -> list[int]:
    """The entities of "Ann" and "Bo", if this one is introduced as "Ann and Bo"."""
    whole = entity.mentions[0]
    parts, glue, covered = [], [], whole.start
    for inner in document.mentions[whole.id + 1 :]:
        if inner.start >= whole.end:
            break
        if inner.start >= covered:
            parts.append(inner.entity)
            glue += document.text[covered : inner.start].replace(",", " ").split()
            covered = inner.end
    return parts if covered == whole.end and glue == ["and"] else []
