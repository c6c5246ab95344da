"""Recipes: everything that decides what a training run produces, as a TOML file."""

import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from aforesaid.errors import InputError
from aforesaid.resolver.config import Calibration, Thresholds
from aforesaid.resolver.layers import SCHEMES
from aforesaid.settings import parse, share
from aforesaid.training.corpora import CORPORA, OWN, UNLABELLED

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FORMAT = 1
_BUNDLED = Path(__file__).parent / "recipes"


@dataclass(frozen=True)
class Encoder:
    name: str = ""
    """Left out if the recipe has `init`."""
    layers: int | None = None
    """How many to keep, from the bottom."""
    trained_layers: int | None = field(default=None, metadata={"at_least": 0})
    """How many of those to train, from the top. If left out, all are, and the embeddings too."""
    rank: int | None = None
    """Of the updates to those layers. If left out, they are trained in full."""
    dropout: bool = False
    checkpointing: bool = False


@dataclass(frozen=True)
class Sizes:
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
class Variants:
    """How often a visit to a document finds it changed in each way."""

    anonymous: float = share(0.2)
    spoken_dialogue: float = share(0.25)
    spoken_prose: float = share(0.04)
    renamed: float = share(0.3)
    markdown: float = share(0.06)


@dataclass(frozen=True)
class Teacher:
    """The model that labels the `unlabelled` corpus."""

    model: str = "accurate"
    texts: int | None = None
    """How many of its texts to take, if not all."""


@dataclass(frozen=True)
class E2eSettings:
    segment: int = field(default=512, metadata={"at_least": 16})
    widest_span: int = 30
    kept_share: float = share(0.25)
    detection: Literal["kept", "all"] = "kept"
    word_width: int | None = None
    ffnn_width: int = 1000
    dropout: float = field(default=0.2, metadata={"at_most": 0.9})


@dataclass(frozen=True)
class PointerSettings:
    segment: int = field(default=512, metadata={"at_least": 16})
    lstm_width: int = 256
    dropout: float = field(default=0.2, metadata={"at_most": 0.9})


@dataclass(frozen=True)
class MrcSettings:
    # Not in the repr, which identifies a checkpoint: training uses the corpus's own entities.
    entities: str = field(default="fast", repr=False)
    segment: int = field(default=512, metadata={"at_least": 64})
    context: int | None = None
    nothing: bool = False
    nothing_share: float = share(1.0)
    nothing_margin: float = field(default=0.0, repr=False, metadata={"at_least": -math.inf})


@dataclass(frozen=True)
class Stage:
    corpora: dict[str, float]
    """How many times an epoch goes over each corpus. A fraction takes that share of its documents."""
    epochs: int = field(default=1, metadata={"at_least": 0})
    mentions_only: bool = False
    heads_only: bool = False
    rate_share: float = 1.0


@dataclass(frozen=True)
class Schedule:
    batch: int = 2
    open_documents: int = 12
    optimiser: Literal["adamw", "soap"] = "adamw"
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
    stages: list[Stage]
    encoder: Encoder = Encoder()
    init: str | None = None
    """A model of ours to go on from. It decides the encoder, the network and the default thresholds."""
    format: int = FORMAT
    system: Literal["aforesaid", "e2e", "pointer", "mrc"] = "aforesaid"
    seed: int = field(default=0, metadata={"at_least": 0})
    schedule: Schedule = Schedule()
    network: Sizes = Sizes()
    variants: Variants = Variants()
    teacher: Teacher = Teacher()
    e2e: E2eSettings = E2eSettings()
    pointer: PointerSettings = PointerSettings()
    mrc: MrcSettings = MrcSettings()
    # Not in the repr either: these can be changed without training again.
    updates_only: bool = field(default=False, repr=False)
    calibration: Calibration = field(default=Calibration(), repr=False)
    thresholds: dict[str, Thresholds] = field(default_factory=dict, repr=False)

    @property
    def corpora(self) -> list[str]:
        """Those that the run learns from."""
        shares = (item for stage in self.stages if stage.epochs for item in stage.corpora.items())
        return list(dict.fromkeys(name for name, share in shares if share))


def read_recipe(name_or_path: str, changes: Mapping[str, str] | None = None) -> Recipe:
    """`changes` maps dotted keys, such as "stages.1.epochs", to new values in TOML's notation."""
    bundled = {path.stem: path for path in _BUNDLED.glob("*.toml")}
    path = bundled.get(name_or_path, Path(name_or_path))
    if not path.is_file():
        choices = ", ".join(sorted(bundled))
        raise InputError(f"unknown recipe {name_or_path!r}: give a TOML file, or one of: {choices}")
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path}: not a UTF-8 TOML file: {error}") from None
    for key, value in (changes or {}).items():
        _change(data, key, value)
    return parse_recipe(data, name_or_path)


def parse_recipe(data: object, where: str) -> Recipe:
    recipe = parse(Recipe, data, where, newest_format=FORMAT)
    tables: list[tuple[str, Iterable[str], Sequence[str]]] = [("thresholds", recipe.thresholds, SCHEMES)]
    tables += [
        (f"stages.{n}.corpora", one.corpora, [*CORPORA, OWN]) for n, one in enumerate(recipe.stages, 1)
    ]
    for table, names, known in tables:
        for name in (name for name in names if name not in known):
            raise InputError(f"{where}: unknown key '{table}.{name}'; the keys here are {', '.join(known)}")
    if not (recipe.encoder.name or (recipe.init and recipe.system == "aforesaid")):
        raise InputError(f"{where}: the key 'encoder.name' is missing")
    if recipe.init and (recipe.encoder.name or recipe.encoder.layers):
        raise InputError(f"{where}: init decides the encoder, so leave out encoder.name and encoder.layers")
    if OWN in recipe.corpora and len(recipe.corpora) > 1:
        raise InputError(f"{where}: {OWN!r} cannot be mixed with other corpora")
    if UNLABELLED in recipe.corpora and recipe.system != "aforesaid":
        raise InputError(f"{where}: {UNLABELLED!r} is for the aforesaid system")
    if not recipe.corpora:
        raise InputError(f"{where}: the stages must give at least one corpus a share above 0, and an epoch")
    if recipe.network.context > recipe.network.window // 2:
        raise InputError(f"{where}: network.context must be at most half of network.window")
    if any(later.heads_only > earlier.heads_only for earlier, later in pairwise(recipe.stages)):
        raise InputError(f"{where}: the stages with heads_only must come first")
    if recipe.system != "e2e" and any(stage.mentions_only for stage in recipe.stages):
        raise InputError(f"{where}: mentions_only is for the e2e system")
    return recipe


def _change(data: dict[str, Any], key: str, value: str) -> None:
    *path, last = key.split(".")
    table: Any = data
    try:
        for name in path:
            table = table[int(name) - 1] if isinstance(table, list) else table.setdefault(name, {})
        table[last] = _toml_value(value)
    except (AttributeError, IndexError, TypeError, ValueError):
        raise InputError(f"the recipe has no place for {key!r}") from None


def _toml_value(text: str) -> object:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:  # a name or a path needs no quotes
        return text
