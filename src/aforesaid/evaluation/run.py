"""Resolving a corpus and scoring the result."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from aforesaid.document import Document
from aforesaid.evaluation import extras, inputs
from aforesaid.evaluation.conventions import marks_singletons, scheme_of
from aforesaid.scoring import Scores, score
from aforesaid.scoring.breakdown import Breakdown, breakdown
from aforesaid.scoring.statistics import interval

if TYPE_CHECKING:
    from aforesaid.resolver import Resolver


@dataclass(frozen=True)
class Evaluation:
    scheme: str
    singletons: bool
    n_documents: int
    scores: Scores
    interval: tuple[float, float] | None
    """The 95% confidence interval of the headline score."""
    errors: Breakdown | None
    """None for GAP, which labels too little to tell a spurious mention."""
    extras: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {
            "scheme": self.scheme,
            "singletons": self.singletons,
            "documents": self.n_documents,
            **self.scores.to_dict(),
            **self.extras,
            "interval": self.interval,
            "errors": self.errors and self.errors.to_dict(),
        }


def evaluate(
    resolver: "Resolver",
    keys: Sequence[Document],
    *,
    scheme: str | None = None,
    gold_mentions: bool = False,
    raw_text: bool = False,
    progress: Callable[[Sequence[Document]], Iterable[Document]] = iter,
) -> Evaluation:
    """`scheme` defaults to the corpus's own if the model has it. `raw_text` withholds the words."""
    own, singletons = scheme_of(keys), marks_singletons(keys)
    scheme = scheme or (own if own and own in resolver.schemes else resolver.schemes[0])
    responses = [
        resolver.resolve(
            inputs.raw_text(key) if raw_text else key.without_annotation(),
            scheme=scheme,
            mentions=inputs.gold_mentions(key) if gold_mentions else None,
        )
        for key in progress(keys)
    ]
    scores = score(keys, responses, singletons=singletons)
    errors = None if scores.is_gap else breakdown(keys, responses, singletons=singletons)
    extra = {} if scores.is_gap else _extras(list(zip(keys, responses, strict=True)), singletons=singletons)
    return Evaluation(scheme, singletons, len(keys), scores, interval(scores), errors, extra)


def _extras(pairs: extras.Pairs, *, singletons: bool) -> dict[str, Any]:
    found = {
        "deixis_anaphors": extras.deictic_anaphors(pairs),
        # Where singletons are not marked, a span that the key lacks may still be a mention.
        "score_calibration": extras.calibration_error(
            list(extras.mention_outcomes(pairs)) if singletons else []
        ),
        "link_score_calibration": extras.calibration_error(list(extras.link_outcomes(pairs))),
    }
    return {name: value for name, value in found.items() if value is not None}
