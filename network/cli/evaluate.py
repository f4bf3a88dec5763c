"""inkling evaluate"""

import argparse

from network.cli.console import Console, expanded
from network.data.sources import labelled_samples
from network.errors import FileError
from network.models.library import load_reading_model
from network.reading.evaluation import Evaluation, evaluate


def run(arguments: argparse.Namespace, console: Console) -> None:
    model = load_reading_model(arguments.model)
    for data in expanded(arguments.data):
        try:
            samples = labelled_samples(data, console.complain, console.note)
            evaluation = evaluate(model, console.progress(samples, "record"), data)
        except FileError as error:
            console.complain(error)
            continue
        if arguments.json:
            console.json({"source": data, **_details(evaluation)})
        else:
            _print(data, evaluation, console)


def _details(evaluation: Evaluation) -> dict[str, object]:
    return {
        "count": evaluation.count,
        "accuracy": evaluation.accuracy,
        "confidently_wrong": evaluation.confidently_wrong,
        "calibration_error": evaluation.calibration_error,
        "per_digit": {evaluation.labels[row]: share for row, share in evaluation.per_class.items()},
        "confusion": evaluation.confusion.tolist(),
    }


def _print(data: str, evaluation: Evaluation, console: Console) -> None:
    console.result(f"{data}: {evaluation.accuracy:.2%} right ({sum(evaluation.right):,} of {evaluation.count:,})")
    console.result("      read as")
    console.result("  was" + "".join(f" {name:>5}" for name in evaluation.columns) + "    right")
    for row, share in evaluation.per_class.items():
        counts = "".join(f" {count or '.':>5}" for count in evaluation.confusion[row])
        console.result(f"{evaluation.labels[row]:>5}{counts}{share:>9.1%}")
    console.result()
