"""Recipes: everything that decides what a training run produces, as a TOML file."""

import sys
from dataclasses import dataclass, field
from pathlib import Path

from aforesaid.errors import InputError
from aforesaid.resolver.config import Thresholds
from aforesaid.resolver.layers import SCHEMES
from aforesaid.settings import parse
from aforesaid.training.corpora import CORPORA

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FORMAT = 1
_BUNDLED = Path(__file__).parent / "recipes"


@dataclass(frozen=True)
class Sizes:
    frozen_share: float = field(default=0.5, metadata={"at_most": 1})
    dropout: float = field(default=0.15, metadata={"at_most": 0.9})
    lstm_width: int = 128
    span_width: int = 128
    mention_width: int = 256
    pair_width: int = 128
    candidates: int = 50
    window: int = field(default=256, metadata={"at_least": 64})
    context: int = field(default=32, metadata={"at_least": 0})
    widest_span: int = 40


@dataclass(frozen=True)
class Schedule:
    epochs: int = 5
    windows_per_step: int = 2
    open_documents: int = 12
    encoder_rate: float = 2e-4
    head_rate: float = 1e-3
    weight_decay: float = 0.01
    warm_up_steps: int = 80
    checkpoint_steps: int = 100
    dev_steps: int = 1000
    dev_words: int = 5000


@dataclass(frozen=True)
class Recipe:
    name: str
    encoder: str
    corpora: dict[str, float]
    """How many times an epoch goes over each corpus. A fraction takes that share of its documents."""
    format: int = FORMAT
    seed: int = field(default=0, metadata={"at_least": 0})
    network: Sizes = Sizes()
    schedule: Schedule = Schedule()
    # Not in the repr, which identifies a checkpoint: thresholds can be changed without training again.
    thresholds: dict[str, Thresholds] = field(default_factory=dict, repr=False)


def read_recipe(name_or_path: str) -> Recipe:
    bundled = {path.stem: path for path in _BUNDLED.glob("*.toml")}
    path = bundled.get(name_or_path, Path(name_or_path))
    if not path.is_file():
        choices = ", ".join(sorted(bundled))
        raise InputError(f"unknown recipe {name_or_path!r}: give a TOML file, or one of: {choices}")
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path}: not a UTF-8 TOML file: {error}") from None
    recipe = parse(Recipe, data, str(path), newest_format=FORMAT)
    for table, names, known in (
        ("corpora", recipe.corpora, CORPORA),
        ("thresholds", recipe.thresholds, SCHEMES),
    ):
        for name in (name for name in names if name not in known):
            raise InputError(f"{path}: unknown key '{table}.{name}'; the keys here are {', '.join(known)}")
    if not any(recipe.corpora.values()):
        raise InputError(f"{path}: corpora must give at least one corpus a share above 0")
    if recipe.network.context > recipe.network.window // 2:
        raise InputError(f"{path}: network.context must be at most half of network.window")
    return recipe
