import math

import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from aforesaid.training.published import pointer  # noqa: E402
from aforesaid.training.published.pointer import ROOT  # noqa: E402


def test_health_and_education():
    spans = [(0, 0), (0, 2), (2, 2)]  # ((Health) and (education))
    assert pointer.count_parentheses(spans, 3) == ([2, 0, 1], [1, 0, 2])
    assert pointer.match_parentheses([2, 0, 1], [1, 0, 2]) == spans


def test_the_openings_settle_unequal_counts():
    chances = torch.tensor([[0.6, 0.3, 0.1], [0.2, 0.7, 0.1], [0.45, 0.55, 0.0]]).log().tolist()
    assert pointer.balanced([1, 0, 0], chances) == [0, 1, 0]  # the less likely of two closings is dropped
    assert pointer.balanced([2, 0, 1], chances) == [1, 1, 1]  # and the likeliest missing one is added


def test_three_mentions_point_to_the_next_the_next_and_the_root():
    assert pointer.pointer_targets([7, 7, 7]) == [1, 2, ROOT]
    assert pointer.pointer_targets([7, 8, 7, 7]) == [2, 1, 3, ROOT]  # a singleton points to itself
    assert pointer.merge([2, 1, 3, ROOT]) == [3, 1, 3, 3]


def test_the_two_parenthesis_losses_weigh_the_same():
    opening, closing = torch.tensor([[0.25, 0.75]]).log(), torch.tensor([[0.1, 0.9]]).log()
    loss = pointer.parentheses_loss(opening, closing, torch.tensor([1]), torch.tensor([0]))
    assert loss.item() == pytest.approx(-0.5 * math.log(0.75) - 0.5 * math.log(0.1))


def test_the_pointer_loss_turns_to_the_root_when_the_next_mention_is_out_of_sight():
    scores = torch.tensor([[1, 2, 0, 5], [0, 1, 1, 2], [0, 0, 3, 1]]).log().clamp(min=-1e4)
    loss = pointer.pointer_loss(scores, torch.tensor([2, 1, ROOT]))
    assert loss.item() == pytest.approx(-math.log(5 / 8 * 1 / 4 * 1 / 4))
