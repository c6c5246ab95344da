"""Finding a model and opening it."""

import os
import re
from importlib import import_module
from pathlib import Path

from tokenizers import Tokenizer

from aforesaid.document.limits import MAX_CHARACTERS
from aforesaid.errors import InputError, MissingExtraError, ModelError
from aforesaid.resolver import weights
from aforesaid.resolver.assembly import UPDATES_FILE, assembled
from aforesaid.resolver.config import ModelConfig
from aforesaid.resolver.graphs import OnnxGraphs, checked_threads
from aforesaid.resolver.pipeline import Pipeline
from aforesaid.resolver.resolver import Engine, Resolver
from aforesaid.text.windows import Windower

TOKENIZER_FILE = "tokenizer.json"
PUBLISHED_FILE = "system.json"
_BUNDLED = Path(__file__).parent.parent / "models"
_HUB_FILES = ["*.onnx", "*.json", "README.md", weights.FILE, UPDATES_FILE]
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def load(
    model: str | os.PathLike[str] = "fast",
    *,
    threads: int | None = None,
    device: str = "cpu",
    max_characters: int = MAX_CHARACTERS,
) -> Resolver:
    """Opens a bundled model by name, a model folder, or a model on the Hugging Face Hub.

    `threads` defaults to the cores that the process may use. A longer document than `max_characters`
    is refused.
    """
    n_threads = checked_threads(threads, device)
    if not isinstance(max_characters, int) or max_characters < 1:
        raise InputError(f"max_characters must be a whole number from 1, not {max_characters!r}")
    folder = find_model(model)
    if (folder / PUBLISHED_FILE).is_file():
        return Resolver(_published(folder, threads, device), max_characters)
    return Resolver(open_pipeline(folder, n_threads, device), max_characters)


def open_pipeline(folder: Path, threads: int, device: str) -> Pipeline:
    config = ModelConfig.read(folder)
    graphs = OnnxGraphs(folder, weights_file(folder, config), threads, device)
    return Pipeline(config, Windower(read_tokenizer(folder), config.windows), graphs)


def weights_file(folder: Path, config: ModelConfig) -> Path:
    return assembled(folder, config, config.base) if config.base else folder / weights.FILE


def read_tokenizer(folder: Path) -> Tokenizer:
    try:
        return Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    except Exception as error:  # tokenizers raises nothing narrower
        raise ModelError(f"{folder / TOKENIZER_FILE}: cannot be opened: {error}") from None


def _published(folder: Path, threads: int | None, device: str) -> Engine:
    """The published systems run in PyTorch, so they plug in from the training package."""
    try:
        module = import_module("aforesaid.training.published")
    except ImportError as error:
        raise MissingExtraError.of("train", error) from None
    engine: Engine = module.open_system(folder, threads, device)
    return engine


def find_model(model: str | os.PathLike[str]) -> Path:
    if not isinstance(model, str | os.PathLike):
        raise InputError(f"expected the name or the folder of a model, not {type(model).__name__}")
    bundled = {folder.name: folder for folder in _BUNDLED.iterdir() if folder.is_dir()}
    if model in bundled:
        return bundled[str(model)]
    if os.path.isdir(model):  # noqa: PTH112, because Path("") would be the current folder
        return Path(model)
    unknown = f"unknown model {os.fspath(model)!r}: give {', '.join(sorted(bundled))}, a folder or a hub id"
    if not (isinstance(model, str) and _HUB_ID.fullmatch(model)) or Path(model).parent.is_dir():
        raise ModelError(unknown)

    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(model, allow_patterns=_HUB_FILES))
    except Exception as error:  # the hub's client raises the errors of whichever HTTP library it has
        raise ModelError(f"{unknown} (the hub gave {type(error).__name__})") from None
