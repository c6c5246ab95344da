"""A document's annotation as the `Entity`, `Bridge` and `SplitAnte` items of CorefUD's MISC column."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from aforesaid.document import Mention
from aforesaid.formats.grid import Grid, Run, cross, escape

_RESERVED = re.compile(r"[-(),|=%<\[\]\s\"]")


class Brackets:
    """Positions count words and empty nodes together. `earlier` is how many entities the file already has."""

    def __init__(self, grid: Grid, fields: Sequence[str], earlier: int) -> None:
        self._grid, self._fields, self._earlier = grid, fields, earlier
        self._of_token = [position for position, node in enumerate(grid.nodes) if not node.empty]
        self._of_empty = {node.number: position for position, node in enumerate(grid.nodes) if node.empty}
        self._runs = self._writable_mentions()

    def misc(self) -> dict[int, list[str]]:
        items = defaultdict(list)
        for name, cells in (
            ("Entity", self._entity()),
            ("Bridge", self._bridges()),
            ("SplitAnte", self._splits()),
        ):
            for position, cell in cells.items():
                items[position].append(f"{name}={cell}")
        return items

    def _id(self, entity: int) -> str:
        return str(entity + 1) if self._fields[0] == "GRP" else f"e{self._earlier + entity + 1}"

    def _writable_mentions(self) -> dict[int, list[Run]]:
        written: dict[int, list[Run]] = {}
        unended: defaultdict[int, list[list[Run]]] = defaultdict(list)
        for mention in self._grid.mentions:
            if not (runs := self._runs_of(mention)):
                continue
            others = unended[mention.entity]
            others[:] = [other for other in others if other[-1][1] >= runs[0][0]]
            if self._grid.nodes[runs[0][0]].sentence != self._grid.nodes[runs[-1][1]].sentence:
                self._grid.losses.add("mentions that run over a sentence's end")
            elif any(_clash(runs, other) for other in others):
                self._grid.losses.add("crossing mentions of one entity")
            else:
                others.append(runs)
                written[mention.id] = runs
        return written

    def _runs_of(self, mention: Mention) -> list[Run]:
        positions = {self._of_empty[node] for node in mention.empty_nodes}
        for first, last in self._grid.runs(mention.pieces):
            positions.update(range(self._of_token[first], self._of_token[last] + 1))
        runs = (list(run) for _, run in groupby(enumerate(sorted(positions)), lambda pair: pair[1] - pair[0]))
        return [(run[0][1], run[-1][1]) for run in runs]

    def _entity(self) -> dict[int, str]:
        pieces = []
        for number, runs in self._runs.items():
            mention = self._grid.document.mentions[number]
            values = self._values(mention, [n for first, last in runs for n in range(first, last + 1)])
            for part, (first, last) in enumerate(runs, 1):
                label = self._id(mention.entity) + (f"[{part}/{len(runs)}]" if len(runs) > 1 else "")
                pieces.append((first, last, label, "-".join([label, *values]).rstrip("-")))
        opens, singles, closes = (defaultdict[int, str](str) for _ in range(3))
        for first, last, label, opening in sorted(pieces, key=lambda piece: (piece[0], -piece[1])):
            if first == last:
                singles[first] += f"({opening})"
            else:
                opens[first] += f"({opening}"
                closes[last] = f"{label})" + closes[last]
        return {
            at: closes[at] + opens[at] + singles[at] if opens[at] else singles[at] + closes[at]
            for at in {*opens, *singles, *closes}
        }

    def _values(self, mention: Mention, positions: list[int]) -> list[str]:
        number_of = {position: number for number, position in enumerate(positions, 1)}

        def numbers(runs: list[Run]) -> list[int]:
            found = (self._of_token[token] for first, last in runs for token in range(first, last + 1))
            return [number_of[position] for position in found if position in number_of]

        minimal = numbers(self._grid.runs(mention.min))
        zero = [number_of[self._of_empty[node]] for node in mention.empty_nodes[:1]]
        head = numbers(self._grid.runs([mention.head])) if mention.head else zero or minimal
        labels = dict(mention.attributes) | ({"minspan": ",".join(map(str, minimal))} if minimal else {})
        other = [
            f"{_escape(name)}:{_escape(value)}" for name, value in labels.items() if name not in self._fields
        ]
        values = {name: _escape(value) for name, value in labels.items()} | {
            "etype": self._grid.document.entities[mention.entity].type or _escape(labels.get("etype", "")),
            "head": str(head[-1] if head else 1),
            "minspan": labels.get("minspan", ""),
            "other": ",".join(other),
        }
        return [values.get(name, "") for name in self._fields[1:]]

    def _first_positions(self) -> dict[int, int]:
        """Where each entity that is written first appears."""
        mentions = self._grid.document.mentions
        return {mentions[number].entity: runs[0][0] for number, runs in reversed(self._runs.items())}

    def _bridges(self) -> dict[int, str]:
        links, written = defaultdict(list), self._first_positions()
        for bridge in self._grid.document.bridges:
            anchor, entity = bridge.antecedent.entity, bridge.anaphor.entity
            if bridge.anaphor.id not in self._runs or anchor not in written or anchor == entity:
                self._grid.losses.add("bridges within one entity or to a dropped mention")
                continue
            if not self._is_latest(bridge.antecedent, bridge.anaphor):
                self._grid.losses.add("which mention of an entity anchors a bridge")
            relation = f":{_escape(bridge.relation).replace('%2D', '-')}" if bridge.relation else ""
            links[self._runs[bridge.anaphor.id][0][0]].append(
                f"{self._id(anchor)}<{self._id(entity)}{relation}"
            )
        return {position: ",".join(found) for position, found in links.items()}

    def _is_latest(self, anchor: Mention, anaphor: Mention) -> bool:
        """Whether this is the mention that a reader will take to stand for the anchor's entity."""
        mentions = self._grid.document.entities[anchor.entity].mentions
        earlier = bisect_right(mentions, anaphor.start, key=lambda mention: mention.start)
        return mentions[max(earlier - 1, 0)].id == anchor.id

    def _splits(self) -> dict[int, str]:
        links, written = defaultdict(list), self._first_positions()
        for entity in self._grid.document.entities:
            for part in entity.parts if entity.id in written else ():
                if part in written and part != entity.id:
                    links[written[entity.id]].append(f"{self._id(part)}<{self._id(entity.id)}")
        return {position: ",".join(found) for position, found in links.items()}


def _clash(one: list[Run], other: list[Run]) -> bool:
    """Whether the brackets of two mentions of one entity could be paired wrongly."""
    if len(one) > 1 and len(other) > 1:
        return one[0][0] <= other[-1][1] and other[0][0] <= one[-1][1]
    return any(cross(ours, theirs) for ours in one for theirs in other)


def _escape(value: str) -> str:
    return escape(value, _RESERVED)
