"""How far a headline score can be trusted. Documents are the unit of sampling, and every run is seeded."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aforesaid.scoring.metrics import CONLL
from aforesaid.scoring.scores import Scores

RESAMPLES = 10_000
_AT_ONCE = 100

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Difference:
    """One response's headline score less another's, and how often chance alone gives a gap as wide."""

    difference: float
    p_value: float


def interval(scores: Scores) -> tuple[float, float] | None:
    """The 95% percentile bootstrap interval. One document gives none."""
    counts, random = _counts(scores), np.random.default_rng(0)
    if (size := len(counts)) < 2:
        return None
    found = [
        _headline(random.multinomial(size, np.full(size, 1 / size), _AT_ONCE) @ counts)
        for _ in range(RESAMPLES // _AT_ONCE)
    ]
    low, high = np.percentile(found, [2.5, 97.5])
    return float(low), float(high)


def paired_test(one: Scores, other: Scores) -> Difference:
    """Two-sided approximate randomisation: the two responses to each document change places at random."""
    ours, theirs, random = _counts(one), _counts(other), np.random.default_rng(0)
    difference = one.headline - other.headline
    as_wide = 0
    for _ in range(RESAMPLES // _AT_ONCE):
        moved = random.integers(2, size=(_AT_ONCE, len(ours))) @ (theirs - ours)
        gaps = _headline(ours.sum(axis=0) + moved) - _headline(theirs.sum(axis=0) - moved)
        as_wide += int(np.sum(np.abs(gaps) >= abs(difference) - 1e-6))
    return Difference(difference, (as_wide + 1) / (RESAMPLES + 1))


def _counts(scores: Scores) -> Floats:
    """[documents, 4 * metrics]"""
    names = ("gap",) if scores.is_gap else CONLL
    rows = [[count for name in names for count in document[name]] for document in scores._counts]
    return np.array(rows, dtype=np.float64).reshape(len(rows), 4 * len(names))


def _headline(totals: Floats) -> Floats:
    """[samples, 4 * metrics] to [samples]"""
    recalled, in_key, correct, in_response = totals.reshape(len(totals), -1, 4).T
    recall, precision = _ratio(recalled, in_key), _ratio(correct, in_response)
    return np.asarray(100 * _ratio(2 * recall * precision, recall + precision).mean(axis=0))


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 1e-9)
