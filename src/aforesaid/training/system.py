"""What a run needs to know of the model that it trains."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from torch import Tensor, nn

from aforesaid.document import Document
from aforesaid.training.example import Example
from aforesaid.training.recipe import Stage

T = TypeVar("T")

Task = Callable[[random.Random], Mapping[str, Tensor]]
"""Gives the terms of the loss on one window, document or question."""
Step = Sequence[Task]
Corpora = Mapping[str, Sequence[Example]]


class System(Protocol):
    @property
    def network(self) -> nn.Module: ...

    @property
    def carried(self) -> dict[int, dict[str, Tensor]]:
        """What tasks leave for later ones. A checkpoint holds it."""

    def steps(self, stage: Stage, corpora: Corpora, rng: random.Random) -> Iterable[Step]: ...

    def scores(self, keys: Sequence[Document]) -> dict[str, float]:
        """Each measure of the network as it stands, on a dev set. The first is the headline."""

    def save(self, folder: Path) -> None:
        """Writes what `aforesaid.load` opens."""


def epochs(stage: Stage, corpora: Mapping[str, Sequence[T]], rng: random.Random) -> list[T]:
    """A stage's items in order. Where an epoch takes a share of a corpus, the shares rotate through it."""
    rounds: list[list[T]] = [[] for _ in range(stage.epochs)]
    for name, share in stage.corpora.items():
        items = corpora.get(name, ())
        per_epoch = round(share * len(items))
        queue: deque[T] = deque()
        for epoch in rounds:
            while len(queue) < per_epoch:
                queue += rng.sample(items, len(items))
            epoch += [queue.popleft() for _ in range(per_epoch)]
    return [item for epoch in rounds for item in rng.sample(epoch, len(epoch))]
