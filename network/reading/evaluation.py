"""How well a model reads labelled data, and what it mistakes for what."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from network.core.calibration import calibration_error
from network.data.dataset import NONE, SIGNS, Sample, in_order
from network.data.sources import Complain
from network.errors import FileError
from network.ink.marks import Mark
from network.models.model import Model
from network.reading.labelling import can_answer, labels_in
from network.reading.reader import Reader
from network.reading.reading import Reading, symbol

CONFIDENT = 0.9
NAMED = 5  # labels
KEPT_EXAMPLES = 200  # in each cell


def is_right(text: str, label: str) -> bool:
    """Signs alone are a refusal too, as when x is read as ×."""
    if label == NONE:
        return "?" in text or (text != "" and not set(text) - {*SIGNS, " "})
    return text == label


class Evaluation:
    """`confusion[truth, answer]` counts marks. Everything else counts whole samples."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.labels = list(dict.fromkeys([*model.labels, NONE]))  # of the rows
        self.columns = [*map(symbol, self.labels), "other"]  # that is no ink, or the wrong number of marks
        self.confusion = np.zeros((len(self.labels), len(self.columns)), np.int64)
        self.examples: dict[tuple[int, int], list[Mark]] = {}
        self.right: list[bool] = []
        self.confidences: list[float] = []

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

    @property
    def columns_in_use(self) -> int:
        """Those of the model's own labels, and any later one that is not empty."""
        return max(len(self.model.labels), int(np.flatnonzero(self.confusion.any(axis=0)).max(initial=0)) + 1)

    def shade_of(self, row: int, column: int) -> float:
        """For a cell of the matrix, up to a half. A few mistakes show as much as many right answers."""
        share = float(np.log1p(self.confusion[row, column]) / np.log1p(self.confusion[row].sum()))
        return 0.3 * share if row == column else min(0.9 * share, 0.5)

    def add(self, label: str, reading: Reading) -> None:
        self.right.append(reading.text == symbol(label) if self.model.is_of_symbols else is_right(reading.text, label))
        self.confidences.append(reading.confidence or 0.0)
        guesses, truths = reading.guesses, labels_in(label, self.model)
        if label == NONE and "?" in reading.text:
            guesses = [guess for guess in guesses if guess.text == "?"][:1]
        if len(guesses) == len(truths):
            for truth, guess in zip(truths, guesses, strict=True):
                self._count(truth, self.columns.index(guess.text), [guess.mark])
        else:
            for truth in truths:
                self._count(truth, len(self.labels), [guess.mark for guess in guesses])

    def _count(self, truth: str, column: int, marks: list[Mark]) -> None:
        if truth in self.labels:
            cell = self.labels.index(truth), column
            self.confusion[cell] += 1
            kept = self.examples.setdefault(cell, [])
            kept += marks[: KEPT_EXAMPLES - len(kept)]


def evaluate(model: Model, samples: Iterable[Sample], source: str, complain: Complain) -> Evaluation:
    """Samples with a label that the model could never give are left out, with a complaint."""
    evaluation, unknown = Evaluation(model), Counter[str]()
    if model.is_of_symbols and source == "mnist":
        raise FileError(source, f"{model.card.name} is not a model of Western digits, so MNIST says nothing about it")

    def answerable() -> Iterator[Sample]:
        for sample in samples:
            if can_answer(model, sample):
                yield sample
            else:
                unknown[str(sample.label)] += 1

    for sample, reading in Reader(model).read_samples(answerable()):
        evaluation.add(str(sample.label), reading)
    if unknown:
        names = ", ".join(map(repr, in_order(unknown)[:NAMED])) + ", …" * (len(unknown) > NAMED)
        problem = f"{model.card.name} has no output for the label of {unknown.total():,} of its samples: {names}"
        if not evaluation.count:
            raise FileError(source, problem)
        complain(FileError(source, f"{problem}. They are left out"))
    if not evaluation.count:
        raise FileError(source, "nothing in it could be read")
    return evaluation
