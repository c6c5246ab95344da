import math

import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from aforesaid import Document  # noqa: E402
from aforesaid.text.words import Words  # noqa: E402
from aforesaid.training.published.e2e import detection_loss, marginal_loss, segments  # noqa: E402


@pytest.mark.parametrize("n_subwords", [1, 7, 10, 11, 15, 16, 43])
def test_each_subword_comes_once_from_a_segment_with_the_most_context(n_subwords):
    plan = segments(n_subwords, 10)
    assert [start for start, _, _ in plan] == list(range(0, 5 * len(plan), 5))
    assert [at for _, first, end in plan for at in range(first, end)] == list(range(n_subwords))
    for start, first, end in plan:
        for at in range(first, end):
            contexts = {begin: min(at - begin, begin + 9 - at) for begin, _, _ in plan}
            assert contexts[start] == max(contexts.values()) >= 0


def test_the_detection_loss_is_equation_4():
    loss = detection_loss(torch.tensor([2.0, -1.0]), torch.tensor([0, -1]))
    assert loss.item() == pytest.approx(math.log(1 + math.exp(-2)) + math.log(1 + math.exp(-1)))


def test_the_marginal_loss_is_equation_6():
    never, e = -1e4, math.e
    blocks = [
        torch.tensor([[0, never, never], [0, 1, never]]),
        torch.tensor([[0, 2, 1, never, never], [0, 1, 0, 3, never]]),
    ]
    # The second span is no mention, and the others corefer.
    likelihood = 1 * (1 / (1 + e)) * (e**2 / (1 + e**2 + e)) * ((e + e**3) / (1 + e + 1 + e**3))
    assert marginal_loss(blocks, torch.tensor([4, -1, 4, 4])).item() == pytest.approx(-math.log(likelihood))


def test_a_pair_scores_as_equation_5_and_the_dummy_as_zero(untrained):
    network = untrained("e2e")
    words = Words.of(Document.from_tokens([["Ann", "met", "the", "pilot"], ["She", "left"]]))
    x = network.encode(words)
    spans = [[0, 0], [2, 3]]
    beta = network.ffnn_attention(x[2:4]).softmax(dim=0)
    g_j, g_i = torch.cat([x[0], x[0], x[0]]), torch.cat([x[2], x[3], (beta * x[2:4]).sum(dim=0)])
    parts = (network.anaphor, network.antecedent, network.product)
    weight, bias = torch.cat([part.weight for part in parts], dim=1), sum(part.bias for part in parts)
    s_a = network.pair_output((weight @ torch.cat([g_i, g_j, g_i * g_j]) + bias).relu())
    expected = network.ffnn_mention(g_i) + network.ffnn_mention(g_j) + s_a
    assert network.antecedent_scores(x, spans)[0][1, :2].tolist() == pytest.approx(
        [0, expected.item()], abs=1e-5
    )


def test_pruning_keeps_a_quarter_as_many_spans_as_words_within_sentences(untrained):
    network = untrained("e2e")
    words = Words.of(Document.from_tokens([["a"] * 9, ["b"] * 7]))
    assert all((first < 9) == (last < 9) for first, last in network.all_spans(words))
    assert len(network.kept_spans(network.encode(words), words)) == 4
