"""inkling evaluate"""

import argparse

from network.cli.console import Console, expanded
from network.data.records import CLASS_LABELS, FrameTable
from network.data.sources import labelled_records
from network.errors import FileError
from network.evaluation import COLUMNS, Evaluation, evaluate
from network.library import load_digit_model


def run(arguments: argparse.Namespace, console: Console) -> None:
    model = load_digit_model(arguments.model)
    for data in expanded(arguments.data):
        try:
            records = labelled_records(data, console.complain)
            if isinstance(records, FrameTable) and records.doubt:
                console.note(f"{data}: {records.doubt}")
            evaluation = evaluate(model, console.progress(records, "record"))
            if not evaluation.count:
                raise FileError(data, "nothing in it could be read")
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
        "per_digit": {CLASS_LABELS[row]: share for row, share in evaluation.per_class.items()},
        "confusion": evaluation.confusion.tolist(),
    }


def _print(data: str, evaluation: Evaluation, console: Console) -> None:
    console.result(f"{data}: {evaluation.accuracy:.2%} right ({sum(evaluation.right):,} of {evaluation.count:,})")
    console.result("      read as")
    console.result("  was" + "".join(f"{name:>6}" for name in COLUMNS) + "    right")
    for row, share in evaluation.per_class.items():
        counts = "".join(f" {count or '.':>5}" for count in evaluation.confusion[row])
        console.result(f"{CLASS_LABELS[row]:>5}{counts}{share:>9.1%}")
    console.result()
