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


class Memory:
    def __init__(self, graphs: Graphs, scheme: str) -> None:
        self._graphs = graphs
        self._scheme = SCHEMES.index(scheme)
        self._nodes: list[Node] = []
        self._vectors: list[Floats] = []
        self._facts: list[Ints] = []

    def recall(self, found: Found) -> Iterator[tuple[Node, Candidates]]:
        """Takes in a window's spans, and gives each of its mentions with what it may point to."""
        anaphors = [row for row, node in enumerate(found.nodes, len(self._nodes)) if node.score is not None]
        if found.nodes:
            self._nodes += found.nodes
            self._vectors.append(found.vectors)
            self._facts.append(found.facts)
        if not anaphors:
            return
        facts = np.concatenate(self._facts)
        inputs = (np.concatenate(self._vectors), facts, np.array(anaphors, dtype=np.int64))
        candidates, scores = self._graphs("links", inputs)

        flags = [Fact.IS_SEGMENT if layer == "deixis" else Fact.IS_MENTION for layer in LINK_LAYERS]
        scores = np.where(facts[:, flags][candidates], scores[..., self._scheme], NEVER)
        top = np.maximum(scores.max(axis=1, keepdims=True), 0)
        weights = np.exp(scores - top)
        probabilities = weights / (weights.sum(axis=1, keepdims=True) + np.exp(-top))
        for anaphor, rows, layers in zip(anaphors, candidates, probabilities, strict=True):
            likely = layers.max(axis=1) > 1e-4
            nodes = [self._nodes[row] for row in rows[likely].tolist()]
            by_layer = dict(zip(LINK_LAYERS, layers[likely].T.tolist(), strict=True))
            yield self._nodes[anaphor], Candidates(nodes, by_layer)

    def forget(self) -> None:
        """When full, keeps the recent spans, and a few mentions of each of the most talked-of entities."""
        if len(self._nodes) <= _CAPACITY:
            return
        facts = np.concatenate(self._facts)
        n_old = len(self._nodes) - _RECENT
        rows_of: dict[Referent, list[int]] = {}
        for row, node in enumerate(self._nodes[:n_old]):
            if node.referent:
                rows_of.setdefault(node.referent, []).append(row)
        kept: list[int] = []
        for referent in sorted(rows_of, key=lambda r: (len(r.mentions), rows_of[r][-1]), reverse=True):
            kept += _representatives(rows_of[referent], facts)
        rows = [*sorted(kept[:_OLD]), *range(n_old, len(self._nodes))]
        self._nodes = [self._nodes[row] for row in rows]
        self._vectors, self._facts = [np.concatenate(self._vectors)[rows]], [facts[rows]]


def _representatives(rows: list[int], facts: Ints) -> set[int]:
    """An entity's first mention, and the latest with each of a few wordings. Pronouns say too little."""
    wordings = {int(facts[row, Fact.TEXT_KEY]): row for row in rows if not facts[row, Fact.PERSON]}
    return {rows[0], *sorted(wordings.values())[-3:]}
