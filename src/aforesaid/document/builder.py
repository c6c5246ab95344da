"""Collecting annotation in any order, then numbering it into a document."""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from aforesaid.document.document import Document
from aforesaid.document.items import Bridge, Deixis, Entity, Mention, NonReferring, Span
from aforesaid.document.limits import check_overlap


class Builder:
    """Annotates a document. Entities go by any key, and mentions by the handle that `add_mention` gives."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._mentions: list[tuple[Hashable, int, int, dict[str, Any]]] = []
        self._types: dict[Hashable, str] = {}
        self._speakers: dict[Hashable, str] = {}
        self._parts: dict[Hashable, list[Hashable]] = {}
        self._bridges: list[tuple[int, int, float | None, str | None]] = []
        self._deixis: list[tuple[int, list[Span], float | None]] = []
        self._non_referring: list[tuple[Span, Sequence[Hashable], dict[str, Any]]] = []
        self._segment = cache(lambda start, end: document.text[start:end])  # many anaphors may share one

    def add_mention(self, entity: Hashable, start: int, end: int, **fields: Any) -> int:
        """`fields` are the optional ones of `Mention`, but for `turn`, which is worked out."""
        self._mentions.append((entity, start, end, fields))
        return len(self._mentions) - 1

    def set_type(self, entity: Hashable, entity_type: str) -> None:
        self._types[entity] = entity_type

    def set_speaker(self, entity: Hashable, speaker: str) -> None:
        self._speakers[entity] = speaker

    def add_part(self, plural: Hashable, part: Hashable) -> None:
        self._parts.setdefault(plural, []).append(part)

    def add_bridge(
        self, anaphor: int, antecedent: int, *, score: float | None = None, relation: str | None = None
    ) -> None:
        self._bridges.append((anaphor, antecedent, score, relation))

    def add_deixis(self, anaphor: int, pieces: Sequence[Span], *, score: float | None = None) -> None:
        self._deixis.append((anaphor, sorted(pieces), score))

    def add_non_referring(
        self, start: int, end: int, *, part_of: Sequence[Hashable] = (), **fields: Any
    ) -> None:
        """`fields` are the optional ones of `NonReferring`, such as `score` and `kind`."""
        self._non_referring.append((Span(start, end), part_of, fields))

    def checked(self) -> "Builder":
        """Refuses annotation from outside that would be too large to build."""
        check_overlap([(start, end) for _, start, end, _ in self._mentions], "mentions")
        check_overlap([span for span, _, _ in self._non_referring], "non-referring expressions")
        check_overlap({_extent(pieces) for _, pieces, _ in self._deixis}, "antecedents of deixis")
        return self

    def build(self) -> Document:
        """The document with this annotation in place of its own. Mentions go in text order, outer first."""
        mentions, entity_ids = self._number_mentions()
        bridges = [Bridge(mentions[one], mentions[other], *rest) for one, other, *rest in self._bridges]  # type: ignore[arg-type]
        deixis = [self._deixis_of(mentions[anaphor], *rest) for anaphor, *rest in self._deixis]  # type: ignore[arg-type]
        non_referring = [
            NonReferring(
                *span, self._document.text[slice(*span)], part_of=_ids(plurals, entity_ids), **fields
            )
            for span, plurals, fields in self._non_referring
        ]
        return replace(
            self._document,
            mentions=tuple(mentions.values()),
            entities=self._entities(list(mentions.values()), entity_ids),
            bridges=tuple(sorted(bridges, key=lambda bridge: bridge.anaphor.id)),
            deixis=tuple(sorted(deixis, key=lambda link: link.anaphor.id)),
            non_referring=tuple(sorted(non_referring, key=lambda item: (item.start, -item.end))),
            loose_bridges=(),
            deixis_clusters=(),
        )

    def _number_mentions(self) -> tuple[dict[int, Mention], dict[Hashable, int]]:
        text = self._document.text
        turn_starts = [turn.start for turn in self._document.turns]
        mentions: dict[int, Mention] = {}
        entity_ids: dict[Hashable, int] = {}
        in_text_order = sorted(enumerate(self._mentions), key=lambda item: (item[1][1], -item[1][2]))
        for handle, (key, start, end, fields) in in_text_order:
            entity = entity_ids.setdefault(key, len(entity_ids))
            turn = max(bisect_right(turn_starts, start) - 1, 0) if turn_starts else None
            mentions[handle] = Mention(
                len(mentions), start, end, text[start:end], entity, turn=turn, **fields
            )
        return mentions, entity_ids

    def _entities(self, mentions: list[Mention], entity_ids: dict[Hashable, int]) -> tuple[Entity, ...]:
        members: list[list[Mention]] = [[] for _ in entity_ids]
        for mention in mentions:
            members[mention.entity].append(mention)
        return tuple(
            Entity(
                id=number,
                name=self._speakers.get(key, ""),
                mentions=tuple(members[number]),
                type=self._types.get(key),
                speaker=self._speakers.get(key),
                parts=_ids(self._parts[key], entity_ids) if key in self._parts else (),
            )
            for key, number in entity_ids.items()
        )

    def _deixis_of(self, anaphor: Mention, pieces: list[Span], score: float | None) -> Deixis:
        start, end = _extent(pieces)
        spans = tuple(pieces) if len(pieces) > 1 else ()
        return Deixis(anaphor, start, end, self._segment(start, end), score, spans)


def _extent(pieces: Sequence[Span]) -> Span:
    return Span(pieces[0].start, max(piece.end for piece in pieces))


def _ids(keys: Sequence[Hashable], entity_ids: dict[Hashable, int]) -> tuple[int, ...]:
    """The ids of those entities that turned out to have mentions."""
    return tuple(sorted({entity_ids[key] for key in keys if key in entity_ids}))
