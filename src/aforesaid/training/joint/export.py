"""Writing a network as ONNX graphs that hold no weights, and naming the weights that they need."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper
from torch import nn

from aforesaid.resolver import weights
from aforesaid.resolver.graphs import FLOAT_ENCODER, INPUTS, OUTPUTS, Stage, graph_name
from aforesaid.resolver.weights import DAMPING, SCALE, TRANSPOSED, Weights
from aforesaid.text.features import N_WORD_FEATURES, Fact
from aforesaid.text.windows import Windower
from aforesaid.training.joint.damping import input_damping
from aforesaid.training.joint.network import FOR_TRAINING, Network
from aforesaid.training.joint.stages import StageModule, TorchGraphs

_PREFIX = "network."  # as `StageModule` holds it


def matrices(network: Network) -> dict[str, str]:
    """The transformer's matrices, which are stored in int8: each one's name in PyTorch and in storage."""
    return {
        f"{name}.weight": f"{name}.weight{TRANSPOSED if isinstance(module, nn.Linear) else ''}"
        for name, module in network.named_modules()
        if ".transformer." in name and isinstance(module, nn.Linear | nn.Embedding)
    }


def stored_weights(network: Network, windower: Windower) -> Weights:
    names, dampings = matrices(network), input_damping(network.words.backbone, windower)
    stored: Weights = {}
    for name, parameter in network.named_parameters():
        value = parameter.detach().cpu().numpy()
        if name in names:
            layer = network.get_submodule(name.removesuffix(".weight"))
            stored |= weights.quantised(names[name], value, dampings.get(layer))
        elif not name.startswith(FOR_TRAINING):
            stored[name] = value
    return stored


def export_graphs(network: Network, stored: Weights, folder: Path) -> None:
    for stage, inputs in _sample_inputs(network.cpu()).items():
        traced = _trace(StageModule(network, stage).eval(), stage, inputs)
        onnx.save(_using(stored, traced, in_int8=True), folder / f"{stage}.onnx")
        if stage == "encoder":
            onnx.save(_using(stored, traced, in_int8=False), folder / FLOAT_ENCODER)


def _trace(module: nn.Module, stage: Stage, inputs: Sequence[NDArray[Any]]) -> bytes:
    file: Any = BytesIO()
    with _quiet():
        torch.onnx.export(
            module,
            tuple(map(torch.as_tensor, inputs)),
            file,
            input_names=INPUTS[stage],
            output_names=OUTPUTS[stage],
            dynamic_axes={name: {0: f"n_{name}"} for name in INPUTS[stage] + OUTPUTS[stage]},
            opset_version=17,
            do_constant_folding=False,
            dynamo=False,
        )
    return bytes(file.getvalue())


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


def _using(stored: Weights, traced: bytes, *, in_int8: bool) -> onnx.ModelProto:
    """The traced graph, made to compute with the stored weights."""
    model = onnx.load_from_string(traced)
    graph = model.graph
    own = {
        weight.name.removeprefix(_PREFIX) for weight in graph.initializer if weight.name.startswith(_PREFIX)
    }
    constants = [weight for weight in graph.initializer if not weight.name.startswith(_PREFIX)]
    nodes = list(_damped(list(_on_stored(graph.node, stored, own)), stored))
    nodes = list(_int8_products(nodes, stored) if in_int8 else nodes)
    nodes = _needed(nodes, {output.name for output in graph.output})
    for node in nodes:
        node.ClearField("doc_string")  # it may hold the paths of the code that was traced
    used = {name for node in nodes for name in node.input}
    placeholders = [_placeholder(name, value) for name, value in stored.items() if graph_name(name) in used]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, constants + placeholders))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return model


def _on_stored(nodes: Sequence[onnx.NodeProto], stored: Weights, own: set[str]) -> Iterator[onnx.NodeProto]:
    """The nodes, after others that make each of the network's weights from what is stored."""
    for name in sorted(own):
        key = name + TRANSPOSED if name + TRANSPOSED in stored else name
        if key + SCALE in stored:
            yield from _scaled(graph_name(key), graph_name(key + SCALE), key)
            yield helper.make_node("Transpose" if key != name else "Identity", [key], [_PREFIX + name])
        else:
            yield helper.make_node("Identity", [graph_name(name)], [_PREFIX + name])
    for node in nodes:
        name = node.input[0].removeprefix(_PREFIX) if node.input else ""
        if node.op_type == "Gather" and name + SCALE in stored:  # only the rows that are looked up get scaled
            steps, scales = f"{node.output[0]}.steps", f"{node.output[0]}.scales"
            yield helper.make_node("Gather", [graph_name(name), node.input[1]], [steps])
            yield helper.make_node("Gather", [graph_name(name + SCALE), node.input[1]], [scales])
            yield from _scaled(steps, scales, node.output[0])
        elif node.op_type == "Transpose" and name + TRANSPOSED in stored:
            yield helper.make_node("Identity", [name + TRANSPOSED], node.output)
        else:
            yield node


def _scaled(steps: str, scales: str, output: str) -> Iterator[onnx.NodeProto]:
    yield helper.make_node("Cast", [steps], [f"{output}.float"], to=TensorProto.FLOAT)
    yield helper.make_node("Mul", [f"{output}.float", scales], [output])


def _damped(nodes: list[onnx.NodeProto], stored: Weights) -> Iterator[onnx.NodeProto]:
    aliases = _aliases(nodes)
    for node in nodes:
        if node.op_type == "MatMul" and (damping := aliases.get(node.input[1], "") + DAMPING) in stored:
            yield helper.make_node("Mul", [node.input[0], graph_name(damping)], [damping])
            node.input[0] = damping
        yield node


def _aliases(nodes: list[onnx.NodeProto]) -> dict[str, str]:
    return {node.output[0]: node.input[0] for node in nodes if node.op_type == "Identity"}


def _int8_products(nodes: list[onnx.NodeProto], stored: Weights) -> Iterator[onnx.NodeProto]:
    """Fuses each linear layer of the transformer into one product in int8, with its bias."""
    aliases = _aliases(nodes)
    products = {n.output[0]: n for n in nodes if n.op_type == "MatMul" and aliases.get(n.input[1]) in stored}
    for node in nodes:
        product = next((products[name] for name in node.input if name in products), None)
        bias = next((name for name in node.input if name.startswith(_PREFIX)), "")
        if product and bias and node.op_type == "Add":
            yield _int8_product(product.input[0], aliases[product.input[1]], bias, node.output[0])
        elif node.output[0] in products:
            yield _int8_product(node.input[0], aliases[node.input[1]], "", node.output[0])
        else:
            yield node


def _int8_product(values: str, matrix: str, bias: str, output: str) -> onnx.NodeProto:
    inputs = [values, graph_name(matrix), graph_name(matrix + SCALE), "", bias]
    return helper.make_node("DynamicQuantizeMatMul", inputs, [output], domain="com.microsoft")


def _needed(nodes: list[onnx.NodeProto], outputs: set[str]) -> list[onnx.NodeProto]:
    kept = []
    for node in reversed(nodes):
        if outputs.intersection(node.output):
            kept.append(node)
            outputs |= {*node.input} - {""}
    return kept[::-1]


def _placeholder(name: str, value: NDArray[Any]) -> TensorProto:
    tensor = TensorProto(name=graph_name(name), data_type=helper.np_dtype_to_tensor_dtype(value.dtype))
    tensor.dims.extend(value.shape)
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value=weights.FILE)
    return tensor


@contextmanager
def _quiet() -> Iterator[None]:
    """The tracer warns of much that doesn't apply. The export is checked by its scores."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        logging.disable(before)
