"""Gathers the frames that a recipe asks for, and holds some back for validation."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from network.data.mnist import mnist
from network.data.records import CLASS_LABELS, NOT_A_DIGIT, FrameTable, Labelled, Record
from network.data.sources import labelled_records
from network.data.styles import generate
from network.errors import FileError
from network.files import Pulse
from network.ink.marks import PIXELS, Mark, to_bytes
from network.recipes import Recipe

VALIDATION_SHARE = 0.1
MAX_VALIDATION = 5_000
HANDWRITING_SHARE = 0.05  # a user's few samples are repeated until they count for this much


class TrainingData(NamedTuple):
    training: Labelled
    validation: Labelled
    held_out: Labelled  # the validation samples and then generated ones, to calibrate on


def labelled_marks(record: Record) -> Iterator[tuple[Mark, int]]:
    """A record's marks with their classes; none if the ink does not split as the label says."""
    marks = record.ink.marks()
    labels = [record.label] * len(marks) if record.label == "none" else list((record.label or "").replace(" ", ""))
    if len(labels) == len(marks):
        yield from ((mark, CLASS_LABELS.index(str(label))) for mark, label in zip(marks, labels, strict=True))


def frames_of(records: Iterable[Record], pulse: Pulse, tell: Callable[[str], object]) -> Labelled:
    if isinstance(records, FrameTable) and records.labels is not None:
        if records.doubt:
            tell(f"The table is unclear: {records.doubt}.")
        return Labelled(records.pixels, records.labels)
    pixels, labels, left_out = bytearray(), bytearray(), 0
    for record in records:
        pulse()
        marks = list(labelled_marks(record))
        left_out += not marks
        for mark, label in marks:
            pixels += to_bytes(mark.frame).tobytes()
            labels.append(label)
    if left_out:
        tell(f"Left out {left_out:,} samples whose ink does not split into as many digits as their label has.")
    return Labelled(np.frombuffer(pixels, np.uint8).reshape(-1, PIXELS), np.frombuffer(labels, np.uint8))


def hold_back(everything: Labelled, most_kept: int | None = None) -> tuple[Labelled, Labelled]:
    """Those held back, and the rest. The shuffle is always the same, so that runs can be compared."""
    order = np.random.default_rng(0).permutation(len(everything.labels))
    held = min(MAX_VALIDATION, max(1, round(VALIDATION_SHARE * len(order))))
    return everything.take(order[:held]), everything.take(order[held:][:most_kept])


def load_training_data(recipe: Recipe, pulse: Pulse, tell: Callable[[str], object]) -> TrainingData:
    if recipe.data == "mnist":
        everything = mnist("train", pulse)
    else:
        everything = frames_of(labelled_records(recipe.data, lambda error: tell(str(error)), pulse), pulse, tell)
    everything = everything.learnable_by(recipe.layers[-1])
    if len(np.unique(everything.labels)) < 2:
        raise FileError(recipe.data, "training needs samples of at least two labels, or there is nothing to tell apart")
    validation, training = hold_back(everything, recipe.samples)
    if recipe.handwriting:
        training = Labelled.join([training, _handwriting(recipe, len(training.labels), pulse, tell)])

    random = np.random.default_rng([recipe.seed, 2])
    held_out = [validation]
    for is_wanted, digits in ((recipe.styles > 0, True), (recipe.layers[-1] > NOT_A_DIGIT, False)):
        for _ in range(is_wanted * len(validation.labels) // 1000):
            pulse()
            held_out.append(generate(100, digits, random))
    return TrainingData(training, validation, Labelled.join(held_out))


def _handwriting(recipe: Recipe, others: int, pulse: Pulse, tell: Callable[[str], object]) -> Labelled:
    from network.teaching.samples import stored_samples

    samples, problems = stored_samples()
    for problem in problems:
        tell(str(problem))
    own = frames_of([sample.record for sample in samples], pulse, tell).learnable_by(recipe.layers[-1])
    count = len(own.labels)
    if not count:
        tell("There is no handwriting of yours to mix in yet.")
        return own
    return own.take(np.tile(np.arange(count), int(np.clip(HANDWRITING_SHARE * others / count, 1, 100))))
