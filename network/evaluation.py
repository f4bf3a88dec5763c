"""How well a model reads labelled data, and what it mistakes for what."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from network.calibration import calibration_error
from network.data.records import CLASS_LABELS, NOT_A_DIGIT, Record
from network.files import Pulse, no_pulse
from network.ink.marks import Mark
from network.model import Model
from network.recognizer import SYMBOLS, Reading, read_records

COLUMNS = [*SYMBOLS, "other"]
OTHER = len(SYMBOLS)  # no ink was found, or the wrong number of marks
CONFIDENT = 0.9
KEPT_EXAMPLES = 200  # in each cell


def is_right(text: str, label: str) -> bool:
    return "?" in text if label == "none" else text == label


@dataclass
class Evaluation:
    """`confusion[truth, answer]` counts digits. Everything else counts whole records."""

    right: list[bool] = field(default_factory=list)
    confidences: list[float] = field(default_factory=list)
    confusion: np.typing.NDArray[np.int64] = field(
        default_factory=lambda: np.zeros((len(CLASS_LABELS), len(COLUMNS)), np.int64)
    )
    examples: dict[tuple[int, int], list[Mark]] = field(default_factory=dict)

    @property
    def count(self) -> int:
        return len(self.right)

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.right))

    @property
    def confidently_wrong(self) -> float:
        return float(np.mean(~np.array(self.right) & (np.array(self.confidences) > CONFIDENT)))

    @property
    def calibration_error(self) -> float:
        return calibration_error(np.array(self.confidences), np.array(self.right))

    @property
    def per_class(self) -> dict[int, float]:
        """The accuracy for each class that occurs."""
        totals = self.confusion.sum(axis=1)
        return {int(row): float(self.confusion[row, row] / totals[row]) for row in np.flatnonzero(totals)}

    def add(self, label: str, reading: Reading) -> None:
        self.right.append(is_right(reading.text, label))
        self.confidences.append(reading.confidence or 0.0)
        digits = reading.digits
        truths = [NOT_A_DIGIT] if label == "none" else [int(digit) for digit in label.replace(" ", "")]
        if label == "none" and "?" in reading.text:
            digits = tuple(digit for digit in digits if digit.answer == NOT_A_DIGIT)[:1]
        if len(digits) == len(truths):
            for truth, digit in zip(truths, digits, strict=True):
                self._count(truth, digit.answer, [digit.mark])
        else:
            for truth in truths:
                self._count(truth, OTHER, [digit.mark for digit in digits])

    def _count(self, truth: int, answer: int, marks: list[Mark]) -> None:
        self.confusion[truth, answer] += 1
        kept = self.examples.setdefault((truth, answer), [])
        kept += marks[: KEPT_EXAMPLES - len(kept)]


def evaluate(model: Model, records: Iterable[Record], pulse: Pulse = no_pulse) -> Evaluation:
    evaluation = Evaluation()
    for label, reading in read_records(model, records):
        pulse()
        evaluation.add(str(label), reading)
    return evaluation
