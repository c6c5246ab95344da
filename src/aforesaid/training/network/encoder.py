"""Subwords to word states: a pretrained transformer, then a small BiLSTM."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel

from aforesaid.text.features import N_WORD_FEATURES
from aforesaid.training.network.blocks import Dropout, rows
from aforesaid.training.recipe import Sizes

_CACHED_NUMBERS = 1 << 30  # 4 GB


class WordEncoder(nn.Module):
    def __init__(self, name: str, sizes: Sizes) -> None:
        super().__init__()
        self.transformer = AutoModel.from_pretrained(name).float()
        self.transformer.pooler = None
        width = self.transformer.config.hidden_size
        self.frozen = FrozenLayers(self.transformer, sizes.frozen_share)
        self.features = nn.Linear(N_WORD_FEATURES, 32)
        self.dropout = Dropout(sizes.dropout)
        self.lstm = nn.LSTM(width + 32, sizes.lstm_width, bidirectional=True)
        self.width: int = width + 2 * sizes.lstm_width + 32

    def train(self, mode: bool = True) -> "WordEncoder":
        super().train(mode)
        self.transformer.eval()  # its dropout would cost a third of a CPU's training time
        return self

    def forward(self, subwords: Tensor, edges: Tensor, features: Tensor) -> Tensor:
        """[subwords], [words, 2], [words, features] -> [words, width]"""
        if self.training:
            self.frozen.remember(subwords)
        states = self.transformer(input_ids=subwords.unsqueeze(0)).last_hidden_state[0]
        self.frozen.remember(None)
        words = (rows(states, edges[:, 0]) + rows(states, edges[:, 1])) / 2
        words = torch.cat([self.dropout(_standardise(words)), self.features(features)], dim=1)
        recurrent = self.lstm(words.unsqueeze(1))[0][:, 0]
        return torch.cat([words, self.dropout(recurrent)], dim=1)


def _standardise(states: Tensor) -> Tensor:
    """Encoders differ in scale, and the heads' learning rate should suit them all."""
    return 0.7 * states * states.square().mean(dim=1, keepdim=True).rsqrt()


class FrozenLayers:
    """Freezes a transformer's embeddings and lower layers, and computes their output once for each window.

    The layers are wrapped where they stand, because each family of models calls them in its own way.
    """

    def __init__(self, transformer: Any, share: float) -> None:
        self._outputs: dict[bytes, Any] = {}
        self._room = _CACHED_NUMBERS
        self._local = threading.local()
        depth = transformer.config.num_hidden_layers
        stacks = (m for m in transformer.modules() if isinstance(m, nn.ModuleList) and len(m) == depth)
        layers = list(next(stacks, []))[: int(share * depth)]
        transformer.get_input_embeddings().requires_grad_(False)
        if layers:
            # Whatever is registered before the first trained layer feeds the frozen ones.
            last = list(layers[-1].parameters())[-1]
            for parameter in transformer.parameters():
                parameter.requires_grad_(False)
                if parameter is last:
                    break
        for layer in layers:
            layer.forward = partial(self._run, layer.forward, layer is layers[-1])

    def remember(self, subwords: Tensor | None) -> None:
        """Names the window that this thread is about to encode. With None, nothing is cached."""
        self._local.key = None if subwords is None else subwords.cpu().numpy().tobytes()

    def _run(self, forward: Callable[..., Any], is_top: bool, *args: Any, **kwargs: Any) -> Any:
        key = getattr(self._local, "key", None)
        if key in self._outputs:
            return self._outputs[key]
        output = forward(*args, **kwargs)
        if is_top and key is not None and self._room > 0:
            self._room -= output[0].numel()
            self._outputs[key] = output
        return output
