"""How well a model reads labelled data, and what it mistakes for what."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from network.core.calibration import calibration_error
from network.data.dataset import NONE, SIGNS, Sample, in_order
from network.data.sources import Complain
from network.errors import FileError
from network.ink.marks import Mark, to_bytes
from network.models.fingerprints import fingerprint, trained_on
from network.models.model import Model
from network.reading.labelling import can_answer, labels_in
from network.reading.reading import Reading, symbol
from network.reading.records import Record, read_records, records_of

CONFIDENT = 0.9
NAMED = 5  # labels
KEPT_EXAMPLES = 200  # in each cell


def is_right(text: str, label: str) -> bool:
    """No ink is a refusal too, and so are signs alone, as when x is read as ×."""
    if label == NONE:
        return "?" in text or set(text) <= {*SIGNS, " "}
    return text == label


class Evaluation:
    """`confusion[truth, answer]` counts marks. Everything else counts whole samples.

    Every sample is in the matrix, and a wrong one is off its diagonal. The last column takes those with no ink, the
    wrong number of marks, or a wrong sign or gap. A label of signs alone goes into the row for what is not a digit.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.labels = list(dict.fromkeys([*model.labels, NONE]))  # of the rows
        names = self.labels if "?" in self.labels else map(symbol, self.labels)
        self.columns = [*names, "other"]
        self.confusion = np.zeros((len(self.labels), len(self.columns)), np.int64)
        self.examples: dict[tuple[int, int], list[Mark]] = {}
        self.right: list[bool] = []
        self.confidences: list[float] = []  # NaN for no ink
        self.trained_on = 0  # samples that the model has learned from
        self._known = trained_on(model)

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
        confidences = np.array(self.confidences)
        has_ink = ~np.isnan(confidences)
        return calibration_error(confidences[has_ink], np.array(self.right)[has_ink]) if has_ink.any() else 0.0

    @property
    def warning(self) -> str | None:
        if not self.trained_on:
            return None
        return (
            f"{self.model.card.name} was trained on {self.trained_on:,} of these {self.count:,} samples, "
            "and may do worse on new ones"
        )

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
        guesses = reading.guesses
        marks = [guess.mark for guess in guesses]
        if self.model.is_of_symbols:
            right = label == (guesses[0].label if guesses else NONE)
        else:
            right = is_right(reading.text, label)
        self.right.append(right)
        self.confidences.append(np.nan if reading.confidence is None else reading.confidence)
        if marks and all(fingerprint(to_bytes(mark.frame)) in self._known for mark in marks):
            self.trained_on += 1

        truths = [truth if truth in self.labels else NONE for truth in labels_in(label, self.model)] or [NONE]
        answers = [guess.label for guess in guesses]
        if right and truths == [NONE]:
            self._count(NONE, self.labels.index(NONE), [guess.mark for guess in guesses if guess.is_unread][:1])
        elif len(answers) == len(truths) and (right or answers != truths):
            for truth, answer, mark in zip(truths, answers, marks, strict=True):
                self._count(truth, self.labels.index(answer), [mark])
        else:
            for truth in truths:
                self._count(truth, len(self.labels), marks)

    def _count(self, truth: str, column: int, marks: list[Mark]) -> None:
        cell = self.labels.index(truth), column
        self.confusion[cell] += 1
        kept = self.examples.setdefault(cell, [])
        kept += marks[: KEPT_EXAMPLES - len(kept)]


def evaluate(model: Model, samples: Iterable[Sample], source: str, complain: Complain) -> Evaluation:
    """Samples with a label that the model could never give, or that fail, are left out, with a complaint."""
    evaluation, unknown = Evaluation(model), Counter[str]()
    if model.is_of_symbols and source == "mnist":
        raise FileError(source, f"{model.card.name} is not a model of Western digits, so MNIST says nothing about it")

    def answerable() -> Iterator[Record]:
        for record in records_of(samples, source):
            if can_answer(model, record.sample):
                yield record
            else:
                unknown[str(record.sample.label)] += 1

    for record, reading in read_records(model, answerable(), complain):
        evaluation.add(str(record.sample.label), reading)
    if unknown:
        names = ", ".join(map(repr, in_order(unknown)[:NAMED])) + ", …" * (len(unknown) > NAMED)
        problem = f"{model.card.name} has no output for the label of {unknown.total():,} of its samples: {names}"
        if not evaluation.count:
            raise FileError(source, problem)
        complain(FileError(source, f"{problem}. They are left out"))
    if not evaluation.count:
        raise FileError(source, "nothing in it could be read")
    return evaluation
