"""A model's weights: int8 matrices with a scale for each channel, and the rest as they are."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from aforesaid.errors import ModelError

FILE = "weights.safetensors"
TRANSPOSED = ".T"
"""Ends the name of a linear layer's matrix, which is stored as [inputs, outputs]."""
SCALE = ".scale"
DAMPING = ".damping"
"""Ends the name of the factors for a linear layer's inputs. Its matrix is stored divided by them."""

Weights = dict[str, NDArray[Any]]


def quantised(name: str, matrix: NDArray[Any], damping: NDArray[Any] | None = None) -> Weights:
    """`matrix` is as PyTorch has it, with a row for each output or each token."""
    if damping is not None:
        return quantised(name, matrix / damping) | {name + DAMPING: damping}
    is_linear = name.endswith(TRANSPOSED)
    # Seven bits, because products of full int8 saturate on x86 without VNNI.
    scale = np.maximum(np.abs(matrix).max(axis=1), 1e-12).astype(np.float32) / (63 if is_linear else 127)
    steps = np.rint(matrix / scale[:, None]).astype(np.int8)
    if is_linear:
        return {name: np.ascontiguousarray(steps.T), name + SCALE: scale}
    return {name: steps, name + SCALE: scale[:, None]}


def dequantised(weights: Mapping[str, NDArray[Any]]) -> Weights:
    """The weights in float, with PyTorch's names and shapes."""
    floats = {}
    for name, value in weights.items():
        if not name.endswith((SCALE, DAMPING)):
            value = value * weights[name + SCALE] if name + SCALE in weights else value
            if name.endswith(TRANSPOSED):
                value = value.T * weights.get(name + DAMPING, 1)
            floats[name.removesuffix(TRANSPOSED)] = value
    return floats


def read(path: Path) -> Weights:
    try:
        return load_file(path)
    except (OSError, SafetensorError) as error:
        raise ModelError(f"{path}: cannot be opened: {error}") from None
