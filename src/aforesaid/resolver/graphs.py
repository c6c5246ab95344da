"""The network's three stages, run with ONNX Runtime."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

import onnxruntime
from numpy.typing import NDArray

from aforesaid.errors import InputError, ModelError

Stage = Literal["encoder", "spans", "links"]
Graphs = Callable[[Stage, Sequence[NDArray[Any]]], Sequence[NDArray[Any]]]
"""Runs a stage on its inputs. Training passes its PyTorch network in this form, to share the decoding."""

INPUTS: dict[Stage, tuple[str, ...]] = {
    "encoder": ("subwords", "edges", "features", "spans"),
    "spans": ("words", "spans"),
    "links": ("vectors", "facts", "anaphors"),
}
OUTPUTS: dict[Stage, tuple[str, ...]] = {
    "encoder": ("words", "logits"),
    "spans": ("vectors", "heads", "types"),
    "links": ("candidates", "scores"),
}
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


class OnnxGraphs:
    def __init__(self, folder: Path, *, threads: int | None = None, device: str = "cpu") -> None:
        if threads is not None and (not isinstance(threads, int) or threads < 1):
            raise InputError(f"threads must be a whole number from 1, not {threads!r}")
        if device not in _PROVIDERS:
            raise InputError(f"unknown device {device!r}; the devices are {', '.join(_PROVIDERS)}")
        if _PROVIDERS[device] not in onnxruntime.get_available_providers():
            raise ModelError(f"device {device!r} needs a GPU, and onnxruntime-gpu in place of onnxruntime")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or _usable_cores()
        options.log_severity_level = 4  # errors are raised; they need not be printed too
        # A spinning thread would take the core that the next stage, or another process, needs.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._sessions = {stage: _open(folder / f"{stage}.onnx", options, device) for stage in INPUTS}

    def __call__(self, stage: Stage, inputs: Sequence[NDArray[Any]]) -> Sequence[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._sessions[stage].run(
            OUTPUTS[stage], dict(zip(INPUTS[stage], inputs, strict=True))
        )
        return outputs


def _open(path: Path, options: Any, device: str) -> Any:
    if not path.is_file():
        raise ModelError(f"{path}: this part of the model is missing")
    try:
        return onnxruntime.InferenceSession(path, options, providers=[_PROVIDERS[device]])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ModelError(f"{path}: cannot be opened: {' '.join(str(error).split())}") from None


def _usable_cores() -> int:
    """The cores that this process may run on, or its container's quota if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
    except (OSError, ValueError):  # no container, or a quota of "max"
        return cores
    return max(1, min(cores, round(quota / period)))
