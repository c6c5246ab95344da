"""Starting a Ray that keeps to this machine, or joining a cluster, without Ray's chatter."""

import logging
import os
import secrets
import signal
import socket
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from unittest.mock import patch

import ray

from aforesaid.errors import AforesaidWarning, InputError

_LOCAL_ENVIRONMENT = {
    # Given a token, Ray saves none in the user's home folder. It reads one only once in a process.
    "RAY_AUTH_TOKEN": secrets.token_hex(),
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on Linux too, this is the switch that keeps Ray on loopback
}


@contextmanager
def connected(address: str | None, n_cpus: int | None = None) -> Iterator[None]:
    """Runs the block on the cluster at `address`, or on a Ray of its own, unless the process has one."""
    is_quiet = not os.environ.get("AFORESAID_DEBUG")
    with _without_logs() if is_quiet else nullcontext(), ExitStack() as stack:
        if not ray.is_initialized():
            stack.callback(ray.shutdown)
            on_termination = signal.getsignal(signal.SIGTERM)
            with _muted() if is_quiet else nullcontext():
                if address is None or address == "local":
                    stack.enter_context(_confined())
                    _start(n_cpus)
                else:
                    _join(address)
            signal.signal(signal.SIGTERM, on_termination)  # Ray's handler prints a stack and exits with 15
        yield


def _start(n_cpus: int | None) -> None:
    no_tpus = {"TPU": 0}  # or Ray would ask Google's metadata server about any that it finds
    ray.init("local", num_cpus=n_cpus, resources=no_tpus, include_dashboard=False, log_to_driver=False)


@contextmanager
def _confined() -> Iterator[None]:
    """Ray has no public settings for these. Should a name be gone, `patch` raises and nothing starts."""
    with (
        patch.dict(os.environ, _LOCAL_ENVIRONMENT),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # read when Ray was imported
        # Under `uv run`, each worker would install the environment anew.
        patch("ray._private.ray_constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV", False),
        # Even with the dashboard and usage reporting off, this server probes cloud metadata addresses.
        patch("ray._private.node.Node.start_api_server", lambda *_, **__: None),
    ):
        yield


def _join(address: str) -> None:
    host, _, port = address.rpartition(":")
    if address != "auto" and ("://" in address or not host or not port.isdecimal() or int(port) > 65535):
        raise InputError(f"--address takes auto, or the HOST:PORT of a cluster's head, not {address!r}")
    try:
        if address != "auto":  # Ray itself would keep trying for many minutes
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        ray.init(address, log_to_driver=False)
    except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot join a Ray cluster at {address} ({cause})") from None


@contextmanager
def _without_logs() -> Iterator[None]:
    level = logging.root.manager.disable
    with (
        warnings.catch_warnings(),
        patch.dict(os.environ, RAY_BACKEND_LOG_LEVEL="fatal"),
        # The death of a worker is otherwise announced on standard output, though its shard is redone.
        patch("ray._private.worker._worker_logs_enabled", False, create=True),
    ):
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", AforesaidWarning)
        logging.disable(logging.CRITICAL)
        try:
            yield
        finally:
            logging.disable(level)


@contextmanager
def _muted() -> Iterator[None]:
    """Until Ray has started, its C++ core writes straight to standard output and error."""
    streams = {number: os.dup(number) for number in (1, 2)}
    try:
        with Path(os.devnull).open("w") as nowhere:
            for number in streams:
                os.dup2(nowhere.fileno(), number)
        yield
    finally:
        for number, original in streams.items():
            os.dup2(original, number)
            os.close(original)
