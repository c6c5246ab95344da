"""The earlier spans that a mention can link to. Their number is bounded, so time is linear in the text."""

from collections.abc import Iterator

import numpy as np

from aforesaid.resolver.graphs import Graphs
from aforesaid.resolver.layers import LINK_LAYERS, NEVER, SCHEMES
from aforesaid.resolver.mentions import Found
from aforesaid.resolver.referents import Candidates, Node, Referent
from aforesaid.text.features import Fact
from aforesaid.text.words import Floats, Ints

_CAPACITY = 1400  # spans
_RECENT = 600
_OLD = 500
_MOST_AT_ONCE = 256  # anaphors; only a caller's own mentions can be so dense


class Memory:
    def __init__(self, graphs: Graphs, scheme: str) -> None:
        self._graphs = graphs
        self._scheme = SCHEMES.index(scheme)
        self.nodes: list[Node] = []
        self.vectors: Floats = np.empty((0, 0), np.float32)
        self.facts: Ints = np.empty((0, len(Fact)), np.int64)

    def add(self, found: Found) -> None:
        if found.nodes:
            self.vectors = np.concatenate([self.vectors, found.vectors]) if self.nodes else found.vectors
            self.facts = np.concatenate([self.facts, found.facts])
            self.nodes += found.nodes

    def recall(self, found: Found) -> Iterator[tuple[Node, Candidates]]:
        """Takes in a window's spans, and gives each of its mentions with what it may point to."""
        anaphors = [row for row, node in enumerate(found.nodes, len(self.nodes)) if node.score is not None]
        self.add(found)
        for first in range(0, len(anaphors), _MOST_AT_ONCE):
            yield from self._candidates(anaphors[first : first + _MOST_AT_ONCE])

    def _candidates(self, anaphors: list[int]) -> Iterator[tuple[Node, Candidates]]:
        inputs = (self.vectors, self.facts, np.array(anaphors, dtype=np.int64))
        candidates, scores = self._graphs("links", inputs)

        flags = [Fact.IS_SEGMENT if layer == "deixis" else Fact.IS_MENTION for layer in LINK_LAYERS]
        scores = np.where(self.facts[:, flags][candidates], scores[..., self._scheme], NEVER)
        top = np.maximum(scores.max(axis=1, keepdims=True), 0)
        weights = np.exp(scores - top)
        probabilities = weights / (weights.sum(axis=1, keepdims=True) + np.exp(-top))
        is_likely = probabilities.max(axis=2) > 1e-4
        for anaphor, rows, layers, likely in zip(anaphors, candidates, probabilities, is_likely, strict=True):
            nodes = [self.nodes[row] for row in rows[likely].tolist()]
            by_layer = dict(zip(LINK_LAYERS, layers[likely].T.tolist(), strict=True))
            yield self.nodes[anaphor], Candidates(nodes, by_layer)

    def withdraw(self, n_latest: int) -> None:
        """Those of the latest spans that turned out to be no mentions are no longer offered as such."""
        first = max(len(self.nodes) - n_latest, 0)
        self.facts[first:, Fact.IS_MENTION] = [node.referent is not None for node in self.nodes[first:]]

    def forget(self) -> None:
        """When full, keeps the recent spans, and a few mentions of each of the most talked-of entities."""
        if len(self.nodes) <= _CAPACITY:
            return
        n_old = len(self.nodes) - _RECENT
        rows_of: dict[Referent, list[int]] = {}
        for row, node in enumerate(self.nodes[:n_old]):
            if node.referent:
                rows_of.setdefault(node.referent, []).append(row)
        kept: list[int] = []
        for referent in sorted(rows_of, key=lambda r: (len(r.mentions), rows_of[r][-1]), reverse=True):
            kept += _representatives(rows_of[referent], self.facts)
        rows = [*sorted(kept[:_OLD]), *range(n_old, len(self.nodes))]
        self.nodes = [self.nodes[row] for row in rows]
        self.vectors, self.facts = self.vectors[rows], self.facts[rows]


def _representatives(rows: list[int], facts: Ints) -> set[int]:
    """An entity's first mention, and the latest with each of a few wordings. Pronouns say too little."""
    wordings = {int(facts[row, Fact.TEXT_KEY]): row for row in rows if not facts[row, Fact.PERSON]}
    return {rows[0], *sorted(wordings.values())[-3:]}
