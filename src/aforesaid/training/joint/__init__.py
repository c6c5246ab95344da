"""Our own system, which learns all six relations under every scheme with one network."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from torch import Tensor

from aforesaid.document import Document
from aforesaid.resolver import Resolver
from aforesaid.resolver.config import FORMAT, ModelConfig, Thresholds
from aforesaid.resolver.layers import SCHEMES
from aforesaid.resolver.loading import TOKENIZER_FILE
from aforesaid.resolver.pipeline import Pipeline
from aforesaid.text.windows import MOST_EXTRA_SUBWORDS
from aforesaid.training import dev
from aforesaid.training.backbone import Backbone, pretrained, windower_for
from aforesaid.training.joint.export import export_graphs
from aforesaid.training.joint.lessons import Slot, plan, tag_numbers
from aforesaid.training.joint.loss import Memory, window_loss
from aforesaid.training.joint.network import Network
from aforesaid.training.joint.stages import TorchGraphs
from aforesaid.training.recipe import Recipe, Stage, read_recipe
from aforesaid.training.system import Corpora, Step

_CASELESS_SHARE = 0.08
_LOSS_SCALE = 200.0  # about the words in a window


class Joint:
    def __init__(self, recipe: Recipe, corpora: Corpora) -> None:
        sizes = recipe.network
        self._recipe = recipe
        self._windower = windower_for(
            recipe.encoder.name,
            sizes.window + MOST_EXTRA_SUBWORDS,
            sizes.window,
            sizes.context,
            sizes.widest_span,
        )
        self._config = ModelConfig(FORMAT, recipe.name, self._windower.config, _schemes(recipe, corpora))
        backbone = Backbone(pretrained(recipe.encoder), recipe.encoder)
        self.network = Network(backbone, sizes, len(tag_numbers(corpora)))
        self.carried: dict[int, dict[str, Tensor]] = {}

    def steps(self, stage: Stage, corpora: Corpora, rng: random.Random) -> list[Step]:
        steps = plan(stage, self._recipe.schedule, corpora, self._windower, rng)
        return [[partial(self._losses, slot) for slot in step] for step in steps]

    def _losses(self, slot: Slot, rng: random.Random) -> dict[str, Tensor]:
        before = Memory(**self.carried.pop(slot.visit)) if slot.window else None
        window, caseless = slot.lesson.windows[slot.window], rng.random() < _CASELESS_SHARE
        terms, memory = window_loss(self.network, slot.lesson, window, before, caseless=caseless)
        if slot.window + 1 < len(slot.lesson.windows):
            self.carried[slot.visit] = memory._asdict()
        return {name: term / _LOSS_SCALE for name, term in terms.items()}

    def scores(self, keys: Sequence[Document]) -> dict[str, float]:
        resolver = Resolver(Pipeline(self._config, self._windower, TorchGraphs(self.network)))
        return dev.scores(resolver, keys)

    def save(self, folder: Path) -> None:
        export_graphs(self.network, folder)
        self._windower.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
        self._config.write(folder)


def _schemes(recipe: Recipe, corpora: Corpora) -> dict[str, Thresholds]:
    """The schemes whose mentions the corpora teach. Thresholds that the recipe leaves out are `fast`'s."""
    taught = {
        scheme
        for corpus in corpora.values()
        for example in corpus
        for scheme, labels in example.labels.items()
        if "mention" in labels.layers
    }
    thresholds = read_recipe("fast").thresholds | recipe.thresholds
    return {scheme: thresholds[scheme] for scheme in SCHEMES if scheme in taught}
