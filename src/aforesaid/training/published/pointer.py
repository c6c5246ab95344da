"""The mention detector and pointer network of Kim, Kim and Kim (2021). Equation numbers are the paper's."""

import random
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.document import Document
from aforesaid.resolver.layers import NEVER
from aforesaid.resolver.mentions import Place
from aforesaid.text.windows import Windower
from aforesaid.text.words import Ints, Words
from aforesaid.training.backbone import Backbone
from aforesaid.training.blocks import Dropout, rows, standardise
from aforesaid.training.example import Example, WordSpan
from aforesaid.training.published.base import Published, places_of, sentence_bounds, with_clusters
from aforesaid.training.recipe import Recipe, Stage

MOST_PARENTHESES = 5  # at one word
ROOT = -1
_POINTER_WEIGHT = 0.3  # its loss is by far the larger, and would crowd out the parentheses
_LOSS_SCALE = 100.0  # keeps a document's gradient near the clipping norm


class LabelAttention(nn.Module):
    """Scores each word's number of opening, or of closing, parentheses. Equations 2 to 4."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.labels = nn.Parameter(torch.randn(MOST_PARENTHESES + 1, width))
        self.lstm = nn.LSTM(2 * width, width // 2, bidirectional=True)

    def forward(self, h1: Tensor) -> Tensor:
        """[words, width] -> [words, labels]"""
        attended = self._match(h1).softmax(dim=1) @ self.labels
        return self._match(self.lstm(torch.cat([h1, attended], dim=1))[0])

    def _match(self, states: Tensor) -> Tensor:
        scores: Tensor = states @ self.labels.T / states.shape[1] ** 0.5
        return scores


class Pointer(Published):
    def __init__(self, recipe: Recipe, pretrained: Any, windower: Windower, scheme: str) -> None:
        super().__init__(recipe, pretrained, windower, scheme)
        self.settings = settings = recipe.pointer
        self.backbone = Backbone(pretrained, recipe.encoder)
        width = 2 * settings.lstm_width
        self.dropout = Dropout(settings.dropout)
        self.lstm = nn.LSTM(self.backbone.width, settings.lstm_width, bidirectional=True)
        self.opening, self.closing = LabelAttention(width), LabelAttention(width)
        # Equation 7 is symmetric and has no root, so it could learn neither "the next" nor "the last".
        # Query and key start out equal, as there. A mention's own key is apart, or it would always win.
        self.query, self.own_key = nn.Linear(width, width), nn.Linear(width, width)
        self.key = deepcopy(self.query)
        self.root = nn.Parameter(torch.zeros(1, width))

    def encode(self, words: Words) -> tuple[Tensor, Ints]:
        """The first BiLSTM's states [words, width] (equation 1), and the segment that each word is in."""
        subwords, edges = self.windower.whole(words)
        size = self.settings.segment - 2
        pieces = (subwords[start : start + size] for start in range(0, len(subwords), size))
        states = torch.cat([self.backbone(self.marked(piece))[1:-1] for piece in pieces])
        h1 = self.lstm(self.dropout(standardise(rows(states, self.tensor(edges[:, 0])))))[0]
        return h1, edges[:, 0] // size

    def pointer_scores(self, h1: Tensor, segment: Ints, spans: Sequence[WordSpan]) -> Tensor:
        """[mentions, mentions + 1], the root last. Equations 6 and 7.

        A mention sees itself, and the later mentions of its own segment and of the next.
        """
        first, last = self.tensor(spans).T
        running = functional.pad(h1.float().cumsum(dim=0), (0, 0, 1, 0))
        mentions = (rows(running, last + 1) - rows(running, first)) / (last - first + 1)[:, None]
        mentions = functional.layer_norm(mentions, mentions.shape[1:])
        queries = self.query(mentions) / mentions.shape[1] ** 0.5
        scores: Tensor = (queries @ torch.cat([self.key(mentions), self.root]).T).float()
        scores = scores.diagonal_scatter((queries * self.own_key(mentions)).sum(dim=1).float())
        own = self.tensor(segment)[first]
        seen = (own <= own[:, None] + 1).triu()
        return scores.masked_fill(~functional.pad(seen, (0, 1), value=True), NEVER)

    def losses(self, example: Example, stage: Stage, rng: random.Random) -> dict[str, Tensor]:
        words, entity = Words.of(example.document), example.own_labels.entity
        spans = sorted(entity, key=lambda span: (span[0], -span[1]))
        h1, segment = self.encode(words)
        counts = (self.tensor(side) for side in count_parentheses(spans, len(words)))
        terms = {"parentheses": parentheses_loss(self.opening(h1), self.closing(h1), *counts)}
        if spans:
            targets = self.tensor(pointer_targets([entity[span] for span in spans]))
            terms["pointer"] = _POINTER_WEIGHT * pointer_loss(
                self.pointer_scores(h1, segment, spans), targets
            )
        return {name: term / _LOSS_SCALE for name, term in terms.items()}

    def predict(self, document: Document, words: Words, given: list[Place] | None) -> Document:
        h1, segment = self.encode(words)
        places = given or self._detect(document, words, h1)
        if not places:
            return document
        places = sorted(places, key=lambda place: (place.first_word, -place.last_word))
        choices = self.pointer_scores(h1, segment, [place[:2] for place in places]).argmax(dim=1).tolist()
        return with_clusters(document, places, merge([ROOT if c == len(places) else c for c in choices]))

    def _detect(self, document: Document, words: Words, h1: Tensor) -> list[Place]:
        opening = self.opening(h1).argmax(dim=1).tolist()
        closing = self.closing(h1).log_softmax(dim=1).tolist()
        spans = [
            (start + first, start + last)
            for start, end in pairwise(sentence_bounds(words))
            for first, last in match_parentheses(
                opening[start:end], balanced(opening[start:end], closing[start:end])
            )
        ]
        return places_of(document, np.array(spans, dtype=np.int64))


