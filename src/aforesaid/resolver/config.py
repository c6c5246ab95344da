"""A model folder's `config.json`."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from aforesaid.errors import InputError, ModelError
from aforesaid.resolver.layers import SCHEMES
from aforesaid.settings import parse
from aforesaid.text.windows import WindowConfig

FORMAT = 1
FILE = "config.json"


def _probability(default: float) -> Any:
    return field(default=default, metadata={"at_most": 1})


@dataclass(frozen=True)
class Thresholds:
    """The probability that each thing must exceed to be kept. At 1, a scheme leaves the thing out."""

    mention: float = _probability(0.3)
    singleton: float = _probability(0.5)
    """For a mention that nothing links to."""
    link: float = _probability(0.5)
    """For the best entity's share of what it and a new entity have between them."""
    non_referring: float = _probability(1.0)
    bridge: float = _probability(1.0)
    part: float = _probability(1.0)
    deixis: float = _probability(1.0)


@dataclass(frozen=True)
class ModelConfig:
    format: int
    name: str
    windows: WindowConfig
    schemes: dict[str, Thresholds]
    """The first is the default."""

    def write(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "ModelConfig":
        path = folder / FILE
        try:
            config = parse(cls, json.loads(path.read_bytes()), str(path), newest_format=FORMAT)
        except OSError as error:
            raise ModelError(f"{folder} is not a model folder: {FILE}: {error.strerror}") from None
        except InputError as error:
            raise ModelError(str(error)) from None
        except (ValueError, RecursionError) as error:
            raise ModelError(f"{path}: not valid JSON: {error}") from None
        if unknown := sorted(config.schemes.keys() - SCHEMES):
            raise ModelError(f"{path}: unknown scheme {unknown[0]!r}")
        return config
