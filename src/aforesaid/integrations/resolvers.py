"""Resolvers for pipeline components, which hold only settings so that they can be copied and pickled."""

import os
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

import aforesaid

if TYPE_CHECKING:
    from aforesaid.resolver import Resolver

_loading = Lock()


def shared_resolver(model: str, threads: int | None, device: str) -> "Resolver":
    """The one resolver with these settings in this process."""
    with _loading:
        return _load(model, threads, device, os.getpid())


@cache
def _load(model: str, threads: int | None, device: str, process: int) -> "Resolver":
    """`process` is in the key because a forked child does not inherit the threads of ONNX Runtime."""
    return aforesaid.load(model, threads=threads, device=device)
