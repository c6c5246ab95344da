"""The loss of one window, given the spans remembered from the earlier windows of its document."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from aforesaid.resolver.layers import LINK_LAYERS, NEVER, SCHEMES, SPAN_LAYERS, best_segments
from aforesaid.text.features import Fact, span_facts, word_features
from aforesaid.text.windows import Window
from aforesaid.text.words import Floats, Ints
from aforesaid.training.blocks import rows
from aforesaid.training.example import STATE_STEPS, Labels, WordSpan
from aforesaid.training.joint.lessons import Lesson
from aforesaid.training.joint.network import Network

Mask = NDArray[np.bool_]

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
_PROPOSED_LOGIT = -1.5  # lower than in use, so that the links learn to turn doubtful mentions down
_MOST_PROPOSED_PER_WORD = 0.4


class Memory(NamedTuple):
    vectors: Tensor
    facts: Tensor
    membership: Tensor
    """[spans, schemes]: whether each scheme takes the span for a mention."""


def window_loss(
    network: Network, lesson: Lesson, window: Window, memory: Memory | None
) -> tuple[dict[str, Tensor], Memory]:
    """Each weighted term of the loss, and the memory for the next window."""
    device, example = network.tags.weight.device, lesson.example

    def tensor(array: object) -> Tensor:
        return torch.as_tensor(array, device=device)

    features = word_features(lesson.words, window)
    states = network.words(tensor(window.subwords), tensor(window.edges), tensor(features))
    logits = network.spans(states, tensor(window.spans)).float()
    all_spans: list[WordSpan] = [(first, last) for first, last in (window.spans + window.offset).tolist()]
    terms = _span_losses(logits, all_spans, lesson.example.labels)

    membership, is_segment = _propose(lesson, window, all_spans, logits.detach().cpu().numpy())
    is_mention = membership.sum(axis=1) > 0
    chosen = np.flatnonzero(is_mention | is_segment)
    spans = [all_spans[index] for index in chosen]
    vectors, heads, types = network.describe(states, tensor(window.spans[chosen]))
    head_targets = [example.heads[span] - window.offset if span in example.heads else -1 for span in spans]
    terms["head"] = [_cross_entropy(heads, head_targets)]
    terms["type"] = [_cross_entropy(types, [example.types.get(span, -1) for span in spans])]
    if len(lesson.tags):
        tags = network.tags(states)
        kinds = lesson.tags[window.offset : window.end].T
        terms["tag"] = [torch.stack([_cross_entropy(tags, kind) for kind in kinds]).sum()]
    if network.imitation and example.states is not None:
        teachers = tensor(example.states[window.offset : window.end]) / STATE_STEPS
        terms["imitation"] = [(network.imitation(states).float() - teachers).square().mean(dim=1).sum()]

    facts = span_facts(
        lesson.words,
        window.spans[chosen] + window.offset,
        heads.argmax(dim=1).cpu().numpy() + window.offset,
        is_mention[chosen],
        is_segment[chosen],
    )
    known = Memory(vectors.float(), tensor(facts), tensor(membership[chosen]))
    if memory:
        known = Memory(*(torch.cat(pair) for pair in zip(memory, known, strict=True)))
    anaphors = np.flatnonzero(is_mention[chosen]) + len(known.facts) - len(chosen)
    if len(anaphors):
        terms |= _link_losses(network, known, anaphors, lesson.example.labels)
    # Schemes mostly agree, so a text labelled in three is worth less than three texts.
    losses = {
        name: _WEIGHTS[name] * torch.stack(parts).sum() / len(parts) ** 0.5 for name, parts in terms.items()
    }
    return losses, known._replace(vectors=known.vectors.detach())


def _span_losses(
    logits: Tensor, spans: list[WordSpan], labels: Mapping[str, Labels]
) -> dict[str, list[Tensor]]:
    terms: dict[str, list[Tensor]] = {}
    for scheme, gold in labels.items():
        for layer in (layer for layer in SPAN_LAYERS if layer in gold.layers):
            scores = logits[:, SPAN_LAYERS.index(layer), SCHEMES.index(scheme)]
            right = gold.spans[layer]
            targets = scores.new_tensor([span in right for span in spans])
            known = (
                None if gold.judged is None else scores.new_tensor([span in gold.judged for span in spans])
            )
            loss = functional.binary_cross_entropy_with_logits(scores, targets, known, reduction="sum")
            terms.setdefault(layer, []).append(loss)
    return terms


def _propose(lesson: Lesson, window: Window, spans: list[WordSpan], logits: Floats) -> tuple[Mask, Mask]:
    """Each scheme's mentions, gold or predicted, and the predicted segments.

    Gold segments are not added: the links would learn that an unlikely segment is always the right one.
    """
    membership = np.zeros((len(spans), len(SCHEMES)), dtype=bool)
    is_segment = np.zeros(len(spans), dtype=bool)
    for scheme, gold in lesson.example.labels.items():
        column = SCHEMES.index(scheme)
        membership[:, column] = [span in gold.entity for span in spans]
        if "mention" in gold.layers and gold.judged is None:
            scores = logits[:, SPAN_LAYERS.index("mention"), column]
            best = np.argsort(-scores)[: int(_MOST_PROPOSED_PER_WORD * (window.end - window.start))]
            membership[best[scores[best] > _PROPOSED_LOGIT], column] = True
        if "segment" in gold.layers:
            sentences = lesson.words.sentence[window.spans[:, 0] + window.offset]
            is_segment[best_segments(logits[:, SPAN_LAYERS.index("segment"), column], sentences)] = True
    return membership, is_segment


def _link_losses(
    network: Network, known: Memory, anaphors: Ints, labels: Mapping[str, Labels]
) -> dict[str, list[Tensor]]:
    facts, membership = known.facts.cpu().numpy(), known.membership.cpu().numpy()
    spans = [(first, last) for first, last in facts[:, [Fact.FIRST, Fact.LAST]].tolist()]
    chosen, scores, rough = network.links(known.vectors, known.facts, known.facts.new_tensor(anaphors))
    candidates = chosen.cpu().numpy()
    real = (scores[..., 0, 0] > NEVER / 2).cpu().numpy()
    earlier = np.arange(len(spans)) < anaphors[:, None]
    own = [spans[anaphor] for anaphor in anaphors]

    terms: dict[str, list[Tensor]] = {}
    for scheme, gold in labels.items():
        member = membership[:, SCHEMES.index(scheme)]
        entity = np.array([gold.entity.get(span, -1) for span in spans])
        for layer in (layer for layer in LINK_LAYERS if layer in gold.layers):
            if layer == "deixis":
                questions = _deixis_questions(gold, own, facts, member[anaphors])
                possible = facts[:, Fact.IS_SEGMENT] > 0
            else:
                questions = _entity_questions(gold.targets[layer], own, entity, member[anaphors])
                possible = member
            asked, right = questions.anaphors, questions.right & earlier[questions.anaphors]
            found = np.take_along_axis(right, candidates[asked], axis=1) & real[asked]
            # Where the answer is not among the candidates, "no link" would be the wrong thing to learn.
            fair = found.any(axis=1) | ~right.any(axis=1)
            layer_scores = scores[..., LINK_LAYERS.index(layer), SCHEMES.index(scheme)]
            loss = _marginal_loss(layer_scores, asked[fair], possible[candidates[asked[fair]]], found[fair])
            terms.setdefault(layer, []).append(loss)
            if layer == "coreference" and "rough" not in terms:
                linked = right.any(axis=1)
                terms["rough"] = [_marginal_loss(rough, asked[linked], member[None], right[linked])]
    return terms


class _Questions(NamedTuple):
    """An anaphor is asked about once for each thing that it points to, or once if there is none."""

    anaphors: Ints
    right: Mask
    """[questions, spans]"""


def _entity_questions(
    targets: Mapping[WordSpan, list[int]], anaphors: list[WordSpan], entity: Ints, asked: Mask
) -> _Questions:
    pairs = [(row, target) for row in np.flatnonzero(asked) for target in targets.get(anaphors[row], [-2])]
    questions, wanted = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
    return _Questions(questions, entity == wanted[:, None])


def _deixis_questions(gold: Labels, anaphors: list[WordSpan], facts: Ints, asked: Mask) -> _Questions:
    """The right answer is the proposed segment that is most like the gold antecedent."""
    questions = np.flatnonzero(asked)
    right = np.zeros((len(questions), len(facts)), dtype=bool)
    first, last = facts[:, Fact.FIRST], facts[:, Fact.LAST]
    for question, row in enumerate(questions):
        for start, end in gold.deixis.get(anaphors[row], []):
            shared = np.minimum(last, end) - np.maximum(first, start) + 1
            likeness = (
                facts[:, Fact.IS_SEGMENT] * shared / (np.maximum(last, end) - np.minimum(first, start) + 1)
            )
            right[question, likeness.argmax()] |= likeness.max() > 0
    return _Questions(questions, right)


def _marginal_loss(scores: Tensor, asked: Ints, possible: Mask, right: Mask) -> Tensor:
    """Minus the log of the probability of the right answers. Where there is none, "no link" is right."""
    scores = rows(scores, torch.as_tensor(asked, device=scores.device)).float()
    scores = functional.pad(
        scores.masked_fill(torch.as_tensor(~possible, device=scores.device), NEVER), (0, 1)
    )
    wrong = torch.as_tensor(np.column_stack([~right, right.any(axis=1)]), device=scores.device)
    return (scores.logsumexp(dim=1) - scores.masked_fill(wrong, NEVER).logsumexp(dim=1)).sum()


def _cross_entropy(logits: Tensor, targets: list[int] | Ints) -> Tensor:
    wanted = torch.as_tensor(targets, dtype=torch.int64, device=logits.device)
    return functional.cross_entropy(logits.float(), wanted, ignore_index=-1, reduction="sum")
