"""The network's three stages, run with ONNX Runtime."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, Literal, Protocol

from numpy.typing import NDArray

from aforesaid.errors import InputError, ModelError
from aforesaid.resolver import weights

# Some builds of ONNX Runtime report to Microsoft unless this is set before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

Stage = Literal["encoder", "spans", "links"]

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
FLOAT_ENCODER = "encoder-float.onnx"
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


class Graphs(Protocol):
    """Runs a stage on its inputs. Training passes its PyTorch network in this form, to share the decoding."""

    @property
    def threads(self) -> int: ...

    def __call__(self, stage: Stage, inputs: Sequence[NDArray[Any]]) -> Sequence[NDArray[Any]]: ...

    def single_threaded(self) -> "Graphs":
        """The same, for a caller that has `threads` threads of its own."""


class OnnxGraphs:
    """The graphs' files hold no weights, so that the int8 and the float encoder can share them."""

    def __init__(self, folder: Path, weights_file: Path, threads: int, device: str) -> None:
        self.threads = threads if device == "cpu" else 1
        self._folder, self._stamp = folder.absolute(), _stamp(folder)
        self._open_twin = partial(OnnxGraphs, self._folder, weights_file.absolute(), 1, device)
        self._twin: Graphs | None = None
        self._making_twin = Lock()
        stored = weights.read(weights_file)
        files = {stage: f"{stage}.onnx" for stage in INPUTS} | (
            {} if device == "cpu" else {"encoder": FLOAT_ENCODER}
        )
        self._sessions = {
            stage: open_graph(folder / files[stage], stored, threads, device) for stage in INPUTS
        }

    def __call__(self, stage: Stage, inputs: Sequence[NDArray[Any]]) -> Sequence[NDArray[Any]]:
        named = dict(zip(INPUTS[stage], inputs, strict=True))
        try:
            outputs: list[NDArray[Any]] = self._sessions[stage].run(OUTPUTS[stage], named)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise ModelError(f"{self._folder}: the model failed: {' '.join(str(error).split())}") from None
        return outputs

    def single_threaded(self) -> Graphs:
        """If the model's files have changed or gone since it was loaded, it makes do without a twin."""
        with self._making_twin:
            if not self._twin and _stamp(self._folder) == self._stamp:
                with suppress(ModelError):
                    self._twin = self._open_twin()
            return self._twin or self


class RememberingGraphs:
    """Runs each input once, for a caller that decodes the same text in several ways."""

    threads = 1

    def __init__(self, graphs: Graphs) -> None:
        self._graphs = graphs
        self._answers: dict[bytes, Sequence[NDArray[Any]]] = {}

    def __call__(self, stage: Stage, inputs: Sequence[NDArray[Any]]) -> Sequence[NDArray[Any]]:
        key = hashlib.sha256(b"".join([stage.encode(), *(array.tobytes() for array in inputs)])).digest()
        if key not in self._answers:
            self._answers[key] = self._graphs(stage, inputs)
        return self._answers[key]

    def single_threaded(self) -> Graphs:
        return self


def checked_threads(threads: int | None, device: str) -> int:
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise InputError(f"threads must be a whole number from 1, not {threads!r}")
    if device not in _PROVIDERS:
        raise InputError(f"unknown device {device!r}; the devices are {', '.join(_PROVIDERS)}")
    return threads or _usable_cores()


def open_graph(path: Path, stored: weights.Weights, threads: int, device: str) -> Any:
    provider = _PROVIDERS[device]
    no_provider = ModelError(f"device {device!r} needs a GPU, and onnxruntime-gpu in place of onnxruntime")
    if provider not in onnxruntime.get_available_providers():
        raise no_provider
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # errors are raised; they need not be printed too
    # A spinning thread would take the core that the next stage, or another process, needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        graph = path.read_bytes()
        used = {name: value for name, value in stored.items() if graph_name(name).encode() in graph}
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(value) for value in used.values()]
        if used:
            options.add_external_initializers(list(map(graph_name, used)), values)
        session = onnxruntime.InferenceSession(graph, options, providers=[provider])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ModelError(f"{path}: cannot be opened: {' '.join(str(error).split())}") from None
    if provider not in session.get_providers():  # it falls back to the CPU in silence
        raise no_provider
    return session


def graph_name(weight: str) -> str:
    """What a graph calls a stored weight. The brackets let it be found in the graph's bytes."""
    return f"<{weight}>"


def _stamp(folder: Path) -> int | None:
    with suppress(OSError):
        return (folder / "encoder.onnx").stat().st_mtime_ns
    return None


def _usable_cores() -> int:
    """The cores that this process may run on, or its container's quota if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
    except (OSError, ValueError):  # no container, or a quota of "max"
        return cores
    return max(1, min(cores, round(quota / period)))
