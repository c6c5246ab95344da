"""The simplified end-to-end model of Lai, Bui and Kim (2022). Equation numbers are the paper's."""

import random
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from aforesaid.document import Document
from aforesaid.resolver.layers import NEVER
from aforesaid.resolver.mentions import Place
from aforesaid.text.windows import Windower, spans_between
from aforesaid.text.words import Ints, Words
from aforesaid.training.backbone import Backbone
from aforesaid.training.blocks import Dropout, rows, standardise
from aforesaid.training.example import Example, Labels
from aforesaid.training.published.base import Published, places_of, sentence_bounds, with_clusters
from aforesaid.training.recipe import Recipe, Stage

_SPANS_AT_ONCE = 1024
_ANAPHORS_AT_ONCE = 16
_LOSS_SCALE = 100.0  # keeps a document's gradient near the clipping norm


class E2e(Published):
    def __init__(self, recipe: Recipe, pretrained: Any, windower: Windower, scheme: str) -> None:
        super().__init__(recipe, pretrained, windower, scheme)
        self.settings = settings = recipe.e2e
        self.backbone = Backbone(pretrained, recipe.encoder)
        width, hidden = settings.word_width or self.backbone.width, settings.ffnn_width
        self.dropout = Dropout(settings.dropout)
        self.narrow = nn.Linear(self.backbone.width, width) if settings.word_width else nn.Identity()
        self.ffnn_attention = _ffnn(width, hidden)
        self.ffnn_mention = _ffnn(3 * width, hidden)
        # The first layer over [g_i, g_j, g_i∘g_j], in three parts, so that only the product costs per pair.
        self.anaphor, self.antecedent, self.product = (nn.Linear(3 * width, hidden) for _ in range(3))
        self.pair_output = nn.Linear(hidden, 1)

    def encode(self, words: Words) -> Tensor:
        """[words, width]: each word's first piece, from the segment that gives it the most context."""
        subwords, edges = self.windower.whole(words)
        size = self.settings.segment - 2
        states = [
            self.backbone(self.marked(subwords[start : start + size]))[1:-1][first - start : end - start]
            for start, first, end in segments(len(subwords), size)
        ]
        x: Tensor = self.narrow(self.dropout(standardise(rows(torch.cat(states), self.tensor(edges[:, 0])))))
        return x

    def represent(self, x: Tensor, spans: Tensor) -> Tensor:
        """[words, width], [spans, 2] -> [spans, 3 * width]. Equations 1 and 2."""
        near = torch.arange(int(spans.min()), int(spans.max()) + 1, device=x.device)
        outside = (near < spans[:, :1]) | (near > spans[:, 1:])
        beta = torch.where(outside, NEVER, self.ffnn_attention(rows(x, near)).T).softmax(dim=1)
        return torch.cat([rows(x, spans[:, 0]), rows(x, spans[:, 1]), beta @ rows(x, near)], dim=1)

    def mention_scores(self, x: Tensor, spans: Ints) -> Tensor:
        """Equation 3."""
        chunks = self.tensor(spans).split(_SPANS_AT_ONCE)
        return torch.cat([self.ffnn_mention(self.represent(x, chunk))[:, 0] for chunk in chunks])

    def all_spans(self, words: Words) -> Ints:
        spans = spans_between(sentence_bounds(words), self.settings.widest_span)
        return spans[np.lexsort(spans.T[::-1])]

    def kept_spans(self, x: Tensor, words: Words) -> Ints:
        """The λn spans with the highest mention scores, in text order."""
        spans = self.all_spans(words)
        with torch.no_grad():
            best = self.mention_scores(x, spans).topk(max(1, int(self.settings.kept_share * len(words))))
        kept: Ints = spans[np.sort(best.indices.cpu().numpy())]
        return kept

    def antecedent_scores(self, x: Tensor, spans: Ints) -> list[Tensor]:
        """Equation 5, in blocks of [anaphors, 1 + spans so far]. The first column is the dummy's."""
        g = torch.cat([self.represent(x, chunk) for chunk in self.tensor(spans).split(_SPANS_AT_ONCE)])
        s_m, as_anaphor, as_antecedent = self.ffnn_mention(g), self.anaphor(g), self.antecedent(g)
        order = torch.arange(len(g), device=g.device)
        blocks = []
        for start in range(0, len(g), _ANAPHORS_AT_ONCE):
            i, j = slice(start, start + _ANAPHORS_AT_ONCE), slice(start + _ANAPHORS_AT_ONCE)
            hidden = as_anaphor[i, None] + as_antecedent[j] + self.product(g[i, None] * g[j])
            s = s_m[i] + s_m[j].T + self.pair_output(hidden.relu())[..., 0]
            blocks.append(functional.pad(s.float().masked_fill(order[j] >= order[i, None], NEVER), (1, 0)))
        return blocks

    def losses(self, example: Example, stage: Stage, rng: random.Random) -> dict[str, Tensor]:
        words = Words.of(example.document)
        x = self.encode(words)
        everything = stage.mentions_only and self.settings.detection == "all"
        spans = self.all_spans(words) if everything else self.kept_spans(x, words)
        entity = self.tensor([example.own_labels.entity.get((a, b), -1) for a, b in spans.tolist()])
        if stage.mentions_only:
            return {"detection": detection_loss(self.mention_scores(x, spans), entity) / _LOSS_SCALE}
        return {"antecedents": marginal_loss(self.antecedent_scores(x, spans), entity) / _LOSS_SCALE}

    def predict(self, document: Document, words: Words, given: list[Place] | None) -> Document:
        x = self.encode(words)
        places = given or places_of(document, self.kept_spans(x, words))
        blocks = self.antecedent_scores(x, np.array([place[:2] for place in places]))
        clusters: list[int | None] = [index if given else None for index in range(len(places))]
        for anaphor, choice in enumerate(torch.cat([block.argmax(dim=1) for block in blocks]).tolist()):
            if choice:
                cluster = clusters[choice - 1]
                clusters[anaphor] = clusters[choice - 1] = choice - 1 if cluster is None else cluster
        return with_clusters(document, places, clusters)

    def scores(self, keys: Sequence[Document]) -> dict[str, float]:
        """Also the share of the gold mentions that pruning keeps: the paper's table 2."""
        found = total = 0
        with torch.no_grad():
            for key in keys:
                words, gold = Words.of(key), Labels.of(key, ()).entity
                kept = self.eval().kept_spans(self.encode(words), words)
                found += sum((first, last) in gold for first, last in kept.tolist())
                total += len(gold)
        return super().scores(keys) | {"Gold mentions kept": 100 * found / max(total, 1)}


