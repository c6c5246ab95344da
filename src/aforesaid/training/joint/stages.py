"""The network as the three stages that a resolver runs, for scoring on dev and for export."""

from collections.abc import Sequence
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from aforesaid.resolver.graphs import Stage
from aforesaid.training.joint.network import Network


class StageModule(nn.Module):
    def __init__(self, network: Network, stage: Stage) -> None:
        super().__init__()
        self.network = network
        self.stage = stage

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        if self.stage == "encoder":
            subwords, edges, features, spans = inputs
            words = self.network.words(subwords, edges, features)
            return words, self.network.spans(words, spans)
        if self.stage == "spans":
            vectors, heads, types = self.network.describe(*inputs)
            return vectors, heads.argmax(dim=1), types.softmax(dim=1)
        candidates, scores, _ = self.network.links(*inputs)
        return candidates, scores


class TorchGraphs:
    threads = 1

    def __init__(self, network: Network) -> None:
        self._network = network

    def __call__(self, stage: Stage, inputs: Sequence[NDArray[Any]]) -> Sequence[NDArray[Any]]:
        device = self._network.tags.weight.device
        with torch.no_grad():
            module = StageModule(self._network, stage).eval()
            outputs = module(*(torch.as_tensor(array, device=device) for array in inputs))
        return [output.cpu().numpy() for output in outputs]

    def single_threaded(self) -> "TorchGraphs":
        return self
