"""The state of a run: the network, its optimiser, and how far it has got."""

import random
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import count
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from aforesaid.errors import ModelError
from aforesaid.training.backbone import Backbone
from aforesaid.training.blocks import Dropout
from aforesaid.training.optimiser import Optimiser
from aforesaid.training.recipe import Recipe
from aforesaid.training.system import Step, System, Task


class Trainer:
    def __init__(
        self, system: System, recipe: Recipe, stages: Sequence[Sequence[Step]], device: torch.device
    ) -> None:
        """`stages` has the steps of each of the recipe's stages."""
        self.steps = [step for stage in stages for step in stage]
        self.done = 0
        self._network = system.network.to(device)
        self._carried = system.carried
        self._recipe = recipe
        self._device = device
        schedule = recipe.schedule
        self._rates = [
            stage.rate_share * _rate(number, len(steps), schedule.warm_up_steps)
            for stage, steps in zip(recipe.stages, stages, strict=True)
            for number in range(len(steps))
        ]
        self._trained = {name: p for name, p in self._network.named_parameters() if p.requires_grad}
        self._backbone = next(module for module in self._network.modules() if isinstance(module, Backbone))
        self._n_resting = sum(
            len(steps) for one, steps in zip(recipe.stages, stages, strict=True) if one.heads_only
        )
        encoder = set(self._backbone.parameters())
        groups = [
            {"params": [p for p in self._trained.values() if p in encoder], "peak": schedule.encoder_rate},
            {"params": [p for p in self._trained.values() if p not in encoder], "peak": schedule.head_rate},
        ]
        self._optimiser = Optimiser(groups, schedule.weight_decay, soap=schedule.optimiser == "soap")

    def step(self, workers: Executor) -> Counter[str]:
        """Learns from the next tasks, side by side, and returns each term of the loss."""
        self._backbone.is_resting = self.done < self._n_resting
        self._network.train()
        self._optimiser.zero_grad()
        losses: Counter[str] = Counter()
        # Gradients are summed here in a fixed order, so the result doesn't depend on which thread ends first.
        for terms, gradients in workers.map(self._gradients, count(), self.steps[self.done]):
            losses.update(terms)
            for parameter, gradient in zip(self._trained.values(), gradients, strict=True):
                if gradient is not None:
                    parameter.grad = _added(parameter.grad, gradient)
        torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0)
        self._optimiser.update(self._rates[self.done], workers)
        self.done += 1
        return losses

    def _gradients(self, number: int, task: Task) -> tuple[dict[str, float], tuple[Tensor | None, ...]]:
        rng = random.Random(f"{self._recipe.seed} {self.done} {number}")
        Dropout.seed(rng.getrandbits(60), self._device)
        terms = task(rng)
        loss = torch.stack(list(terms.values())).sum()
        gradients = torch.autograd.grad(loss, list(self._trained.values()), allow_unused=True)
        return {name: term.item() for name, term in terms.items()}, gradients

    def save(self, path: Path) -> None:
        tensors = {f"weight/{name}": parameter.detach() for name, parameter in self._trained.items()}
        for index, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser/{index}/{name}": value for name, value in state.items()}
        for number, carried in self._carried.items():
            tensors |= {f"carried/{number}/{name}": value for name, value in carried.items()}
        partial = path.with_suffix(".partial")
        metadata = {"run": self._identity(), "done": str(self.done)}
        save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, partial, metadata)
        partial.replace(path)

    def resume(self, path: Path) -> None:
        try:
            with safe_open(path, "pt", str(self._device)) as file:
                metadata = file.metadata() or {}
                tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
        except SafetensorError as error:
            raise ModelError(f"{path}: a damaged checkpoint ({error}); delete it to start again") from None
        if metadata.get("run") != self._identity():
            raise ModelError(f"{path} is from another recipe or other corpora; delete it, or change -o")
        self._network.load_state_dict(_under("weight", tensors), strict=False)
        state = {**self._optimiser.state_dict(), "state": _numbered("optimiser", tensors)}
        self._optimiser.load_state_dict(state)
        self._carried.update(_numbered("carried", tensors))
        self.done = int(metadata["done"])

    def _identity(self) -> str:
        return f"{self._recipe!r}, {len(self.steps)} steps"


def _added(total: Tensor | None, gradient: Tensor) -> Tensor:
    """In place only for the embeddings' sparse gradient: two parameters may share a dense one."""
    if total is None:
        return gradient.to_dense().contiguous()
    return total.add_(gradient) if gradient.is_sparse else total + gradient


def _rate(step: int, n_steps: int, warm_up_steps: int) -> float:
    """The share of the peak rate: it rises, holds for the first fifth of a stage, and falls to zero."""
    return min((step + 1) / warm_up_steps, 1, (1 - step / n_steps) / 0.8)


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.partition("/")[2]: value for name, value in tensors.items() if name.startswith(prefix + "/")}


def _numbered(prefix: str, tensors: dict[str, Tensor]) -> dict[int, dict[str, Tensor]]:
    groups: dict[int, dict[str, Tensor]] = {}
    for path, value in _under(prefix, tensors).items():
        number, name = path.split("/")
        groups.setdefault(int(number), {})[name] = value
    return groups
