"""What the published systems share: each is a network, an engine for a resolver, and a system to train."""

import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import torch
import transformers
from safetensors.torch import save_model
from torch import Tensor, nn

from aforesaid.document import Builder, Document, Span
from aforesaid.resolver import Resolver
from aforesaid.resolver.loading import PUBLISHED_FILE, TOKENIZER_FILE
from aforesaid.resolver.mentions import GivenMentions, Place
from aforesaid.resolver.pipeline import Progress
from aforesaid.text.windows import Windower
from aforesaid.text.words import Ints, Words
from aforesaid.training import dev
from aforesaid.training.example import Example
from aforesaid.training.recipe import Recipe, Stage
from aforesaid.training.system import Corpora, Step, Task, epochs

FORMAT = 1
WEIGHTS_FILE = "weights.safetensors"


class Published(nn.Module):
    auto_model: ClassVar[Any] = transformers.AutoModel
    measures: ClassVar[tuple[str, ...]] = ("conll", "mentions")

    def __init__(self, recipe: Recipe, pretrained: Any, windower: Windower, scheme: str) -> None:
        super().__init__()
        self.name = recipe.name
        self.schemes = (scheme,)
        self.carried: dict[int, dict[str, Tensor]] = {}
        self.recipe = recipe
        self.windower = windower
        self._encoder_config = pretrained.config

    def tasks(self, example: Example, stage: Stage, rng: random.Random) -> Iterable[Task]:
        return [partial(self.losses, example, stage)]

    def losses(self, example: Example, stage: Stage, rng: random.Random) -> dict[str, Tensor]:
        raise NotImplementedError

    def predict(self, document: Document, words: Words, given: list[Place] | None) -> Document:
        raise NotImplementedError

    @property
    def network(self) -> nn.Module:
        return self

    def steps(self, stage: Stage, corpora: Corpora, rng: random.Random) -> list[Step]:
        """The gradients of a step's tasks are accumulated, so a large batch takes no more memory."""
        tasks = [task for example in epochs(stage, corpora, rng) for task in self.tasks(example, stage, rng)]
        batch = self.recipe.schedule.batch
        return [tasks[start : start + batch] for start in range(0, len(tasks), batch)]

    def annotate(
        self, document: Document, words: Words, scheme: str, given: GivenMentions | None, progress: Progress
    ) -> Document:
        if not len(words) or (given and not given.places):
            return document
        with torch.no_grad():
            return self.eval().predict(document, words, given.places if given else None)

    def scores(self, keys: Sequence[Document]) -> dict[str, float]:
        return dev.scores(Resolver(self), keys, self.measures)

    def save(self, folder: Path) -> None:
        save_model(self, str(folder / WEIGHTS_FILE))
        self.windower.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
        description = {
            "format": FORMAT,
            "scheme": self.schemes[0],
            "recipe": asdict(self.recipe),
            "windows": asdict(self.windower.config),
            "encoder": self._encoder_config.to_diff_dict(),
        }
        (folder / PUBLISHED_FILE).write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")

    def tensor(self, array: object) -> Tensor:
        return torch.as_tensor(array, device=next(self.parameters()).device)

    def marked(self, subwords: Iterable[int]) -> Tensor:
        """An input for the encoder: the subwords, with a mark at each end."""
        marks = self.windower.config
        return self.tensor([marks.start_id, *subwords, marks.separator_id])


def sentence_bounds(words: Words) -> list[int]:
    return [*np.flatnonzero(np.diff(words.sentence, prepend=-1)).tolist(), len(words)]


def places_of(document: Document, spans: Ints) -> list[Place]:
    tokens = document.tokens
    return [Place(first, last, Span(tokens[first].start, tokens[last].end)) for first, last in spans.tolist()]


def with_clusters(document: Document, places: Sequence[Place], clusters: Sequence[int | None]) -> Document:
    """The document with a mention for each place that is in a cluster."""
    builder = Builder(document)
    for place, cluster in zip(places, clusters, strict=True):
        if cluster is not None and place.span.start < place.span.end:
            builder.add_mention(cluster, *place.span)
    return builder.build()
