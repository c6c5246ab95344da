"""What the kinds of input file have in common."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from aforesaid.integrations.ray.columns import RESULT, REWRITTEN, BatchResolver


@dataclass
class Outcome:
    """What came of some records: the good ones, encoded, and for each bad one a line of the errors file."""

    results: bytearray = field(default_factory=bytearray)
    n_results: int = 0
    errors: list[dict[str, Any]] = field(default_factory=list)

    def add_line(self, record: str, added: Mapping[str, Any]) -> None:
        """Adds columns to a JSON object as text, so that its own values stay exactly as they were written."""
        line = f'{record.removesuffix("}")}, "{RESULT}": {added[RESULT][0].as_py()}'
        if REWRITTEN in added:
            line += f', "{REWRITTEN}": {json.dumps(added[REWRITTEN][0].as_py())}'
        self.results += f"{line}}}\n".encode()
        self.n_results += 1


@dataclass(frozen=True)
class InputFile(ABC):
    """`path` is absolute, for the workers. `name` is what results and errors call the file."""

    path: Path
    name: str

    @abstractmethod
    def record_sizes(self) -> Iterator[int]:
        """Roughly how many bytes each record holds."""

    @abstractmethod
    def resolve(self, records: range, column: str, resolver: BatchResolver, outcome: Outcome) -> None:
        """Adds what comes of these records to `outcome`."""

    def columns(self) -> set[str]:
        """The names that its first records have, if it has columns."""
        return set()

    def error(self, cause: str, **place: object) -> dict[str, Any]:
        return {"path": self.name, "error": " ".join(cause.split()), **place}

    def stamp(self) -> tuple[int, int]:
        """Changes when the file does."""
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns
