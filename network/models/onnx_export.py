"""Writes a model as ONNX, for other tools to run."""

import json

import numpy as np

from network.errors import InklingError
from network.files import AnyPath, written_whole
from network.models.model import Model

OPSET, IR_VERSION = 13, 7  # old enough for any runtime in use
SIGNATURE = bytes([8, IR_VERSION, 18, 7]) + b"Inkling"  # protobuf puts the IR version and the producer first


def export_onnx(model: Model, path: AnyPath) -> None:
    try:
        from onnx import TensorProto, helper, numpy_helper
    except ImportError:
        raise InklingError("ONNX export needs the 'onnx' extra: install inkling-digits[onnx]") from None

    net = model.network
    nodes, constants, previous = [], [], "input"
    for layer, activation in enumerate(net.activations):
        terms = {f"weights_{layer}": net.weights[layer]}
        if net.biases:
            terms[f"biases_{layer}"] = net.biases[layer]
        constants += [numpy_helper.from_array(np.asarray(values, np.float32), name) for name, values in terms.items()]
        result = "output" if layer == len(net.weights) - 1 else f"activations_{layer}"
        nodes.append(helper.make_node("Gemm", [previous, *terms], [f"sums_{layer}"]))
        nodes.append(helper.make_node(type(activation).__name__, [f"sums_{layer}"], [result]))
        previous = result

    inputs = helper.make_tensor_value_info("input", TensorProto.FLOAT, ["batch", net.sizes[0]])
    outputs = helper.make_tensor_value_info("output", TensorProto.FLOAT, ["batch", net.sizes[-1]])
    graph = helper.make_model(
        helper.make_graph(nodes, "inkling", [inputs], [outputs], constants),
        producer_name="Inkling",
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    )
    helper.set_model_props(graph, {"labels": json.dumps(model.labels)})
    with written_whole(path) as file:
        file.write(graph.SerializeToString())
