"""Our own system, which learns all six relations under every scheme with one network."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from torch import Tensor

from aforesaid.document import Document
from aforesaid.resolver import Resolver
from aforesaid.resolver.config import FORMAT, Calibration, ModelConfig, Thresholds
from aforesaid.resolver.layers import SCHEMES
from aforesaid.resolver.pipeline import Pipeline
from aforesaid.text.windows import MOST_EXTRA_SUBWORDS
from aforesaid.training import dev
from aforesaid.training.backbone import Backbone, pretrained, windower_for
from aforesaid.training.hardware import best_device, is_batched
from aforesaid.training.joint import storage
from aforesaid.training.joint.lessons import Lesson, Load, plan, tag_numbers
from aforesaid.training.joint.loss import Memory, Part, joint_loss
from aforesaid.training.joint.network import Network
from aforesaid.training.joint.stages import TorchGraphs
from aforesaid.training.joint.variants import varied
from aforesaid.training.recipe import Recipe, Stage, read_recipe
from aforesaid.training.system import Corpora, Step, epochs

_LOSS_SCALE = 200.0  # about the words in a window


class Joint:
    def __init__(self, recipe: Recipe, corpora: Corpora) -> None:
        self._recipe = recipe
        self._tags = tag_numbers(corpora)
        self.carried: dict[int, dict[str, Tensor]] = {}
        start = storage.reopen(recipe.init) if recipe.init else _untrained(recipe)
        self._windower = start.windower
        backbone = Backbone(start.transformer, recipe.encoder)
        self.network = Network(backbone, start.sizes, len(self._tags), _teacher_width(corpora))
        self.network.load_state_dict(start.heads, strict=False)
        self._config = replace(
            start.config,
            name=recipe.name,
            schemes=_schemes(start.config, recipe, corpora),
            calibration=start.config.calibration
            if recipe.calibration == Calibration()
            else recipe.calibration,
            base=None,
        )

    def steps(self, stage: Stage, corpora: Corpora, rng: random.Random) -> Iterator[Step]:
        examples = (varied(example, self._recipe.variants, rng) for example in epochs(stage, corpora, rng))
        lessons = (Lesson.of(example, self._windower, self._tags) for example in examples)
        at_once = is_batched(best_device())
        for step in plan(lessons, self._recipe.schedule, self._config.windows.size):
            loads = [[slot for load in step for slot in load]] if at_once else step
            yield [partial(self._losses, load) for load in loads]

    def _losses(self, load: Load, rng: random.Random) -> dict[str, Tensor]:
        parts = [
            Part(lesson, lesson.windows[window], Memory(**self.carried.pop(visit)) if window else None)
            for visit, lesson, window in load
        ]
        terms, memories = joint_loss(self.network, parts)
        for (visit, lesson, window), memory in zip(load, memories, strict=True):
            if window + 1 < len(lesson.windows):
                self.carried[visit] = memory._asdict()
        return {name: term / _LOSS_SCALE for name, term in terms.items()}

    def scores(self, keys: Sequence[Document]) -> dict[str, float]:
        return dev.scores(Resolver(Pipeline(self._config, self._windower, TorchGraphs(self.network))), keys)

    def save(self, folder: Path) -> None:
        encoder = self._recipe.encoder
        # An encoder in a folder cannot be fetched by whoever gets the model.
        is_public = self._recipe.updates_only and encoder.rank and not Path(encoder.name).exists()
        storage.save(self.network, self._config, self._windower, folder, encoder.name if is_public else None)


def _untrained(recipe: Recipe) -> storage.Stored:
    sizes, encoder = recipe.network, recipe.encoder
    longest = sizes.window + MOST_EXTRA_SUBWORDS
    windower = windower_for(encoder.name, longest, sizes.window, sizes.context, sizes.widest_span)
    config = ModelConfig(FORMAT, recipe.name, windower.config, {})
    return storage.Stored(config, windower, sizes, pretrained(encoder), {})


def _teacher_width(corpora: Corpora) -> int:
    states = (example.states for corpus in corpora.values() for example in corpus)
    return next((one.shape[1] for one in states if one is not None), 0)


def _schemes(start: ModelConfig, recipe: Recipe, corpora: Corpora) -> dict[str, Thresholds]:
    """Those that it has, and those whose mentions the corpora teach. Thresholds default to `fast`'s."""
    taught = {
        scheme
        for corpus in corpora.values()
        for example in corpus
        for scheme, labels in example.labels.items()
        if "mention" in labels.layers and labels.judged is None
    }
    thresholds = read_recipe("fast").thresholds | start.schemes | recipe.thresholds
    return {scheme: thresholds[scheme] for scheme in SCHEMES if scheme in taught or scheme in start.schemes}
