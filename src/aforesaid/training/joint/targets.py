"""What a window should teach: which of its spans are what, and where each mention should point."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aforesaid.resolver.layers import LINK_LAYERS, SCHEMES, SPAN_LAYERS, best_segments
from aforesaid.text.features import Fact
from aforesaid.text.windows import Window
from aforesaid.text.words import Floats, Ints
from aforesaid.training.example import Labels, WordSpan
from aforesaid.training.joint.lessons import Lesson

Mask = NDArray[np.bool_]

_PROPOSED_LOGIT = -1.5  # lower than in use, so that the links learn to turn doubtful mentions down
_MOST_PROPOSED_PER_WORD = 0.4


def span_targets(lesson: Lesson, window: Window) -> tuple[Mask, Floats]:
    """[spans, layers, schemes], twice: which are right, and each one's weight, which is 0 if unknown."""
    shape = len(window.spans), len(SPAN_LAYERS), len(SCHEMES)
    right, weights = np.zeros(shape, dtype=bool), np.zeros(shape, dtype=np.float32)
    for row, layer in enumerate(SPAN_LAYERS):
        for column, gold, weight in _teaching(layer, lesson.example.labels):
            right[:, row, column] = _among(gold.spans[layer], window)
            weights[:, row, column] = weight * (1 if gold.judged is None else _among(gold.judged, window))
    return right, weights


def proposed(lesson: Lesson, window: Window, logits: Floats) -> tuple[Mask, Mask]:
    """Each scheme's mentions, gold or predicted, and the predicted segments.

    Gold segments are not added: the links would learn that an unlikely segment is always the right one.
    """
    membership = np.zeros((len(window.spans), len(SCHEMES)), dtype=bool)
    is_segment = np.zeros(len(window.spans), dtype=bool)
    for scheme, gold in lesson.example.labels.items():
        column = SCHEMES.index(scheme)
        membership[:, column] = _among(gold.entity, window)
        if "mention" in gold.layers and gold.judged is None:
            scores = logits[:, SPAN_LAYERS.index("mention"), column]
            likely = np.flatnonzero(scores > _PROPOSED_LOGIT)
            most = int(_MOST_PROPOSED_PER_WORD * (window.end - window.start))
            membership[likely[np.argsort(-scores[likely])[:most]], column] = True
        if "segment" in gold.layers:
            sentences = lesson.words.sentence[window.spans[:, 0] + window.offset]
            is_segment[best_segments(logits[:, SPAN_LAYERS.index("segment"), column], sentences)] = True
    return membership, is_segment


class Questions(NamedTuple):
    """An anaphor is asked about once for each thing that it points to, or once if there is none."""

    layer: str
    scheme: int
    weight: float
    asked: Ints
    """[questions]: places among the anaphors."""
    possible: Mask
    """[spans]"""
    right: Mask
    """[questions, spans]"""


def link_questions(
    labels: Mapping[str, Labels], facts: Ints, membership: Mask, anaphors: Ints
) -> Iterator[Questions]:
    """`facts` and `membership` are those of a document's spans so far. Its own scheme comes first."""
    spans = [(first, last) for first, last in facts[:, [Fact.FIRST, Fact.LAST]].tolist()]
    own = [spans[anaphor] for anaphor in anaphors.tolist()]
    earlier = np.arange(len(spans)) < anaphors[:, None]
    entities = {
        SCHEMES.index(scheme): np.array([gold.entity.get(span, -1) for span in spans])
        for scheme, gold in labels.items()
    }
    for layer in LINK_LAYERS:
        for column, gold, weight in _teaching(layer, labels):
            possible = membership[:, column]
            asked = np.flatnonzero(possible[anaphors])
            if layer == "deixis":
                possible = facts[:, Fact.IS_SEGMENT] > 0
                right = _likest_segments([gold.deixis.get(own[row], []) for row in asked.tolist()], facts)
            else:
                targets = gold.targets[layer]
                pairs = [(row, target) for row in asked.tolist() for target in targets.get(own[row], [-2])]
                asked, wanted = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
                right = entities[column] == wanted[:, None]
            yield Questions(layer, column, weight, asked, possible, right & earlier[asked])


def _teaching(layer: str, labels: Mapping[str, Labels]) -> list[tuple[int, Labels, float]]:
    """The schemes that teach a layer, each with a weight: they mostly agree, so three count for less."""
    golds = {SCHEMES.index(scheme): gold for scheme, gold in labels.items() if layer in gold.layers}
    return [(column, gold, len(golds) ** -0.5) for column, gold in golds.items()]


def _among(spans: Collection[WordSpan], window: Window) -> Mask:
    """Which of the window's spans are among these."""
    offset, end = window.offset, window.end
    grid = np.zeros((end - offset, end - offset), dtype=bool)
    for first, last in spans:
        if offset <= first <= last < end:
            grid[first - offset, last - offset] = True
    return grid[window.spans[:, 0], window.spans[:, 1]]


def _likest_segments(antecedents: list[list[WordSpan]], facts: Ints) -> Mask:
    """For each anaphor, the proposed segment that is most like each piece of its gold antecedent."""
    right = np.zeros((len(antecedents), len(facts)), dtype=bool)
    first, last = facts[:, Fact.FIRST], facts[:, Fact.LAST]
    for row, pieces in enumerate(antecedents):
        for start, end in pieces:
            shared = np.minimum(last, end) - np.maximum(first, start) + 1
            likeness = (
                facts[:, Fact.IS_SEGMENT] * shared / (np.maximum(last, end) - np.minimum(first, start) + 1)
            )
            right[row, likeness.argmax()] |= likeness.max() > 0
    return right
