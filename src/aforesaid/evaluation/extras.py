"""Measures that the shared tasks' scorers lack: how honest the scores are, and the deictic anaphors found."""

from collections.abc import Iterator, Sequence

import numpy as np

from aforesaid.document import Document

Pairs = Sequence[tuple[Document, Document]]
"""Keys with responses that have the same text."""
Outcome = tuple[float, bool]
"""A probability, and whether the thing was right."""

_BINS = 10


def link_outcomes(pairs: Pairs) -> Iterator[Outcome]:
    """For each linked mention that the key has: whether the key joins it to the one before in its chain.

    Mentions that the key lacks are passed over, since `score` answers for those.
    """
    for key, response in pairs:
        entity_at = {(mention.start, mention.end): mention.entity for mention in key.mentions}
        for chain in response.chains:
            before = None
            for mention in chain.mentions:
                if (entity := entity_at.get((mention.start, mention.end))) is not None:
                    if mention.link_score is not None:
                        yield mention.link_score, entity == before
                    before = entity


def mention_outcomes(pairs: Pairs) -> Iterator[Outcome]:
    for key, response in pairs:
        spans = {(mention.start, mention.end) for mention in key.mentions}
        yield from ((m.score, (m.start, m.end) in spans) for m in response.mentions if m.score is not None)


def calibration_error(outcomes: Sequence[Outcome]) -> float | None:
    """The mean gap between stated and actual accuracy, over ten equal bins of probability."""
    if not outcomes:
        return None
    probability, right = np.array(outcomes, dtype=float).T
    gaps = np.bincount(np.minimum(probability * _BINS, _BINS - 1).astype(int), probability - right)
    return float(np.abs(gaps).sum() / len(outcomes))


def deictic_anaphors(pairs: Pairs) -> dict[str, float] | None:
    """Recall, precision and F1 of the mentions that point to discourse, whatever they point to."""
    gold, found = (
        {(n, link.anaphor.start, link.anaphor.end) for n, one in enumerate(side) for link in one.deixis}
        for side in ([key for key, _ in pairs], [response for _, response in pairs])
    )
    if not gold:
        return None
    right = 100 * len(gold & found)
    return {
        "recall": right / len(gold),
        "precision": right / max(len(found), 1),
        "f1": 2 * right / (len(gold) + len(found)),
    }
