"""AdamW, and SOAP (Vyas et al. 2024), which runs it along the principal axes of a matrix's gradients."""

from concurrent.futures import Executor
from typing import Any

import torch
from torch import Tensor
from torch.optim.adamw import adamw

_MOMENTUM, _MEMORY = 0.9, 0.99
_WIDEST_TURNED = 800  # turning a longer side costs more time than it saves
_MOST_ROWS = 10_000  # an embedding's rows are learnt apart
_STEPS_BETWEEN_SAMPLES = 2
_STEPS_BETWEEN_TURNS = 40


class Optimiser(torch.optim.Optimizer):
    """Without `soap`, and for all but matrices, it is plain AdamW."""

    def __init__(self, groups: list[dict[str, Any]], weight_decay: float, *, soap: bool) -> None:
        super().__init__(groups, {"weight_decay": weight_decay, "soap": soap})

    def update(self, rate_share: float, workers: Executor) -> None:
        """Takes a step at that share of each group's `peak` rate."""
        jobs = [
            workers.submit(self._update, parameter, self.state[parameter], group["peak"] * rate_share)
            for group in self.param_groups
            for parameter in group["params"]
            if parameter.grad is not None
        ]
        for job in jobs:
            job.result()

    @torch.no_grad()
    def _update(self, parameter: Tensor, state: dict[str, Tensor], rate: float) -> None:
        gradient, decay = parameter.grad, self.defaults["weight_decay"]
        assert gradient is not None
        if not state:
            state["step"] = parameter.new_zeros(())
            state["mean"], state["square"] = torch.zeros_like(parameter), torch.zeros_like(parameter)
        if not (self.defaults["soap"] and parameter.ndim == 2 and len(parameter) <= _MOST_ROWS):
            return _adamw(parameter, gradient, state, rate, decay)
        _follow(gradient, state)
        change = torch.zeros_like(parameter)
        _adamw(change, _turned(gradient, state), state, rate, 0.0)
        parameter.mul_(1 - rate * decay).add_(_turned(change, state, back=True))
        return None


def _adamw(weights: Tensor, gradient: Tensor, state: dict[str, Tensor], rate: float, decay: float) -> None:
    adamw(
        [weights],
        [gradient.contiguous()],
        exp_avgs=[state["mean"]],
        exp_avg_sqs=[state["square"]],
        max_exp_avg_sqs=[],
        state_steps=[state["step"]],
        fused=True,
        amsgrad=False,
        beta1=_MOMENTUM,
        beta2=_MEMORY,
        lr=rate,
        weight_decay=decay,
        eps=1e-8,
        maximize=False,
    )


def _follow(gradient: Tensor, state: dict[str, Tensor]) -> None:
    """Keeps the covariance of the gradient's rows and of its columns, and now and then finds their axes."""
    step = int(state["step"])
    sides = {
        side: one for side, one in (("rows", gradient), ("columns", gradient.T)) if len(one) <= _WIDEST_TURNED
    }
    if step % _STEPS_BETWEEN_SAMPLES == 0:
        for side, one in sides.items():
            covariance = state.setdefault(f"{side} covariance", one.new_zeros(len(one), len(one)))
            covariance.addmm_(one, one.T, beta=_MEMORY**_STEPS_BETWEEN_SAMPLES)
    # The axes move quickly at first.
    if step % _STEPS_BETWEEN_TURNS == 0 or (step < _STEPS_BETWEEN_TURNS and step.bit_count() == 1):
        for side in sides:
            covariance = state[f"{side} covariance"]
            axes = torch.linalg.eigh(covariance / (covariance.trace() + 1e-30)).eigenvectors.contiguous()
            turn = axes.T @ state.get(side, axes)
            for name, by in (("mean", turn), ("square", turn.square())):
                state[name] = by @ state[name] if side == "rows" else state[name] @ by.T
            state[side] = axes


def _turned(matrix: Tensor, state: dict[str, Tensor], *, back: bool = False) -> Tensor:
    if (rows := state.get("rows")) is not None:
        matrix = (rows if back else rows.T) @ matrix
    if (columns := state.get("columns")) is not None:
        matrix = matrix @ (columns.T if back else columns)
    return matrix
