"""A model folder's `config.json`."""

import hashlib
import json
import math
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path

from aforesaid.errors import InputError, ModelError
from aforesaid.resolver.layers import SCHEMES
from aforesaid.settings import parse, share
from aforesaid.text.windows import WindowConfig

FORMAT = 1
FILE = "config.json"


@dataclass(frozen=True)
class Thresholds:
    """The probability that each thing must exceed to be kept. At 1, a scheme leaves the thing out."""

    mention: float = share(0.3)
    singleton: float = share(0.5)
    """For a mention that nothing links to."""
    link: float = share(0.5)
    """For the best entity's share of what it and a new entity have between them."""
    non_referring: float = share(1.0)
    bridge: float = share(1.0)
    part: float = share(1.0)
    deixis: float = share(1.0)


@dataclass(frozen=True)
class Scaling:
    """Makes a probability honest: a line through its log-odds (Platt 1999)."""

    slope: float = 1.0
    shift: float = field(default=0.0, metadata={"at_least": -100, "at_most": 100})

    def __call__(self, probability: float) -> float:
        bounded = min(max(probability, 1e-6), 1 - 1e-6)
        return (1 + math.tanh((self.slope * math.log(bounded / (1 - bounded)) + self.shift) / 2)) / 2


@dataclass(frozen=True)
class Calibration:
    """For what results give as `score` and `link_score`. Thresholds apply before it."""

    mention: Scaling = Scaling()
    link: Scaling = Scaling()


@dataclass(frozen=True)
class Base:
    """The public encoder that a model's updates apply to."""

    repository: str
    revision: str
    sha256: str


@dataclass(frozen=True)
class ModelConfig:
    format: int
    name: str
    windows: WindowConfig
    schemes: dict[str, Thresholds]
    """The first is the default."""
    calibration: Calibration = Calibration()
    files: dict[str, str] = field(default_factory=dict)
    """The `checksum` of each of the model's other files."""
    base: Base | None = None

    @property
    def fingerprint(self) -> str:
        """Differs between models whose networks differ."""
        return hashlib.sha256(json.dumps(self.files, sort_keys=True).encode()).hexdigest()[:16]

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
        if not (config.schemes and config.files):
            raise ModelError(f"{path}: {'files' if config.schemes else 'schemes'} is empty")
        for name, expected in config.files.items():
            if not (folder / name).is_file():
                raise ModelError(f"{folder / name}: this part of the model is missing")
            if checksum(folder / name) != expected:
                raise ModelError(f"{folder / name}: truncated or altered, so it fails its checksum in {FILE}")
        return config


def checksum(path: Path) -> str:
    """A CRC, which is quick enough to take at every start."""
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return f"{crc:08x}"
