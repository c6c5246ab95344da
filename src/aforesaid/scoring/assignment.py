"""The best one-to-one pairing in a sparse table of weights.

This is the Hungarian method in its shortest-path form. It visits only the cells that have a weight, so a
book's worth of entities needs no square matrix.
"""

from collections.abc import Mapping
from heapq import heappop, heappush
from math import inf

Cell = tuple[int, int]
"""A row and a column, each from 0."""


def best_pairs(weights: Mapping[Cell, float]) -> list[Cell]:
    """The cells with the greatest total weight of which no two share a row or a column."""
    costs: dict[int, dict[int, float]] = {}
    for (row, column), weight in weights.items():
        if weight > 0:
            # Each row has a column of its own, `~row`, which stands for being left out.
            costs.setdefault(row, {~row: 0.0})[column] = -weight
    owner: dict[int, int] = {}
    prices: dict[int, float] = {}
    # Rows with the most to gain go first, as they are the least likely to be moved again.
    for row in sorted(costs, key=lambda row: min(costs[row].values())):
        _place(row, costs, owner, prices)
    return [(row, column) for column, row in owner.items() if column >= 0]


def _place(
    row: int, costs: dict[int, dict[int, float]], owner: dict[int, int], prices: dict[int, float]
) -> None:
    """Find the cheapest chain of moves that ends in a free column, and make them."""
    best: dict[int, float] = {}
    settled: dict[int, float] = {}
    came_from: dict[int, int | None] = {}
    queue: list[tuple[float, bool, int]] = []
    mover, base, column = row, 0.0, None
    nearest_free = inf
    while True:
        for other, cost in costs[mover].items():
            distance = base + cost + prices.get(other, 0.0)
            if distance < nearest_free and other not in settled and distance < best.get(other, inf):
                best[other], came_from[other] = distance, column
                heappush(queue, (distance, other in owner, other))
                if other not in owner:
                    nearest_free = distance
        distance, taken, column = heappop(queue)
        while column in settled:
            distance, taken, column = heappop(queue)
        if not taken:
            break
        settled[column] = distance
        mover = owner[column]
        base = distance - costs[mover][column] - prices.get(column, 0.0)
    for other, reached in settled.items():
        prices[other] = prices.get(other, 0.0) + distance - reached
    while column is not None:
        previous = came_from[column]
        owner[column] = row if previous is None else owner[previous]
        column = previous
