"""inkling evaluate"""

import argparse
from collections.abc import Iterable

from network.cli.console import Console, expanded
from network.data.sources import labelled_samples
from network.failures import skipped_on_failure
from network.models.library import load_reading_model
from network.reading.evaluation import Evaluation, evaluate
from network.reading.labelling import doubt_about


def run(arguments: argparse.Namespace, console: Console) -> None:
    model = load_reading_model(arguments.model)
    for data in expanded(arguments.data):
        evaluation = None
        with skipped_on_failure(data, console.complain):
            samples = labelled_samples(data, console.complain, console.note)
            if doubt := doubt_about(samples):
                console.note(f"{data}: {doubt}")
            evaluation = evaluate(model, console.progress(samples, "record"), data, console.complain)
        if evaluation is None:
            continue
        if evaluation.warning:
            console.note(f"{data}: {evaluation.warning}")
        if arguments.json:
            console.json({"source": data, **_details(evaluation)})
        else:
            _print(data, evaluation, console)


def _details(evaluation: Evaluation) -> dict[str, object]:
    return {
        "count": evaluation.count,
        "trained_on": evaluation.trained_on,
        "accuracy": evaluation.accuracy,
        "confidently_wrong": evaluation.confidently_wrong,
        "calibration_error": evaluation.calibration_error,
        "per_digit": {evaluation.labels[row]: share for row, share in evaluation.per_class.items()},
        "confusion": evaluation.confusion.tolist(),
    }


def _print(data: str, evaluation: Evaluation, console: Console) -> None:
    console.result(f"{data}: {evaluation.accuracy:.2%} right ({sum(evaluation.right):,} of {evaluation.count:,})")
    first, widths = max(5, *map(len, evaluation.labels)), [max(5, len(name)) for name in evaluation.columns]

    def line(head: str, cells: Iterable[object], tail: str) -> None:
        middle = "".join(f" {cell:>{width}}" for cell, width in zip(cells, widths, strict=True))
        console.result(f"{head:>{first}}{middle}{tail:>9}")

    console.result(" " * first + " read as")
    line("was", evaluation.columns, "right")
    for row, share in evaluation.per_class.items():
        line(evaluation.labels[row], (count or "." for count in evaluation.confusion[row]), f"{share:.1%}")
    console.result()
