"""The published systems that ours is compared with: making one to train, and opening a trained one."""

import json
from dataclasses import replace
from pathlib import Path

import torch
import transformers
from safetensors import SafetensorError
from safetensors.torch import load_model

from aforesaid.errors import InputError, ModelError, refuse_newer
from aforesaid.resolver.loading import PUBLISHED_FILE, find_model, read_tokenizer
from aforesaid.settings import parse
from aforesaid.text.windows import WindowConfig, Windower
from aforesaid.training.backbone import pretrained, windower_for
from aforesaid.training.published.base import FORMAT, WEIGHTS_FILE, Published
from aforesaid.training.published.e2e import E2e
from aforesaid.training.published.mrc import Mrc
from aforesaid.training.published.pointer import Pointer
from aforesaid.training.recipe import Recipe, parse_recipe
from aforesaid.training.system import Corpora

_SYSTEMS: dict[str, type[Published]] = {"e2e": E2e, "pointer": Pointer, "mrc": Mrc}


def new_system(recipe: Recipe, corpora: Corpora) -> Published:
    """It follows the scheme of the last corpus that it learns from."""
    kind = _SYSTEMS[recipe.system]
    if recipe.system == "mrc" and find_model(recipe.mrc.entities) == Path(recipe.mrc.entities):
        # The saved model must find that folder from anywhere.
        recipe = replace(recipe, mrc=replace(recipe.mrc, entities=str(Path(recipe.mrc.entities).resolve())))
    windower = windower_for(recipe.encoder.name, getattr(recipe, recipe.system).segment)
    scheme = next(iter(corpora[recipe.corpora[-1]][0].labels))
    return kind(recipe, pretrained(recipe.encoder, kind.auto_model), windower, scheme)


def open_system(folder: Path, threads: int | None, device: str) -> Published:
    path = folder / PUBLISHED_FILE
    if device == "cuda" and not torch.cuda.is_available():
        raise ModelError("device 'cuda' needs a GPU, and a build of PyTorch for it")
    try:
        description = json.loads(path.read_bytes())
        refuse_newer(description["format"], FORMAT, f"{path}:")
        recipe = parse_recipe(description["recipe"], str(path))
        windows = parse(WindowConfig, description["windows"], str(path), newest_format=FORMAT)
        kind = _SYSTEMS[recipe.system]
        blank = kind.auto_model.from_config(transformers.AutoConfig.for_model(**description["encoder"]))
        system = kind(recipe, blank, Windower(read_tokenizer(folder), windows), description["scheme"])
        load_model(system, folder / WEIGHTS_FILE)
    except InputError as error:
        raise ModelError(str(error)) from None
    except (KeyError, OSError, RuntimeError, SafetensorError, TypeError, ValueError) as error:
        raise ModelError(f"{folder}: a damaged model: {str(error).splitlines()[0]}") from None
    if threads:
        torch.set_num_threads(threads)
    return system.to(device).eval()