def segments(n_subwords: int, size: int) -> list[tuple[int, int, int]]:
    """Segments at half stride: where each starts, and the stretch to which it gives the most context."""
    starts = range(0, max(n_subwords - size + size // 2, 1), size // 2)
    handovers = [(start + size + following) // 2 for start, following in pairwise(starts)]
    return list(zip(starts, [0, *handovers], [*handovers, n_subwords], strict=True))


def detection_loss(scores: Tensor, entity: Tensor) -> Tensor:
    """Equation 4. `entity` is -1 for a span that is no mention."""
    return functional.binary_cross_entropy_with_logits(scores.float(), (entity >= 0).float(), reduction="sum")


def marginal_loss(blocks: Sequence[Tensor], entity: Tensor) -> Tensor:
    """Minus equation 6."""
    scores = torch.cat([functional.pad(b, (0, 1 + len(entity) - b.shape[1]), value=NEVER) for b in blocks])
    gold = ((entity[:, None] == entity) & (entity >= 0)).tril(-1)
    gold = torch.cat([~gold.any(dim=1, keepdim=True), gold], dim=1)
    return (scores.logsumexp(dim=1) - scores.masked_fill(~gold, NEVER).logsumexp(dim=1)).sum()


def _ffnn(width: int, hidden: int) -> nn.Module:
    return nn.Sequential(nn.Linear(width, hidden), nn.ReLU(), nn.Linear(hidden, 1))
