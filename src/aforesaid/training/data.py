"""What a run learns from and is scored on: the recipe's corpora, or a user's own files."""

from dataclasses import dataclass, replace
from pathlib import Path

from aforesaid.document import Document
from aforesaid.errors import InputError
from aforesaid.evaluation.conventions import marks_singletons, scheme_of
from aforesaid.formats.annotated import read_annotated
from aforesaid.resolver.config import ModelConfig
from aforesaid.resolver.loading import find_model
from aforesaid.text.segment import segment
from aforesaid.training import dev
from aforesaid.training.corpora import OWN, UNLABELLED, own_examples, read_examples
from aforesaid.training.recipe import Recipe
from aforesaid.training.system import Corpora

_DEV_WORDS_PER_STEP = 40  # for a run that is cut short
_LEAST_DEV_WORDS = 500


@dataclass(frozen=True)
class Data:
    corpora: Corpora
    dev: dev.DevSets
    max_steps: int | None
    """The most steps in a stage. With it, no more is read than they need."""

    @classmethod
    def of_corpora(cls, recipe: Recipe, root: Path, max_steps: int | None = None) -> "Data":
        most = max_steps and max_steps * recipe.schedule.batch
        limits = {UNLABELLED: min(filter(None, [most, recipe.teacher.texts]), default=None)}
        corpora = {name: read_examples(root, name, limits.get(name, most)) for name in recipe.corpora}
        for name in (name for name, examples in corpora.items() if not examples):
            raise InputError(f"{root}: {name!r} has no documents to train on")
        return cls(corpora, dev.read_dev(root, recipe.stages[-1].corpora, _dev_words(max_steps)), max_steps)


def own_data(
    recipe: Recipe, train: str, test: str | None, max_steps: int | None = None
) -> tuple[Recipe, Data]:
    """The files teach their corpus's scheme if it is one of ours, and otherwise the default one.

    The recipe comes back changed to leave singletons out of that scheme, if the files do.
    """
    documents, keys = _read(train), _read(test) if test else []
    scheme = scheme_of(documents) or "general"
    if recipe.init and not marks_singletons(documents) and scheme not in recipe.thresholds:
        schemes = ModelConfig.read(find_model(recipe.init)).schemes
        if scheme in schemes:
            recipe = replace(
                recipe, thresholds={**recipe.thresholds, scheme: replace(schemes[scheme], singleton=1)}
            )
    sets = dev.within({"your dev files": keys}, _dev_words(max_steps))
    return recipe, Data({OWN: own_examples(documents, scheme)}, sets, max_steps)


def _read(path: str) -> list[Document]:
    documents = [one if one.tokens else segment(one) for one in read_annotated(path, key=True)]
    if not any(document.mentions for document in documents):
        raise InputError(f"{path}: no mention is annotated in it")
    return documents


def _dev_words(max_steps: int | None) -> int | None:
    return max_steps and max(_LEAST_DEV_WORDS, _DEV_WORDS_PER_STEP * max_steps)
