"""Writes a model as ONNX, for other tools to run."""

import json
from typing import Any

import numpy as np

from network.core.activations import Gelu, LeakyRelu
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
    for layer, activation in enumerate(model.activation_names()):
        terms = {f"weights_{layer}": net.weights[layer]}
        if net.biases:
            terms[f"biases_{layer}"] = net.biases[layer]
        constants += [numpy_helper.from_array(np.asarray(values, np.float32), name) for name, values in terms.items()]
        result = "output" if layer == len(net.weights) - 1 else f"activations_{layer}"
        nodes.append(helper.make_node("Gemm", [previous, *terms], [f"sums_{layer}"]))
        nodes += _activation_nodes(activation, f"sums_{layer}", result)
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


def _activation_nodes(name: str, z: str, a: str) -> list[Any]:
    """Return the nodes that turn the tensor called `z` into the one called `a`."""
    from onnx.helper import make_node

    if name == "leaky_relu":
        return [make_node("LeakyRelu", [z], [a], alpha=LeakyRelu.LEAK)]
    if name != "gelu":
        return [make_node(name.capitalize(), [z], [a])]
    # This opset has no Gelu. (1 + tanh u) / 2 is sigmoid(2u), which takes fewer nodes.
    return [
        make_node("Constant", [], [f"{z}_linear"], value_float=2 * Gelu.LINEAR),
        make_node("Constant", [], [f"{z}_cubic"], value_float=2 * Gelu.CUBIC),
        make_node("Mul", [z, z], [f"{z}_squared"]),
        make_node("Mul", [f"{z}_squared", f"{z}_cubic"], [f"{z}_bend"]),
        make_node("Add", [f"{z}_bend", f"{z}_linear"], [f"{z}_factor"]),
        make_node("Mul", [z, f"{z}_factor"], [f"{z}_2u"]),
        make_node("Sigmoid", [f"{z}_2u"], [f"{z}_phi"]),
        make_node("Mul", [z, f"{z}_phi"], [a]),
    ]
