"""Putting together the weights of a model that ships only what training changed in a public encoder."""

import hashlib
import os
from mmap import ACCESS_READ, mmap
from pathlib import Path
from tempfile import TemporaryDirectory

from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from aforesaid.errors import ModelError
from aforesaid.resolver import weights
from aforesaid.resolver.config import Base, ModelConfig, checksum

UPDATES_FILE = "updates.safetensors"
BASE_FILE = "model.safetensors"
UP, DOWN = ".up", ".down"
"""End the names of the two factors of a matrix's update."""


def assembled(folder: Path, config: ModelConfig, base: Base) -> Path:
    """The file of the whole weights in the cache. It is made if it is missing or damaged."""
    cache = _cache_folder()
    for path in cache.glob(f"{config.fingerprint}-*.safetensors"):
        if path.stem.rpartition("-")[2] == checksum(path):
            return path
    whole = _merged(_fetch(config.name, base, cache), folder / UPDATES_FILE)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        # Processes that do this at once each rename a whole file into place.
        with TemporaryDirectory(dir=cache, prefix=".partial-") as temporary:
            draft = Path(temporary, weights.FILE)
            save_file(whole, draft)
            draft.chmod(0o644)  # a cache that is filled when an image is built may be read by another user
            return draft.replace(cache / f"{config.fingerprint}-{checksum(draft)}.safetensors")
    except (OSError, SafetensorError) as error:
        raise ModelError(
            f"{cache}: cannot store {config.name} ({error}); set AFORESAID_CACHE to another folder"
        ) from None


def _cache_folder() -> Path:
    if chosen := os.environ.get("AFORESAID_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "aforesaid")


def _fetch(name: str, base: Base, cache: Path) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        path = Path(hf_hub_download(base.repository, BASE_FILE, revision=base.revision))
    except Exception as error:  # the hub's client raises the errors of whichever HTTP library it has
        raise ModelError(
            f"{name} needs {base.repository} from the Hugging Face Hub on first use, and cannot get it "
            f"({type(error).__name__}). Load the model once with a connection, or copy aforesaid's cache "
            f"folder from a machine that has done so to {cache}"
        ) from None
    if sha256(path) != base.sha256:
        raise ModelError(
            f"{path} is not the {base.repository} that {name} was trained on; delete it and try again"
        )
    return path


def sha256(path: Path) -> str:
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as content:
        return hashlib.sha256(content).hexdigest()


def _merged(base_path: Path, updates_path: Path) -> weights.Weights:
    whole = weights.read(updates_path)
    with safe_open(updates_path, "numpy") as updates, safe_open(base_path, "numpy") as base:
        for name, source in updates.metadata().items():
            matrix = base.get_tensor(source).astype("float32")
            if name + UP in whole:
                matrix += whole.pop(name + UP).astype("float32") @ whole.pop(name + DOWN).astype("float32")
            whole |= weights.quantised(name, matrix, whole.get(name + weights.DAMPING))
    return whole
