"""The network, a module for each stage: words, then spans, then links between spans."""

from torch import nn

from aforesaid.training.backbone import Backbone
from aforesaid.training.joint.encoder import WordEncoder
from aforesaid.training.joint.links import LinkScorer
from aforesaid.training.joint.spans import SpanDescriber, SpanScorer
from aforesaid.training.recipe import Sizes

FOR_TRAINING = ("tags.", "imitation.")
"""The parts that a saved model does without."""


class Network(nn.Module):
    def __init__(self, backbone: Backbone, sizes: Sizes, n_tags: int, teacher_width: int) -> None:
        super().__init__()
        self.sizes = sizes
        self.words = WordEncoder(backbone, sizes)
        self.spans = SpanScorer(self.words.width, sizes)
        self.describe = SpanDescriber(self.words.width, sizes)
        self.links = LinkScorer(sizes)
        # Predicting each word's syntax teaches the encoder where phrases end.
        self.tags = nn.Linear(self.words.width, max(n_tags, 1))
        self.imitation = nn.Linear(self.words.width, teacher_width) if teacher_width else None
