"""What the network predicts. It scores every layer under every scheme at once, in the order given here."""

import numpy as np

from aforesaid.text.words import Floats, Ints

SCHEMES = ("general", "gum", "ontonotes", "arrau", "litbank")
SPAN_LAYERS = ("mention", "non_referring", "segment")
LINK_LAYERS = ("coreference", "bridge", "part", "deixis")

NEVER = -1e4
"""A score that softmax turns into zero, and that stays finite in any precision."""

_SEGMENTS_PER_SENTENCE = 2


def best_segments(logits: Floats, sentences: Ints) -> Ints:
    """The positions of the spans that deixis may point to: the best few of each sentence."""
    order = np.lexsort((-logits, sentences))
    rank = np.arange(len(order)) - np.searchsorted(sentences[order], sentences[order])
    return order[rank < _SEGMENTS_PER_SENTENCE].astype(np.int64)
