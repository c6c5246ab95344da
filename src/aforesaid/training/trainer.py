"""The state of a run: the network, its optimiser, and what it remembers of the open documents."""

import random
from collections import Counter
from concurrent.futures import Executor
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from aforesaid.errors import ModelError
from aforesaid.training.lessons import Slot
from aforesaid.training.loss import Memory, window_loss
from aforesaid.training.network import Network
from aforesaid.training.network.blocks import Dropout
from aforesaid.training.recipe import Recipe

_CASELESS_SHARE = 0.08
_LOSS_SCALE = 200.0  # about the words in a window


class Trainer:
    def __init__(
        self, network: Network, recipe: Recipe, steps: list[list[Slot]], device: torch.device
    ) -> None:
        self.network = network.to(device)
        self.steps = steps
        self.done = 0
        self._recipe = recipe
        self._device = device
        self._bfloat16 = _has_bfloat16(device)
        self._memories: dict[int, Memory] = {}
        self._trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
        schedule = recipe.schedule
        pretrained = set(network.words.transformer.parameters())
        groups = [
            {"params": [p for p in self._trained.values() if p in pretrained], "peak": schedule.encoder_rate},
            {
                "params": [p for p in self._trained.values() if p not in pretrained],
                "peak": schedule.head_rate,
            },
        ]
        self._optimiser = torch.optim.AdamW(
            groups, betas=(0.9, 0.99), weight_decay=schedule.weight_decay, fused=True
        )

    def step(self, workers: Executor) -> Counter[str]:
        """Learns from the next windows, side by side, and returns each term of the loss."""
        self.network.train()
        self._optimiser.zero_grad()
        losses: Counter[str] = Counter()
        # Gradients are summed here in a fixed order, so the result doesn't depend on which thread ends first.
        for terms, gradients in workers.map(self._gradients, self.steps[self.done]):
            losses.update(terms)
            for parameter, gradient in zip(self._trained.values(), gradients, strict=True):
                if gradient is not None:
                    before = parameter.grad
                    parameter.grad = gradient.contiguous() if before is None else before + gradient
        torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0)
        rising = (self.done + 1) / self._recipe.schedule.warm_up_steps
        falling = (1 - self.done / len(self.steps)) / 0.8  # the peak holds for the first fifth
        for group in self._optimiser.param_groups:
            group["lr"] = group["peak"] * min(rising, 1, falling)
        self._optimiser.step()
        self.done += 1
        return losses

    def _gradients(self, slot: Slot) -> tuple[dict[str, float], tuple[Tensor | None, ...]]:
        rng = random.Random(f"{self._recipe.seed} {slot.visit} {slot.window}")
        Dropout.seed(rng.getrandbits(60), self._device)
        with torch.autocast(self._device.type, torch.bfloat16, enabled=self._bfloat16):
            terms, memory = window_loss(
                self.network,
                slot.lesson,
                slot.lesson.windows[slot.window],
                self._memories.pop(slot.visit, None),
                caseless=rng.random() < _CASELESS_SHARE,
            )
        if slot.window + 1 < len(slot.lesson.windows):
            self._memories[slot.visit] = memory
        loss = torch.stack(list(terms.values())).sum() / _LOSS_SCALE
        gradients = torch.autograd.grad(loss, list(self._trained.values()), allow_unused=True)
        return {name: term.item() / _LOSS_SCALE for name, term in terms.items()}, gradients

    def save(self, path: Path) -> None:
        tensors = {f"weight/{name}": parameter.detach() for name, parameter in self._trained.items()}
        for index, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser/{index}/{name}": value for name, value in state.items()}
        for visit, memory in self._memories.items():
            tensors |= {f"memory/{visit}/{name}": value for name, value in memory._asdict().items()}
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
        self.network.load_state_dict(_under("weight", tensors), strict=False)
        state = {**self._optimiser.state_dict(), "state": _numbered("optimiser", tensors)}
        self._optimiser.load_state_dict(state)
        self._memories = {visit: Memory(**fields) for visit, fields in _numbered("memory", tensors).items()}
        self.done = int(metadata["done"])

    def _identity(self) -> str:
        return f"{self._recipe!r}, {len(self.steps)} steps"


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.partition("/")[2]: value for name, value in tensors.items() if name.startswith(prefix + "/")}


def _numbered(prefix: str, tensors: dict[str, Tensor]) -> dict[int, dict[str, Tensor]]:
    groups: dict[int, dict[str, Tensor]] = {}
    for path, value in _under(prefix, tensors).items():
        number, name = path.split("/")
        groups.setdefault(int(number), {})[name] = value
    return groups


def _has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes in bfloat16. Emulating it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    checks = (
        getattr(torch.cpu, name, None) for name in ("_is_amx_tile_supported", "_is_avx512_bf16_supported")
    )
    return any(check() for check in checks if check)
