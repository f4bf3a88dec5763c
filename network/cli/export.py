"""inkling export"""

import argparse

from network.cli.console import Console
from network.cli.destination import Kind, check_out, starts_with
from network.library import load_model, locate
from network.onnx_export import SIGNATURE, export_onnx

EXPORT = Kind("an ONNX file from Inkling", starts_with(SIGNATURE))


def run(arguments: argparse.Namespace, console: Console) -> None:
    net = load_model(arguments.model).network
    check_out(arguments.out, EXPORT, locate(arguments.model))
    export_onnx(net, arguments.out)
    console.result(f"Wrote {arguments.out}: input [batch, {net.sizes[0]}], output [batch, {net.sizes[-1]}]")
