"""inkling export"""

import argparse

from network.cli.console import Console
from network.library import check_destination, load_model, locate
from network.onnx_export import export_onnx


def run(arguments: argparse.Namespace, console: Console) -> None:
    net = load_model(arguments.model).network
    check_destination(arguments.out, locate(arguments.model))
    export_onnx(net, arguments.out)
    console.result(f"Wrote {arguments.out}: input [batch, {net.sizes[0]}], output [batch, {net.sizes[-1]}]")
