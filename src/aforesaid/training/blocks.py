"""Small layers that the stages share."""

import threading
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from aforesaid.resolver.layers import SCHEMES
from aforesaid.text.words import Ints


class Dropout(nn.Module):
    """Dropout with a generator for each thread, so that windows trained side by side stay reproducible."""

    _local = threading.local()

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    @classmethod
    def seed(cls, seed: int, device: torch.device) -> None:
        cls._local.generator = torch.Generator(device).manual_seed(seed)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        noise = torch.rand(values.shape, generator=self._local.generator, device=values.device)
        return values * ((noise >= self.rate) / (1 - self.rate))


class SchemeOutput(nn.Module):
    """Scores each layer under each scheme, as weights that all schemes share plus a difference for each."""

    def __init__(self, width: int, n_layers: int, bias: float = 0.0) -> None:
        super().__init__()
        self.shared = nn.Parameter(torch.randn(n_layers, 1, width) * 0.03)
        self.difference = nn.Parameter(torch.zeros(n_layers, len(SCHEMES), width))
        self.bias = nn.Parameter(torch.full((n_layers, len(SCHEMES)), bias))

    def forward(self, hidden: Tensor) -> Tensor:
        """[items, width] -> [items, layers, schemes]"""
        weight = (self.shared + self.difference).flatten(0, 1)
        return nn.functional.linear(hidden, weight, self.bias.flatten()).reshape(-1, *self.bias.shape)


def at_least(counts: Tensor, steps: Sequence[int]) -> Tensor:
    """[...] -> [..., steps]: which steps each count reaches."""
    return (counts.unsqueeze(-1) >= torch.tensor(steps, device=counts.device)).float()


def rows(table: Tensor, indices: Tensor) -> Tensor:
    """`table[indices]`, with a gradient that is quick and reproducible on a CPU."""
    return table.index_select(0, indices)


def joined(arrays: Iterable[NDArray[Any]], beside: Tensor) -> Tensor:
    """The arrays end to end, on the device of `beside`."""
    return torch.as_tensor(np.concatenate(list(arrays)), device=beside.device)


def starts_of(lengths: Iterable[int]) -> Ints:
    """Where each piece starts, once they are laid end to end."""
    return np.cumsum([0, *lengths], dtype=np.int64)[:-1]


def standardise(states: Tensor) -> Tensor:
    """Encoders differ in scale, and the heads' learning rate should suit them all."""
    return 0.7 * states * states.square().mean(dim=1, keepdim=True).rsqrt()
