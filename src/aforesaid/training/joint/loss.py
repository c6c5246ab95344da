"""The loss of some windows, given the spans remembered from the earlier windows of their documents.

The windows are laid end to end, so each part of the network runs once for them all.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from aforesaid.resolver.layers import LINK_LAYERS, NEVER, SCHEMES, SPAN_LAYERS
from aforesaid.text.features import Fact, span_facts, word_features
from aforesaid.text.windows import Window
from aforesaid.text.words import Ints
from aforesaid.training.blocks import joined, rows, starts_of
from aforesaid.training.example import STATE_STEPS
from aforesaid.training.joint.lessons import Lesson
from aforesaid.training.joint.network import Network
from aforesaid.training.joint.targets import Mask, Questions, link_questions, proposed, span_targets

_WEIGHTS = {
    "mention": 1.0,
    "non_referring": 0.7,
    "segment": 0.5,
    "coreference": 1.3,
    "bridge": 0.5,
    "part": 0.4,
    "deixis": 0.5,
    "rough": 0.3,
    "head": 0.3,
    "type": 0.3,
    "tag": 0.1,
    "imitation": 2.0,
}


class Memory(NamedTuple):
    vectors: Tensor
    facts: Tensor
    membership: Tensor
    """[spans, schemes]: whether each scheme takes the span for a mention."""


class Part(NamedTuple):
    """No two parts of a loss come from the same visit to a document."""

    lesson: Lesson
    window: Window
    memory: Memory | None


class _Chosen(NamedTuple):
    """The spans of a window that take part in links, with words counted through the document."""

    spans: Ints
    membership: Mask
    is_segment: Mask


def joint_loss(network: Network, parts: Sequence[Part]) -> tuple[dict[str, Tensor], list[Memory]]:
    """Each weighted term of the loss, and each document's memory for its next window."""
    windows = [part.window for part in parts]
    states = network.words.of_windows(
        windows, [word_features(part.lesson.words, part.window) for part in parts]
    )
    starts = starts_of(len(window.edges) for window in windows)
    spans = joined((window.spans + start for window, start in zip(windows, starts, strict=True)), states)
    logits = network.spans(states, spans, joined([starts], states)).float()
    terms = _word_losses(network, parts, states, starts) | _span_losses(parts, logits)

    scores = np.split(logits.detach().cpu().numpy(), starts_of(len(window.spans) for window in windows)[1:])
    chosen = list(map(_choose, parts, scores))
    shifts = starts - np.array([window.offset for window in windows], dtype=np.int64)
    spans = joined((one.spans + shift for one, shift in zip(chosen, shifts, strict=True)), states)
    vectors, heads, types = network.describe(states, spans)
    terms |= _description_losses(parts, chosen, shifts, heads, types)

    sizes = [len(one.spans) for one in chosen]
    head_words = np.split(heads.argmax(dim=1).cpu().numpy() - shifts.repeat(sizes), starts_of(sizes)[1:])
    known = list(map(_remembered, parts, chosen, head_words, vectors.float().split(sizes)))
    terms |= _link_losses(network, parts, known)
    losses = {name: _WEIGHTS[name] * term for name, term in terms.items()}
    return losses, [one._replace(vectors=one.vectors.detach()) for one in known]


def _word_losses(network: Network, parts: Sequence[Part], states: Tensor, starts: Ints) -> dict[str, Tensor]:
    def where_known(arrays: Iterable[NDArray[Any] | None]) -> tuple[Tensor, Tensor] | None:
        """The states of the words that have a target, and those targets."""
        pairs = zip(starts, (part.window for part in parts), arrays, strict=True)
        found = [(at, all_[w.offset : w.end]) for at, w, all_ in pairs if all_ is not None and len(all_)]
        if not found:
            return None
        places = joined((at + np.arange(len(targets)) for at, targets in found), states)
        return rows(states, places), joined((targets for _, targets in found), states)

    terms = {}
    if tagged := where_known(part.lesson.tags for part in parts):
        tags = network.tags(tagged[0])
        terms["tag"] = torch.stack([_cross_entropy(tags, kind) for kind in tagged[1].T]).sum()
    if network.imitation and (taught := where_known(part.lesson.example.states for part in parts)):
        errors = network.imitation(taught[0]).float() - taught[1] / STATE_STEPS
        terms["imitation"] = errors.square().mean(dim=1).sum()
    return terms


def _span_losses(parts: Sequence[Part], logits: Tensor) -> dict[str, Tensor]:
    right, weights = zip(*(span_targets(part.lesson, part.window) for part in parts), strict=True)
    losses = functional.binary_cross_entropy_with_logits(
        logits, joined(right, logits).float(), joined(weights, logits), reduction="none"
    )
    return dict(zip(SPAN_LAYERS, losses.sum(dim=(0, 2)), strict=True))


def _choose(part: Part, logits: NDArray[np.float32]) -> _Chosen:
    membership, is_segment = proposed(part.lesson, part.window, logits)
    kept = np.flatnonzero(membership.any(axis=1) | is_segment)
    return _Chosen(part.window.spans[kept] + part.window.offset, membership[kept], is_segment[kept])


