from concurrent.futures import ThreadPoolExecutor

import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from aforesaid.training.optimiser import Optimiser  # noqa: E402

STEPS = 150


def loss_of(weights):
    """A regression whose inputs are strongly correlated, as a network's states are."""
    rng = torch.Generator().manual_seed(0)
    axes = torch.linalg.qr(torch.randn(16, 16, generator=rng)).Q
    inputs = torch.randn(64, 16, generator=rng) * torch.logspace(0, -2, 16) @ axes
    return (inputs @ (weights - torch.randn(16, 24, generator=rng))).square().mean()


def fitted(*, soap):
    weights = torch.zeros(16, 24, requires_grad=True)
    optimiser = Optimiser([{"params": [weights], "peak": 0.5}], 0.01, soap=soap)
    with ThreadPoolExecutor(1) as workers:
        for step in range(STEPS):
            optimiser.zero_grad()
            loss_of(weights).backward()
            optimiser.update(1 - step / STEPS, workers)
    return weights


def test_without_soap_it_is_adamw():
    weights = torch.zeros(16, 24, requires_grad=True)
    optimiser = torch.optim.AdamW([weights], betas=(0.9, 0.99), weight_decay=0.01)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 0.5 * (1 - step / STEPS)
        optimiser.zero_grad()
        loss_of(weights).backward()
        optimiser.step()
    torch.testing.assert_close(fitted(soap=False), weights, atol=1e-3, rtol=0)


def test_soap_gets_further_where_inputs_are_correlated():
    assert loss_of(fitted(soap=True)) < loss_of(fitted(soap=False)) / 3
