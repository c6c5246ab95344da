"""A network to a model folder, and back again for further training."""

import json
from copy import deepcopy
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from safetensors import safe_open
from safetensors.numpy import save_file

from aforesaid.errors import InputError, ModelError
from aforesaid.resolver import weights
from aforesaid.resolver.assembly import BASE_FILE, DOWN, UP, UPDATES_FILE, sha256
from aforesaid.resolver.config import FORMAT, Base, ModelConfig, checksum
from aforesaid.resolver.loading import TOKENIZER_FILE, find_model, read_tokenizer, weights_file
from aforesaid.settings import parse
from aforesaid.text.windows import Windower
from aforesaid.training.backbone import Backbone
from aforesaid.training.joint.export import export_graphs, matrices, stored_weights
from aforesaid.training.joint.network import Network
from aforesaid.training.recipe import Encoder, Sizes

SHAPE_FILE = "network.json"
_TRANSFORMER = "words.backbone.transformer."


class Stored(NamedTuple):
    config: ModelConfig
    windower: Windower
    sizes: Sizes
    transformer: Any
    heads: dict[str, torch.Tensor]


def save(
    network: Network, config: ModelConfig, windower: Windower, folder: Path, base: str | None = None
) -> None:
    """`base` names an encoder on the hub that has had only low-rank updates. Its matrices are left out."""
    merged = _merged(network)
    stored = stored_weights(merged, windower)
    export_graphs(merged, stored, folder)
    if base:
        config = replace(config, base=_save_updates(network, merged, stored, base, folder))
    else:
        save_file(stored, folder / weights.FILE)
    windower.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    encoder = network.words.backbone.transformer.config.to_diff_dict()
    shape = {"sizes": asdict(network.sizes), "encoder": encoder}
    (folder / SHAPE_FILE).write_text(json.dumps(shape, indent=2) + "\n", encoding="utf-8")
    for path in folder.iterdir():
        path.chmod(0o644)  # safetensors makes its files private
    replace(config, files={path.name: checksum(path) for path in sorted(folder.iterdir())}).write(folder)


def reopen(model: str) -> Stored:
    """Its int8 matrices come back as floats."""
    folder = find_model(model)
    config = ModelConfig.read(folder)
    try:
        shape = json.loads((folder / SHAPE_FILE).read_bytes())
        sizes = parse(Sizes, shape["sizes"], str(folder / SHAPE_FILE), newest_format=FORMAT)
    except (InputError, KeyError, OSError, ValueError) as error:
        raise ModelError(f"{model} cannot be trained further: {error}") from None
    floats = weights.dequantised(weights.read(weights_file(folder, config)))
    state = {name: torch.tensor(value) for name, value in floats.items()}
    transformer = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(**shape["encoder"]))
    transformer.pooler = None
    inner = [name for name in state if name.startswith(_TRANSFORMER)]
    transformer.load_state_dict({name.removeprefix(_TRANSFORMER): state.pop(name) for name in inner})
    return Stored(config, Windower(read_tokenizer(folder), config.windows), sizes, transformer, state)


def _merged(network: Network) -> Network:
    """A copy whose transformer is a plain one again."""
    trained = network.words.backbone
    plain = transformers.AutoModel.from_config(deepcopy(trained.transformer.config))
    backbone = Backbone(plain, Encoder())
    plain.load_state_dict(trained.merged_weights())
    return deepcopy(network, memo={id(trained): backbone}).cpu()


def _save_updates(
    network: Network, merged: Network, stored: weights.Weights, base: str, folder: Path
) -> Base:
    path = try_to_load_from_cache(base, BASE_FILE)
    if not isinstance(path, str):
        raise ModelError(
            f"updates_only needs an encoder that has a {BASE_FILE} on the hub, and {base!r} has none"
        )
    with safe_open(path, "numpy") as file:
        theirs = list(file.keys())
    updates, sources = dict(stored), {}
    factors = network.words.backbone.low_rank_factors()
    for name, key in matrices(merged).items():
        inner = name.removeprefix(_TRANSFORMER)
        sources[key] = next(one for one in theirs if f".{one}".endswith(f".{inner}"))
        del updates[key], updates[key + weights.SCALE]
        if inner in factors:
            updates[key + UP], updates[key + DOWN] = (one.half().cpu().numpy() for one in factors[inner])
    save_file(updates, folder / UPDATES_FILE, sources)
    return Base(base, Path(path).parent.name, sha256(Path(path)))  # the cache names a folder for each commit