def _description_losses(
    parts: Sequence[Part], chosen: Sequence[_Chosen], shifts: Ints, heads: Tensor, types: Tensor
) -> dict[str, Tensor]:
    right_heads, right_types = [], []
    for part, one, shift in zip(parts, chosen, shifts.tolist(), strict=True):
        example = part.lesson.example
        for span in ((first, last) for first, last in one.spans.tolist()):
            right_heads.append(example.heads[span] + shift if span in example.heads else -1)
            right_types.append(example.types.get(span, -1))
    return {"head": _cross_entropy(heads, right_heads), "type": _cross_entropy(types, right_types)}


def _remembered(part: Part, chosen: _Chosen, heads: Ints, vectors: Tensor) -> Memory:
    is_mention = chosen.membership.any(axis=1)
    facts = span_facts(part.lesson.words, chosen.spans, heads, is_mention, chosen.is_segment)
    new = Memory(vectors, torch.as_tensor(facts), torch.as_tensor(chosen.membership))
    if not part.memory:
        return new
    return Memory(*(torch.cat([old.to(one.device), one]) for old, one in zip(part.memory, new, strict=True)))


def _link_losses(network: Network, parts: Sequence[Part], known: Sequence[Memory]) -> dict[str, Tensor]:
    vectors, facts = torch.cat([one.vectors for one in known]), [one.facts.numpy() for one in known]
    anaphors = [
        np.flatnonzero(one[:, Fact.IS_MENTION] * (one[:, Fact.FIRST] >= part.window.start))
        for part, one in zip(parts, facts, strict=True)
    ]
    counts = list(map(len, anaphors))
    if not sum(counts):
        return {}
    firsts = starts_of(map(len, facts)).repeat(counts)
    inputs = (joined(one, vectors) for one in (facts, [np.concatenate(anaphors) + firsts], [firsts]))
    chosen, scores, rough = network.links(vectors, *inputs)
    real = (scores[..., 0, 0] > NEVER / 2).cpu().numpy()
    candidates = (chosen.cpu().numpy() - firsts[:, None]) * real

    questions = [
        [
            one._replace(asked=one.asked + first_row)
            for one in link_questions(part.lesson.example.labels, some, memory.membership.numpy(), own)
        ]
        for part, some, memory, own, first_row in zip(
            parts, facts, known, anaphors, starts_of(counts), strict=True
        )
    ]
    terms = {"rough": _rough_loss(rough, firsts, questions)}
    for number, layer in enumerate(LINK_LAYERS):
        if asked := [one for some in questions for one in some if one.layer == layer]:
            terms[layer] = _candidate_loss(scores[:, :, number], candidates, real, asked)
    return terms


def _candidate_loss(scores: Tensor, candidates: Ints, real: Mask, questions: Iterable[Questions]) -> Tensor:
    """`scores` is [anaphors, candidates, schemes]."""
    columns = []
    for one in questions:
        found = np.take_along_axis(one.right, candidates[one.asked], axis=1) & real[one.asked]
        # Where the answer is not among the candidates, "no link" would be the wrong thing to learn.
        weights = np.float32(one.weight) * (found.any(axis=1) | ~one.right.any(axis=1))
        columns.append(
            (one.asked * len(SCHEMES) + one.scheme, one.possible[candidates[one.asked]], found, weights)
        )
    asked, possible, right, weight = (joined(column, scores) for column in zip(*columns, strict=True))
    return _marginal_loss(rows(scores.transpose(1, 2).flatten(0, 1), asked), possible, right) @ weight


def _rough_loss(rough: Tensor, firsts: Ints, questions: Iterable[Sequence[Questions]]) -> Tensor:
    """Over all of a document's spans, for the anaphors that have an antecedent under its own scheme."""
    own = [one for some in questions for one in some[:1] if one.layer == "coreference"]
    width = max((len(one.possible) for one in own), default=0)
    possible, right = np.zeros((2, len(firsts), width), dtype=bool)
    for one in own:
        linked = one.right.any(axis=1)
        here = one.asked[linked], slice(len(one.possible))
        possible[here], right[here] = one.possible, one.right[linked]
    columns = joined([firsts], rough).unsqueeze(1) + torch.arange(width, device=rough.device)
    scores = rough.gather(1, columns.clamp(max=rough.shape[1] - 1))
    return _marginal_loss(scores, joined([possible], rough), joined([right], rough)).sum()


def _marginal_loss(scores: Tensor, possible: Tensor, right: Tensor) -> Tensor:
    """For each row, minus the log of the right answers' probability. With none, "no link" is right."""
    scores = functional.pad(scores.float().masked_fill(~possible, NEVER), (0, 1))
    wrong = torch.cat([~right, right.any(dim=1, keepdim=True)], dim=1)
    return scores.logsumexp(dim=1) - scores.masked_fill(wrong, NEVER).logsumexp(dim=1)


def _cross_entropy(logits: Tensor, targets: list[int] | Tensor) -> Tensor:
    wanted = torch.as_tensor(targets, dtype=torch.int64, device=logits.device)
    return functional.cross_entropy(logits.float(), wanted, ignore_index=-1, reduction="sum")