def count_parentheses(spans: Iterable[WordSpan], n_words: int) -> tuple[list[int], list[int]]:
    """How many mentions open, and how many close, at each word."""
    opening, closing = [0] * n_words, [0] * n_words
    for first, last in spans:
        opening[first] = min(opening[first] + 1, MOST_PARENTHESES)
        closing[last] = min(closing[last] + 1, MOST_PARENTHESES)
    return opening, closing


def balanced(opening: Sequence[int], closing: Sequence[Sequence[float]]) -> list[int]:
    """The openings settle unequal counts: these are the likeliest closings that match them.

    `closing` has, for each word of a sentence, the log-probability of each number of them.
    """
    best: dict[int, tuple[float, list[int]]] = {0: (0, [])}  # by the number still open
    for n_opening, chances in zip(opening, closing, strict=True):
        ways = sorted(
            (score + chance, depth + n_opening - n, [*counts, n])
            for depth, (score, counts) in best.items()
            for n, chance in enumerate(chances[: depth + n_opening + 1])
        )
        best = {depth: (score, counts) for score, depth, counts in ways if depth <= 2 * MOST_PARENTHESES}
    return best[min(best)][1]


def match_parentheses(opening: Sequence[int], closing: Sequence[int]) -> list[WordSpan]:
    spans, unclosed = set(), []
    for word, (n_opening, n_closing) in enumerate(zip(opening, closing, strict=True)):
        unclosed += [word] * n_opening
        spans |= {(unclosed.pop(), word) for _ in range(n_closing)}
    return sorted(spans)


def pointer_targets(entities: Sequence[int]) -> list[int]:
    """For each mention: its entity's next one, the root if it is the last, or itself if it is alone."""
    targets: list[int] = []
    latest: dict[int, int] = {}
    for index, entity in enumerate(entities):
        targets.append(ROOT if entity in latest else index)
        if entity in latest:
            targets[latest[entity]] = index
        latest[entity] = index
    return targets


def merge(pointers: Sequence[int]) -> list[int]:
    """Each mention's cluster, named after the mention where following the pointers ends."""
    clusters = list(range(len(pointers)))
    for index in reversed(range(len(pointers))):
        if pointers[index] != ROOT:
            clusters[index] = clusters[pointers[index]]
    return clusters


def parentheses_loss(opening: Tensor, closing: Tensor, gold_opening: Tensor, gold_closing: Tensor) -> Tensor:
    """Equation 5."""
    one = functional.cross_entropy(opening.float(), gold_opening, reduction="sum")
    other = functional.cross_entropy(closing.float(), gold_closing, reduction="sum")
    return 0.5 * one + 0.5 * other


def pointer_loss(scores: Tensor, targets: Tensor) -> Tensor:
    """A mention whose next one is out of sight should point to the root."""
    root = scores.shape[1] - 1
    targets = targets % scores.shape[1]
    in_sight = scores.gather(1, targets[:, None])[:, 0] > NEVER / 2
    return functional.cross_entropy(scores, torch.where(in_sight, targets, root), reduction="sum")
