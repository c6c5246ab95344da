"""A key or a response, with every expression placed in the key's text so that the two can be compared."""

from collections.abc import Sequence
from functools import cached_property

from aforesaid.document import Document, Mention, Span
from aforesaid.document.deixis import clusters_of
from aforesaid.scoring.pairing import Translate, same_place
from aforesaid.scoring.partition import Partition

Node = tuple[int, str]
"""An empty node's sentence and id."""
Place = tuple[tuple[tuple[int, int], ...], tuple[Node, ...]]
"""An expression's pieces, and those of its empty nodes that the pieces do not enclose."""


class Side:
    def __init__(self, document: Document, translate: Translate = same_place) -> None:
        self.document, self.translate = document, translate

    def place(self, pieces: Sequence[Span]) -> Place:
        return tuple(self.translate(*piece) for piece in pieces), ()

    def node(self, position: int) -> Node:
        node = self.document.empty_nodes[position]
        return node.sentence, node.id

    @cached_property
    def places(self) -> list[Place]:
        """Of each mention."""
        translate = self.translate
        return [
            self._unusual_place(m) if m.spans or m.empty_nodes else ((translate(m.start, m.end),), ())
            for m in self.document.mentions
        ]

    def identity(self, *, singletons: bool, split: bool) -> Partition:
        entities, places = self.document.entities, self.places
        groups = [[places[mention.id] for mention in entity.mentions] for entity in entities]
        parts = {entity.id: list(entity.parts) for entity in entities if entity.parts and split}
        for item in self.document.non_referring:
            if item.part_of and split:
                groups.append([self.place(item.pieces)])
                for plural in item.part_of:
                    parts.setdefault(plural, []).append(len(groups) - 1)
        return Partition.of(groups, parts, scored=len(entities), singletons=singletons)

    def deixis(self) -> Partition:
        clusters = self.document.deixis_clusters or clusters_of(self.document.deixis)
        groups = [[self.place(pieces) for pieces in cluster.members] for cluster in clusters]
        return Partition.of(groups, {n: cluster.parts for n, cluster in enumerate(clusters) if cluster.parts})

    def non_referring(self) -> set[Place]:
        return {self.place(item.pieces) for item in self.document.non_referring}

    def anchors(self) -> dict[Place, Place]:
        """The anchor of each bridging anaphor. Of several, the last counts."""
        anchors = {self.places[b.anaphor.id]: self.places[b.antecedent.id] for b in self.document.bridges}
        return anchors | {
            self.place(b.anaphor): self.place(b.antecedent) for b in self.document.loose_bridges
        }

    def _unusual_place(self, mention: Mention) -> Place:
        # Leaving out enclosed empty nodes lets a treebank be compared with a format that has none.
        pieces = [piece for piece in mention.pieces if piece.start < piece.end]
        nodes = tuple(
            self.node(position)
            for position in mention.empty_nodes
            if not any(start < self.document.empty_nodes[position].offset < end for start, end in pieces)
        )
        return self.place(pieces)[0], nodes
