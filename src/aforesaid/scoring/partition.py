"""One side's entities, as the metrics see them."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Partition:
    """Entities as lists of mentions, where equal mentions are the same mention.

    `sets` gives each plural its member entities. The set counts as one more mention of the plural.
    """

    entities: Sequence[Sequence[Hashable]]
    sets: Mapping[int, "Partition"] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        groups: Sequence[Sequence[Any]],
        parts: Mapping[int, Sequence[int]],
        *,
        scored: int | None = None,
        singletons: bool = True,
    ) -> "Partition":
        """`parts` maps a plural to its members. Groups past the first `scored` count only as such members."""
        scored = len(groups) if scored is None else scored
        kept = _without_repeats(groups[:scored]) + [list(group) for group in groups[scored:]]
        first_with: dict[frozenset[int], int] = {}
        sets: dict[int, Partition] = {}
        for plural in parts:
            members = frozenset(member for member in _plain_members(plural, parts) if kept[member])
            if not members or not kept[plural]:
                continue
            if (same := first_with.setdefault(members, plural)) == plural:
                sets[plural] = cls([kept[member] for member in sorted(members)])
            else:  # plurals with the same members are one entity
                kept[same], kept[plural] = kept[same] + kept[plural], []
        numbers = [n for n in range(scored) if len(kept[n]) + (n in sets) > (0 if singletons else 1)]
        return cls([kept[n] for n in numbers], {new: sets[n] for new, n in enumerate(numbers) if n in sets})

    def sizes(self) -> list[int]:
        sizes = [len(entity) for entity in self.entities]
        for plural in self.sets:
            sizes[plural] += 1
        return sizes

    def entity_of(self) -> dict[Hashable, int]:
        return {mention: number for number, entity in enumerate(self.entities) for mention in entity}

    def renamed(self, names: Mapping[Hashable, Hashable]) -> "Partition":
        entities = [[names.get(mention, mention) for mention in entity] for entity in self.entities]
        return Partition(entities, {plural: members.renamed(names) for plural, members in self.sets.items()})


def _without_repeats(groups: Sequence[Sequence[Any]]) -> list[list[Any]]:
    """A mention that is listed twice stays only in the entity that begins first."""
    kept = [list(group) for group in groups]
    if len({mention for group in groups for mention in group}) < sum(map(len, groups)):
        seen: set[Hashable] = set()
        for number in sorted(range(len(groups)), key=lambda number: sorted(groups[number])):
            kept[number] = [mention for mention in dict.fromkeys(groups[number]) if mention not in seen]
            seen.update(kept[number])
    return kept


def _plain_members(plural: int, parts: Mapping[int, Sequence[int]]) -> set[int]:
    """Members that are plurals give way to their own members. A cycle is followed once."""
    seen, pending = {plural}, [plural]
    while pending:
        new = set(parts.get(pending.pop(), ())) - seen
        seen |= new
        pending += new
    return {member for member in seen if member not in parts}
