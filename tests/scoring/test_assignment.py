import random

import pytest

from aforesaid.scoring.assignment import best_pairs


def test_the_largest_cell_is_not_always_taken():
    assert sorted(best_pairs({(0, 0): 3, (0, 1): 2, (1, 0): 2, (2, 2): 0})) == [(0, 1), (1, 0)]


def test_the_total_is_that_of_scipy():
    optimize = pytest.importorskip("scipy.optimize")
    rng = random.Random(0)
    for _ in range(400):
        rows, columns, density = rng.randint(1, 14), rng.randint(1, 14), rng.random()
        weight = rng.choice([rng.random, lambda: rng.randint(1, 3), lambda: 1 / rng.randint(1, 6)])
        table = [[weight() if rng.random() < density else 0 for _ in range(columns)] for _ in range(rows)]
        cells = best_pairs({(r, c): value for r, row in enumerate(table) for c, value in enumerate(row)})
        best = zip(*optimize.linear_sum_assignment(table, maximize=True), strict=True)
        assert len({r for r, _ in cells}) == len({c for _, c in cells}) == len(cells)
        assert sum(table[r][c] for r, c in cells) == pytest.approx(sum(table[r][c] for r, c in best))
