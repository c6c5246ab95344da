"""AdamW, and SOAP (Vyas et al. 2024), which runs it along the principal axes of a matrix's gradients."""

from concurrent.futures import Executor
from typing import Any

import torch
from torch import Tensor
from torch.optim.adamw import adamw

State = dict[str, Tensor]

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
        jobs = []
        for group in self.param_groups:
            rate, plain = group["peak"] * rate_share, []
            for parameter in (one for one in group["params"] if one.grad is not None):
                if not (state := self.state[parameter]):
                    state["step"] = parameter.new_zeros(())
                    state["mean"], state["square"] = torch.zeros_like(parameter), torch.zeros_like(parameter)
                if group["soap"] and parameter.ndim == 2 and len(parameter) <= _MOST_ROWS:
                    jobs.append(
                        workers.submit(_soap, parameter, parameter.grad, state, rate, group["weight_decay"])
                    )
                else:
                    plain.append(parameter)
            gradients, states = [one.grad for one in plain], [self.state[one] for one in plain]
            jobs.append(workers.submit(_adamw, plain, gradients, states, rate, group["weight_decay"]))
        for job in jobs:
            job.result()


@torch.no_grad()
def _soap(parameter: Tensor, gradient: Tensor, state: State, rate: float, decay: float) -> None:
    _follow(gradient, state)
    change = torch.zeros_like(parameter)
    _adamw([change], [_turned(gradient, state)], [state], rate, 0.0)
    parameter.mul_(1 - rate * decay).add_(_turned(change, state, back=True))


@torch.no_grad()
def _adamw(
    weights: list[Tensor], gradients: list[Tensor], states: list[State], rate: float, decay: float
) -> None:
    adamw(
        weights,
        [gradient.contiguous() for gradient in gradients],
        exp_avgs=[state["mean"] for state in states],
        exp_avg_sqs=[state["square"] for state in states],
        max_exp_avg_sqs=[],
        state_steps=[state["step"] for state in states],
        fused=True,
        amsgrad=False,
        beta1=_MOMENTUM,
        beta2=_MEMORY,
        lr=rate,
        weight_decay=decay,
        eps=1e-8,
        maximize=False,
    )


def _follow(gradient: Tensor, state: State) -> None:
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


def _turned(matrix: Tensor, state: State, *, back: bool = False) -> Tensor:
    if (rows := state.get("rows")) is not None:
        matrix = (rows if back else rows.T) @ matrix
    if (columns := state.get("columns")) is not None:
        matrix = matrix @ (columns.T if back else columns)
    return matrix
