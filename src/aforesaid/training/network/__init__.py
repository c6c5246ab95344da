"""The network, a module for each stage: words, then spans, then links between spans."""

from torch import nn

from aforesaid.training.network.encoder import WordEncoder
from aforesaid.training.network.links import LinkScorer
from aforesaid.training.network.spans import SpanDescriber, SpanScorer
from aforesaid.training.recipe import Recipe


class Network(nn.Module):
    def __init__(self, recipe: Recipe, n_tags: int) -> None:
        super().__init__()
        sizes = recipe.network
        self.words = WordEncoder(recipe.encoder, sizes)
        self.spans = SpanScorer(self.words.width, sizes)
        self.describe = SpanDescriber(self.words.width, sizes)
        self.links = LinkScorer(sizes)
        # Only for training: predicting each word's syntax teaches the encoder where phrases end.
        self.tags = nn.Linear(self.words.width, max(n_tags, 1))
