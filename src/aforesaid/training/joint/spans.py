"""Word states to spans: which are mentions, and what each is like."""

import torch
from torch import Tensor, nn

from aforesaid.document import ENTITY_TYPES
from aforesaid.resolver.layers import NEVER, SPAN_LAYERS
from aforesaid.training.blocks import Dropout, SchemeOutput, at_least, rows
from aforesaid.training.recipe import Sizes

_WIDTHS = (1, 2, 3, 4, 5, 7, 10, 14, 20, 28)


class SpanScorer(nn.Module):
    """Scores each span from its two edges, the words just outside them, and the mean of its words."""

    def __init__(self, word_width: int, sizes: Sizes) -> None:
        super().__init__()
        width = sizes.span_width
        self.project = nn.Linear(word_width, 3 * width)
        self.first = nn.Linear(2 * width, 2 * width)
        self.last = nn.Linear(2 * width, 2 * width)
        self.length = nn.Linear(len(_WIDTHS), width)
        self.hidden = nn.Linear(2 * width, width)
        self.output = SchemeOutput(width, len(SPAN_LAYERS), bias=-4.0)

    def forward(self, words: Tensor, spans: Tensor, starts: Tensor | None = None) -> Tensor:
        """[words, width], [spans, 2] -> [spans, layers, schemes]

        `starts` has each window's first word, if several are laid end to end.
        """
        first, last = spans[:, 0], spans[:, 1]
        opening, closing, inside = nn.functional.gelu(self.project(words)).chunk(3, dim=1)
        nothing = torch.zeros_like(opening[:1])
        before, after = torch.cat([nothing, closing[:-1]]), torch.cat([opening[1:], nothing])
        if starts is not None:
            before, after = before.index_fill(0, starts, 0), after.index_fill(0, starts[1:] - 1, 0)
        first_sum, first_factor = rows(self.first(torch.cat([opening, before], dim=1)), first).chunk(2, dim=1)
        last_sum, last_factor = rows(self.last(torch.cat([closing, after], dim=1)), last).chunk(2, dim=1)
        running = torch.cat([nothing, inside]).float().cumsum(dim=0)
        mean = (rows(running, last + 1) - rows(running, first)) / (last - first + 1).unsqueeze(1)
        summed = first_sum + last_sum + mean + self.length(at_least(last - first, _WIDTHS))
        hidden = self.hidden(torch.cat([summed.relu(), first_factor * last_factor], dim=1))
        scores: Tensor = self.output(hidden.relu())
        return scores


class SpanDescriber(nn.Module):
    """Gives each chosen span a vector, a head word and an entity type."""

    def __init__(self, word_width: int, sizes: Sizes) -> None:
        super().__init__()
        self.key = nn.Linear(word_width, 64)
        self.query = nn.Linear(2 * word_width, 64)
        self.project = nn.Linear(3 * word_width + len(_WIDTHS), sizes.mention_width)
        self.norm = nn.LayerNorm(sizes.mention_width)
        self.dropout = Dropout(sizes.dropout / 2)
        self.entity_type = nn.Linear(sizes.mention_width, len(ENTITY_TYPES))

    def forward(self, words: Tensor, spans: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """[words, width], [spans, 2] -> vectors [spans, width], heads [spans, words], types [spans, types]"""
        first, last = spans[:, :1], spans[:, 1:]
        edges = torch.cat([rows(words, spans[:, 0]), rows(words, spans[:, 1])], dim=1)
        position = torch.arange(words.shape[0], device=words.device)
        outside = (position < first) | (position > last)
        heads = (self.query(edges) @ self.key(words).T / 8).masked_fill(outside, NEVER)
        length = at_least(spans[:, 1] - spans[:, 0], _WIDTHS)
        vectors = self.norm(self.project(torch.cat([edges, heads.softmax(dim=1) @ words, length], dim=1)))
        vectors = self.dropout(vectors)
        return vectors, heads, self.entity_type(vectors)
