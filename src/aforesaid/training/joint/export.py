"""Writing a network as ONNX graphs, with the transformer in int8."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

from aforesaid.resolver.graphs import INPUTS, OUTPUTS, Stage
from aforesaid.text.features import N_WORD_FEATURES, Fact
from aforesaid.training.joint.network import Network
from aforesaid.training.joint.stages import StageModule, TorchGraphs


def export_graphs(network: Network, folder: Path) -> None:
    """Weights keep their PyTorch names, so that training can go on from the exported files."""
    network.cpu()
    with _quiet():
        for stage, inputs in _sample_inputs(network).items():
            names = INPUTS[stage] + OUTPUTS[stage]
            axes = {name: {0: f"n_{name}"} for name in names}
            torch.onnx.export(
                StageModule(network, stage).eval(),
                tuple(map(torch.as_tensor, inputs)),
                folder / f"{stage}.onnx",
                input_names=INPUTS[stage],
                output_names=OUTPUTS[stage],
                dynamic_axes=axes,
                opset_version=17,
                do_constant_folding=False,
                dynamo=False,
            )
            _forget_source_lines(folder / f"{stage}.onnx")
        _quantise(folder / "encoder.onnx")


def _sample_inputs(network: Network) -> dict[Stage, Sequence[NDArray[Any]]]:
    """Inputs to trace. Their values don't matter, and their lengths all differ so that none is mixed up."""
    run = TorchGraphs(network)
    spans = np.array([[0, 2], [0, 0], [1, 1], [3, 4], [5, 5]], dtype=np.int64)
    edges = np.arange(1, 15, dtype=np.int64).reshape(7, 2)
    encoder: list[NDArray[Any]] = [
        np.arange(5, 21, dtype=np.int64),
        edges,
        np.zeros((7, N_WORD_FEATURES), np.float32),
        spans,
    ]
    words = run("encoder", encoder)[0]
    vectors = run("spans", [words, spans])[0]
    links = [vectors, np.ones((5, len(Fact)), np.int64), np.array([1, 3, 4], dtype=np.int64)]
    return {"encoder": encoder, "spans": [words, spans], "links": links}


def _forget_source_lines(path: Path) -> None:
    """The exporter may note the paths of the code that it traced, which don't belong in a shared model."""
    model = onnx.load(path)
    for node in model.graph.node:
        node.ClearField("doc_string")
    onnx.save(model, path)


def _quantise(path: Path) -> None:
    model = onnx.load(path)
    _fold_transposes(model.graph)
    weights = {weight.name for weight in model.graph.initializer if ".transformer." in weight.name}
    quantize_dynamic(
        model,
        path,
        op_types_to_quantize=["MatMul", "Gather"],
        nodes_to_quantize=[node.name for node in model.graph.node if weights.intersection(node.input)],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # seven bits, because full int8 products saturate on x86 without VNNI
    )


def _fold_transposes(graph: onnx.GraphProto) -> None:
    """Stores matrices as their products use them: the quantiser only takes a product's direct weights."""
    weights = {weight.name: weight for weight in graph.initializer}
    renamed = {}
    for node in list(graph.node):
        if node.op_type == "Transpose" and node.input[0] in weights:
            weight = weights[node.input[0]]
            renamed[node.output[0]] = name = f"{weight.name}.T"
            weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).T, name))
            graph.node.remove(node)
    for node in graph.node:
        node.input[:] = [renamed.get(name, name) for name in node.input]


@contextmanager
def _quiet() -> Iterator[None]:
    """The tracer and the quantiser warn of much that doesn't apply. The export is checked by its scores."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        logging.disable(before)
