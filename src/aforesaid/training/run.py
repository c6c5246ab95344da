"""A training run, from a recipe to a model folder."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import torch
import transformers
from rich.console import Console
from tokenizers import Tokenizer

from aforesaid.errors import AforesaidWarning, InputError, ModelError
from aforesaid.resolver import Resolver, load
from aforesaid.resolver.config import FILE, FORMAT, ModelConfig, Thresholds
from aforesaid.resolver.layers import SCHEMES
from aforesaid.resolver.loading import TOKENIZER_FILE
from aforesaid.text.windows import MOST_EXTRA_SUBWORDS, WindowConfig, Windower
from aforesaid.training import dev
from aforesaid.training.card import card
from aforesaid.training.corpora import read_examples
from aforesaid.training.example import Example
from aforesaid.training.export import export_graphs
from aforesaid.training.lessons import plan, tag_numbers
from aforesaid.training.loop import take_steps
from aforesaid.training.network import Network
from aforesaid.training.recipe import Recipe, read_recipe
from aforesaid.training.stages import TorchGraphs
from aforesaid.training.trainer import Trainer

CHECKPOINT = "checkpoint.safetensors"
_MOST_LOST_IN_EXPORT = 0.5  # CoNLL points
_DEV_WORDS_PER_STEP = 20  # for a run that is cut short
_LEAST_DEV_WORDS = 500


def train(recipe: Recipe, corpora: Path, folder: Path, *, max_steps: int | None = None) -> None:
    """Trains, or resumes from the checkpoint in `folder`, then exports the model there and checks it."""
    console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder.mkdir(parents=True, exist_ok=True)

    most = max_steps and max_steps * recipe.schedule.windows_per_step
    examples = {name: read_examples(corpora, name, most) for name, share in recipe.corpora.items() if share}
    recipe = replace(recipe, corpora={name: recipe.corpora[name] for name in examples})
    tokenizer, windows = _tokenizer(recipe)
    steps = plan(recipe, examples, Windower(tokenizer, windows))
    if not steps:
        raise InputError(f"{corpora}: the recipe's corpora give no documents to train on")
    cut = max_steps is not None and max_steps < len(steps)
    steps = steps[:max_steps]
    dev_words = max(_LEAST_DEV_WORDS, _DEV_WORDS_PER_STEP * len(steps)) if cut else None
    dev_sets = dev.read_dev(corpora, recipe.corpora, dev_words)

    torch.manual_seed(recipe.seed)
    network = _network(recipe, len(tag_numbers(examples)))
    trainer = Trainer(network, recipe, steps, torch.device("cuda" if torch.cuda.is_available() else "cpu"))
    if (folder / CHECKPOINT).exists():
        trainer.resume(folder / CHECKPOINT)
        console.print(f"resuming after step {trainer.done}")
    config = ModelConfig(FORMAT, recipe.name, windows, _schemes(recipe, examples))
    unexported = Resolver(config, tokenizer, TorchGraphs(network))

    def scored(what: str, resolver: Resolver, sets: dev.DevSets) -> dict[str, float]:
        scores = dev.conll_scores(resolver, sets)
        shown = ", ".join(f"{title} {value:.1f}" for title, value in scores.items())
        console.print(f"dev CoNLL F1, {what}: {shown or 'there is no dev split'}")
        return scores

    samples = dev.sample(dev_sets, recipe.schedule.dev_words)
    take_steps(
        trainer,
        recipe.schedule,
        folder / CHECKPOINT,
        console,
        lambda: scored("a sample", unexported, samples),
    )
    floats = scored("before export", unexported, dev_sets)

    with TemporaryDirectory(dir=folder, prefix=".export-") as temporary:
        draft = Path(temporary)
        export_graphs(network, draft)
        tokenizer.save(str(draft / TOKENIZER_FILE), pretty=False)
        config.write(draft)
        exported = scored("int8", load(draft), dev_sets)
        (draft / "README.md").write_text(
            card(recipe, len(steps), exported, floats, cut=cut), encoding="utf-8"
        )
        _publish(draft, folder)
    console.print(f"the model is in {folder}")
    check_export(exported, floats, cut=cut)


def _tokenizer(recipe: Recipe) -> tuple[Tokenizer, WindowConfig]:
    try:
        wrapper = transformers.AutoTokenizer.from_pretrained(recipe.encoder)
    except (OSError, ValueError) as error:
        raise _unusable(recipe, error) from None
    marks = (wrapper.cls_token_id, wrapper.sep_token_id, wrapper.unk_token_id)
    if None in marks or not wrapper.is_fast:
        raise _unusable(recipe, "it needs a fast tokenizer with BERT's kind of special tokens")
    sizes = recipe.network
    if sizes.window > (longest := wrapper.model_max_length - MOST_EXTRA_SUBWORDS):
        raise _unusable(recipe, f"network.window must be at most {longest} for it")
    return wrapper.backend_tokenizer, WindowConfig(*marks, sizes.window, sizes.context, sizes.widest_span)


def _network(recipe: Recipe, n_tags: int) -> Network:
    try:
        return Network(recipe, n_tags)
    except (OSError, ValueError) as error:
        raise _unusable(recipe, error) from None


def _unusable(recipe: Recipe, cause: object) -> ModelError:
    return ModelError(
        f"cannot use the encoder {recipe.encoder!r}: {str(cause).strip().partition(os.linesep)[0]}"
    )


def _schemes(recipe: Recipe, examples: Mapping[str, Sequence[Example]]) -> dict[str, Thresholds]:
    """The schemes whose mentions the corpora teach. Thresholds that the recipe leaves out are `fast`'s."""
    taught = {
        scheme
        for corpus in examples.values()
        for example in corpus
        for scheme, labels in example.labels.items()
        if "mention" in labels.layers
    }
    thresholds = read_recipe("fast").thresholds | recipe.thresholds
    return {scheme: thresholds[scheme] for scheme in SCHEMES if scheme in taught}


def check_export(exported: Mapping[str, float], floats: Mapping[str, float], *, cut: bool) -> None:
    """Goes by the mean, because on one small set a single changed link can move the score by a point."""
    lost = fmean([floats[title] - exported[title] for title in floats] or [0])
    if lost > _MOST_LOST_IN_EXPORT:
        message = f"the int8 export scores {lost:.2f} below the float model, more than {_MOST_LOST_IN_EXPORT}"
        if not cut:
            raise ModelError(message)
        warnings.warn(f"{message}, on the few documents of a short run", AforesaidWarning, 2)


def _publish(draft: Path, folder: Path) -> None:
    """A folder is a model only while it has a config, so that goes first and comes back last."""
    (folder / FILE).unlink(missing_ok=True)
    for path in sorted(draft.iterdir(), key=lambda path: path.name == FILE):
        path.replace(folder / path.name)
