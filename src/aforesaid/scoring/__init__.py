"""Comparing a response with a key, by the metrics of the field."""

from aforesaid.scoring.counts import Score
from aforesaid.scoring.scores import MATCHES, Scores, score

__all__ = ["MATCHES", "Score", "Scores", "score"]
