"""Recall and precision as counts that can be summed over documents, and as percentages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Counts(NamedTuple):
    """Recall is `recalled / in_key`, and precision is `correct / in_response`."""

    recalled: float = 0
    in_key: float = 0
    correct: float = 0
    in_response: float = 0

    @property
    def recall(self) -> float:
        return self.recalled / self.in_key if self.in_key else 0.0

    @property
    def precision(self) -> float:
        return self.correct / self.in_response if self.in_response else 0.0

    @property
    def f1(self) -> float:
        recall, precision = self.recall, self.precision
        return 2 * recall * precision / (recall + precision) if recall + precision else 0.0


def pooled(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


@dataclass(frozen=True, slots=True)
class Score:
    """Percentages, from 0 to 100."""

    recall: float
    precision: float
    f1: float


def mean_score(counts: Sequence[Counts]) -> Score:
    ratios = [(one.recall, one.precision, one.f1) for one in counts] or [(0.0, 0.0, 0.0)]
    # Rounding takes off the noise of summing fractions, so that a perfect score is 100.
    return Score(*(round(100 * sum(column) / len(ratios), 10) for column in zip(*ratios, strict=True)))
