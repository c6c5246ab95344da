"""A training run, from a recipe to a model folder."""

import random
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import torch
from rich.console import Console

from aforesaid.document import Document
from aforesaid.errors import AforesaidWarning, ModelError
from aforesaid.resolver import load
from aforesaid.resolver.config import FILE
from aforesaid.resolver.loading import PUBLISHED_FILE
from aforesaid.training import dev
from aforesaid.training.card import Scores, card
from aforesaid.training.corpora import UNLABELLED
from aforesaid.training.data import Data
from aforesaid.training.hardware import best_device
from aforesaid.training.joint import Joint
from aforesaid.training.joint.teacher import taught
from aforesaid.training.loop import take_steps
from aforesaid.training.published import new_system
from aforesaid.training.recipe import Recipe
from aforesaid.training.system import System
from aforesaid.training.trainer import Trainer

CHECKPOINT = "checkpoint.safetensors"
TAUGHT = "taught"
_MOST_LOST_IN_EXPORT = 0.5  # CoNLL points


def train(recipe: Recipe, data: Data, folder: Path) -> None:
    """Trains, or resumes from the checkpoint in `folder`, then scores the model and saves it there."""
    console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
    folder.mkdir(parents=True, exist_ok=True)
    corpora = dict(data.corpora)
    if UNLABELLED in corpora:
        corpora[UNLABELLED] = taught(recipe.teacher.model, corpora[UNLABELLED], folder / TAUGHT, console)
    torch.manual_seed(recipe.seed)
    system: System = (Joint if recipe.system == "aforesaid" else new_system)(recipe, corpora)
    rng = random.Random(recipe.seed)
    stages = [list(islice(system.steps(one, corpora, rng), data.max_steps)) for one in recipe.stages]
    trainer = Trainer(system, recipe, stages, best_device())
    if (folder / CHECKPOINT).exists():
        trainer.resume(folder / CHECKPOINT)
        console.print(f"resuming after step {trainer.done}")
    elif recipe.init:
        _scored("dev, at the start", system.scores, data.dev, console)

    samples = dev.sample(data.dev, recipe.schedule.dev_words)
    show_sample = partial(_scored, "a sample of dev", system.scores, samples, console)
    take_steps(trainer, recipe.schedule, folder / CHECKPOINT, console, show_sample)
    scores = _scored("dev", system.scores, data.dev, console)

    cut = data.max_steps is not None
    with TemporaryDirectory(dir=folder, prefix=".export-") as temporary:
        draft = Path(temporary)
        system.save(draft)
        exported = None
        if isinstance(system, Joint):
            exported = _scored("dev, int8", partial(dev.scores, load(draft)), data.dev, console)
        text = card(recipe, len(trainer.steps), scores, exported, cut=cut)
        (draft / "README.md").write_text(text, encoding="utf-8")
        _publish(draft, folder)
    console.print(f"the model is in {folder}")
    if exported:
        check_export(exported, scores, cut=cut)


def _scored(
    what: str, measure: Callable[[Sequence[Document]], dict[str, float]], sets: dev.DevSets, console: Console
) -> Scores:
    scores = {}
    for title, keys in sets.items():
        scores[title] = measure(keys)
        shown = ", ".join(f"{name} {value:.1f}" for name, value in scores[title].items())
        console.print(f"{what}, {title}: {shown}")
    return scores


def check_export(exported: Scores, floats: Scores, *, cut: bool) -> None:
    """Goes by the mean, because on one small set a single changed link can move the score by a point."""

    def mean(scores: Mapping[str, Mapping[str, float]]) -> float:
        return fmean(value for measures in scores.values() for value in measures.values())

    if (lost := mean(floats) - mean(exported)) > _MOST_LOST_IN_EXPORT:
        message = f"the int8 export scores {lost:.2f} below the float model, more than {_MOST_LOST_IN_EXPORT}"
        if not cut:
            raise ModelError(message)
        warnings.warn(f"{message}, on the few documents of a short run", AforesaidWarning, 2)


def _publish(draft: Path, folder: Path) -> None:
    """A folder is a model only while it has its description, so that goes first and comes back last."""
    descriptions = (FILE, PUBLISHED_FILE)
    for name in descriptions:
        (folder / name).unlink(missing_ok=True)
    for path in sorted(draft.iterdir(), key=lambda path: path.name in descriptions):
        path.replace(folder / path.name)
