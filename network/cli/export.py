"""inkling export"""

import argparse

from network.cli.console import Console
from network.cli.destination import Kind, check_out, starts_with
from network.models.library import load_model, locate
from network.models.onnx_export import SIGNATURE, export_onnx

EXPORT = Kind("an ONNX file from Inkling", starts_with(SIGNATURE))


def run(arguments: argparse.Namespace, console: Console) -> None:
    model = load_model(arguments.model)
    check_out(arguments.out, EXPORT, locate(arguments.model))
    export_onnx(model, arguments.out)
    console.result(
        f"Wrote {arguments.out}: input [batch, {model.network.sizes[0]}], output [batch, {len(model.labels)}]"
    )
