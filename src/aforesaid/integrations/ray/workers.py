"""Resolving shards on Ray Data. Workers only read; all that they make goes back to the command."""

import pickle
import warnings
from collections.abc import Generator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import pyarrow
import ray.data

from aforesaid.errors import AforesaidError, AforesaidWarning, InputError
from aforesaid.formats.pretty import counted
from aforesaid.integrations.ray.columns import BatchResolver
from aforesaid.integrations.ray.corpus import Piece, Shard
from aforesaid.integrations.ray.files import Outcome

_RETRIES = 2  # by default, Ray would forever retry a shard that kills its worker


@dataclass(frozen=True)
class Settings:
    """The arguments of `BatchResolver`."""

    column: str
    rewrite: bool
    model: str
    scheme: str | None
    threads: int
    device: str
    max_characters: int


def resolve_shards(
    shards: Mapping[int, Shard], settings: Settings, n_workers: int | None
) -> Generator[tuple[int, Outcome], None, None]:
    """Each shard's number and outcome, as they get done."""
    items = [{"shard": pickle.dumps(item)} for item in shards.items()]
    dataset = ray.data.from_items(items, override_num_blocks=len(items))
    dataset.context.enable_progress_bars = False
    dataset.context.execution_no_progress_timeout_s = -1  # one record may be a shelf of books
    replies = dataset.map_batches(
        _Worker,
        fn_constructor_args=[settings],
        batch_size=1,
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(size=_pool_size(settings, n_workers, len(items))),
        num_cpus=settings.threads,
        num_gpus=int(settings.device == "cuda"),
        max_task_retries=_RETRIES,
    )
    left = dict(shards)
    try:
        for batch in replies.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0):
            for reply in map(pickle.loads, batch["reply"].to_pylist()):
                if isinstance(reply, AforesaidError):
                    raise reply
                number, outcome, messages = reply
                for message in messages:
                    warnings.warn(message, AforesaidWarning, 2)
                left.pop(number, None)
                yield number, outcome
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        first = next(iter(left.values() or shards.values()))[0]
        raise AforesaidError(
            f"a Ray worker failed ({cause}); run again to do the rest. If it fails again, look for a record "
            f"too large for memory soon after record {first.records.start + 1} of {first.file.name}, "
            "and set it aside with --max-characters"
        ) from error


def _pool_size(settings: Settings, asked: int | None, n_shards: int) -> int:
    resources = ray.cluster_resources()
    room = int(resources.get("CPU", 0)) // settings.threads
    if settings.device == "cuda":
        room = min(room, int(resources.get("GPU", 0)))
    size = min(asked or room, n_shards)
    needs = counted(settings.threads, "CPU") + (" and a GPU" if settings.device == "cuda" else "")
    if not size:
        raise InputError(f"Ray has no room for a worker with {needs}; give --workers to ask anyway")
    if size > room:
        message = f"Ray has room for {room} of {size} workers with {needs}; the rest wait for more nodes"
        warnings.warn(message, AforesaidWarning, 2)
    return size


class _Worker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._resolver: BatchResolver | None = None

    def __call__(self, batch: pyarrow.Table) -> pyarrow.Table:
        replies = [self._reply(*pickle.loads(item)) for item in batch["shard"].to_pylist()]
        return pyarrow.table({"reply": pyarrow.array(map(pickle.dumps, replies), pyarrow.large_binary())})

    def _reply(self, number: int, shard: Shard) -> Any:
        """An error is returned, not raised, because Ray would bury its message in a traceback."""
        outcome = Outcome()
        try:
            self._resolver = self._resolver or BatchResolver(**asdict(self._settings))
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("ignore")
                warnings.simplefilter("default", AforesaidWarning)
                for piece in shard:
                    _check_unchanged(piece)
                    piece.file.resolve(piece.records, self._settings.column, self._resolver, outcome)
                    _check_unchanged(piece)
        except AforesaidError as error:
            return error
        return number, outcome, {str(warning.message) for warning in caught}


def _check_unchanged(piece: Piece) -> None:
    try:
        stamp = piece.file.stamp()
    except OSError as error:
        cause = f"a worker cannot read it ({error.strerror}); every node needs the input at this path"
        raise InputError(f"{piece.file.path}: {cause}") from None
    if stamp != piece.stamp:
        raise InputError(f"{piece.file.path}: this file changed while it was being read")
