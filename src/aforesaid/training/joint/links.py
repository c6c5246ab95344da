"""Spans to links: a cheap score picks each anaphor's candidates, and a pair network weighs them."""

import torch
from torch import Tensor, nn

from aforesaid.resolver.layers import LINK_LAYERS, NEVER, SCHEMES
from aforesaid.text.cast import NOBODY
from aforesaid.text.features import Fact
from aforesaid.training.blocks import SchemeOutput, at_least, rows
from aforesaid.training.recipe import Sizes

# Bridging and deixis mostly look a short way back, so the nearest spans are always candidates.
_NEAREST_MENTIONS = 18
_NEAREST_SEGMENTS = 7

_WORD_DISTANCES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 28, 40, 60, 90, 140, 220, 400, 800)
_SENTENCE_DISTANCES = (1, 2, 3, 4, 6, 10)
_TURN_DISTANCES = (1, 2, 3, 5)
_RANKS = (1, 2, 3, 5)
_N_FLAGS = 24
_N_FEATURES = _N_FLAGS + sum(map(len, (_WORD_DISTANCES, _SENTENCE_DISTANCES, _TURN_DISTANCES, _RANKS)))


class LinkScorer(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        width, pair = sizes.mention_width, sizes.pair_width
        self.n_candidates = sizes.candidates
        self.rough_query = nn.Linear(width, width)
        self.rough_weights = nn.Linear(width, 5)
        self.anaphor = nn.Linear(width, 2 * pair)
        self.antecedent = nn.Linear(width, 2 * pair)
        self.product = nn.Linear(pair, pair)
        self.features = nn.Linear(_N_FEATURES, pair)
        self.gate = nn.Linear(width, _N_FEATURES)
        self.hidden = nn.Linear(pair, pair)
        self.output = SchemeOutput(pair, len(LINK_LAYERS))
        self.alone = nn.Sequential(
            nn.Linear(width, pair), nn.GELU(), SchemeOutput(pair, len(LINK_LAYERS), 3.0)
        )
        for layer in (self.rough_query, self.rough_weights):
            nn.init.normal_(layer.weight, std=0.005)
        nn.init.normal_(self.features.weight, std=0.2)
        self.rough_weights.bias.data = torch.tensor([1.5, 1.5, 0.5, 0.5, -0.6])

    def forward(
        self, vectors: Tensor, facts: Tensor, anaphors: Tensor, firsts: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Scores the links from some of a document's spans, which are in text order, to earlier ones.

        [spans, width], [spans, facts], [anaphors] -> candidates [anaphors, k], their scores against a zero
        for "no link" [anaphors, k, layers, schemes], and every span's rough score [anaphors, spans].
        If several documents are laid end to end, `firsts` has the first span of each anaphor's own.
        """
        own, own_facts = rows(vectors, anaphors), rows(facts, anaphors).unsqueeze(1)
        position = torch.arange(vectors.shape[0], device=vectors.device)
        earlier = position < anaphors.unsqueeze(1)
        if firsts is not None:
            earlier &= position >= firsts.unsqueeze(1)
        rough = self._rough(own, own_facts, vectors, facts)
        candidates, real = self._choose(rough.detach(), earlier, facts, anaphors)
        flat, k = candidates.flatten(), self.n_candidates

        own_sum, own_factor = self.anaphor(own).unsqueeze(1).chunk(2, dim=2)
        other = rows(self.antecedent(vectors), flat).reshape(-1, k, self.antecedent.out_features)
        other_sum, other_factor = other.chunk(2, dim=2)
        features = _pair_features(own_facts, rows(facts, flat).reshape(-1, k, len(Fact)), candidates, real)
        features = features * (2 * self.gate(own).sigmoid()).unsqueeze(1)
        hidden = (
            own_sum + other_sum + self.product(own_factor * other_factor) + self.features(features)
        ).relu()
        hidden = hidden + self.hidden(hidden).relu()
        scores = self.output(hidden.flatten(0, 1)).reshape(-1, k, len(LINK_LAYERS), len(SCHEMES))

        is_coreference = torch.tensor([[name == "coreference"] for name in LINK_LAYERS], device=facts.device)
        scores = scores + rough.gather(1, candidates)[..., None, None] * is_coreference.float()
        scores = (scores - self.alone(own).unsqueeze(1)).masked_fill(~real[..., None, None], NEVER)
        return candidates, scores, rough.masked_fill(~earlier, NEVER)

    def _rough(self, own: Tensor, own_facts: Tensor, vectors: Tensor, facts: Tensor) -> Tensor:
        def same(fact: Fact) -> Tensor:
            return (own_facts[..., int(fact)] == facts[:, int(fact)]).float()

        distance = (own_facts[..., int(Fact.HEAD)] - facts[:, int(Fact.HEAD)]).abs().float()
        clues = (
            same(Fact.TEXT_KEY),
            same(Fact.HEAD_KEY),
            same(Fact.FIRST_KEY),
            same(Fact.TEXT_KEY) * same(Fact.SPEAKER),
            (distance + 4).log(),
        )
        scores: Tensor = self.rough_query(own) @ vectors.T / 16
        for weight, clue in zip(self.rough_weights(own).split(1, dim=1), clues, strict=True):
            scores = scores + weight * clue
        return scores

    def _choose(
        self, rough: Tensor, earlier: Tensor, facts: Tensor, anaphors: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each anaphor's candidates, and which of them are real rather than padding."""

        def among_nearest(flag: Fact, count: int) -> Tensor:
            flags = facts[:, int(flag)]
            seen = flags.cumsum(dim=0) - flags
            return (flags > 0) & (rows(seen, anaphors).unsqueeze(1) - seen <= count)

        near = among_nearest(Fact.IS_MENTION, _NEAREST_MENTIONS) | among_nearest(
            Fact.IS_SEGMENT, _NEAREST_SEGMENTS
        )
        allowed = earlier & (near | (facts[:, int(Fact.IS_MENTION)] > 0))
        priority = (rough.float() + 1000 * near.float()).masked_fill(~allowed, NEVER)
        padded = nn.functional.pad(priority, (0, self.n_candidates), value=NEVER)
        best, candidates = padded.topk(self.n_candidates, dim=1)
        real = best > NEVER / 2
        return candidates * real.long(), real


def _pair_features(own: Tensor, other: Tensor, candidates: Tensor, real: Tensor) -> Tensor:
    """[anaphors, 1, facts], [anaphors, k, facts] -> [anaphors, k, _N_FEATURES]"""
    a, b = (dict(zip(Fact, side.unbind(dim=2), strict=True)) for side in (own, other))

    def same(one: Fact, another: Fact | None = None) -> Tensor:
        return a[one] == b[one if another is None else another]

    def same_person(one: Fact, another: Fact) -> Tensor:
        return same(one, another) & (a[one] != NOBODY)

    def apart(fact: Fact, steps: tuple[int, ...]) -> Tensor:
        return at_least((a[fact] - b[fact]).abs(), steps)

    quoted, other_quoted = a[Fact.QUOTATION] > 0, b[Fact.QUOTATION] > 0
    flags = [
        same(Fact.TEXT_KEY),
        same(Fact.HEAD_KEY),
        same(Fact.HEAD_STEM),
        same(Fact.FIRST_KEY),
        same(Fact.LAST_KEY),
        same(Fact.HEAD_KEY, Fact.FIRST_KEY) | same(Fact.HEAD_KEY, Fact.LAST_KEY),
        same(Fact.FIRST_KEY, Fact.HEAD_KEY) | same(Fact.LAST_KEY, Fact.HEAD_KEY),
        same(Fact.SPEAKER),
        same(Fact.SPEAKER) & same(Fact.TEXT_KEY),
        same_person(Fact.LISTENER, Fact.LISTENER),
        same_person(Fact.LISTENER, Fact.SPEAKER),
        same_person(Fact.SPEAKER, Fact.LISTENER),
        same_person(Fact.SPEAKER, Fact.NAMED),
        same_person(Fact.NAMED, Fact.SPEAKER),
        same_person(Fact.LISTENER, Fact.NAMED),
        same_person(Fact.NAMED, Fact.NAMED),
        quoted & same(Fact.QUOTATION),
        quoted ^ other_quoted,
        (a[Fact.PERSON] > 0) & same(Fact.PERSON),
        (a[Fact.PERSON] > 0) & (b[Fact.PERSON] > 0) & ~same(Fact.PERSON),
        b[Fact.LAST] >= a[Fact.LAST],
        same(Fact.FIRST),
        same(Fact.HEAD),
        (a[Fact.FIRST] - b[Fact.LAST] <= 2) & (a[Fact.FIRST] > b[Fact.LAST]),
    ]
    # Among the candidates with the anaphor's head word, the latest is usually the one.
    matches = (same(Fact.HEAD_KEY) & real).float()
    later_matches = ((candidates.unsqueeze(1) > candidates.unsqueeze(2)).float() * matches.unsqueeze(1)).sum(
        2
    )
    return torch.cat(
        [
            torch.stack([flag.float() for flag in flags], dim=2),
            apart(Fact.HEAD, _WORD_DISTANCES) / 2,
            apart(Fact.SENTENCE, _SENTENCE_DISTANCES) / 2,
            apart(Fact.TURN, _TURN_DISTANCES) / 2,
            at_least(later_matches, _RANKS) / 2,
        ],
        dim=2,
    )
