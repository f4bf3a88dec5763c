"""Gathers the frames that a recipe asks for, finds out what they are of, and holds some back for validation."""

from collections import Counter
from collections.abc import Callable, Collection
from textwrap import shorten
from typing import NamedTuple

import numpy as np

from network.data.dataset import (
    DIGIT_LABELS,
    LONGEST_LABEL,
    MAX_LABELS,
    MAX_VALIDATION,
    NONE,
    VALIDATION_SHARE,
    Dataset,
    Sample,
    Samples,
    is_a_number,
)
from network.data.mnist import mnist
from network.data.sets import set_at
from network.data.sources import labelled_samples
from network.data.store import Store
from network.data.synthetic.styles import generate
from network.errors import FileError, SettingError
from network.ink.marks import Frame
from network.models.library import load_model
from network.reading.labelling import are_western_digits, dataset_of, doubt_about, symbols_of
from network.training.recipes import Recipe

HANDWRITING_SHARE = 0.05  # a user's few samples are repeated until they count for this much
RARE = 0.05  # of the usual number of samples for a label
FEWEST_TO_TELL = 20  # held-back samples
TOO_FEW = "There are too few samples to tell how well it reads unseen ones, so it trains on all of them."

Tell = Callable[[str], object]


class Material(NamedTuple):
    data: Dataset
    is_of_symbols: bool
    is_drawn: bool = False  # all of it, as opposed to scanned or photographed
    test: Dataset | None = None  # the samples of a writer who is left out of `data`


class TrainingData(NamedTuple):
    training: Dataset
    validation: Dataset  # perhaps none
    held_out: Dataset  # the validation samples and then generated ones, to calibrate on


def material_in(source: str, tell: Tell, test_writer: str | None = None) -> Material:
    if source == "mnist" and not test_writer:
        return Material(mnist("train"), False)

    def check_symbols(labels: set[str]) -> None:
        """Numbers do not count, since they may yet be split into digits."""
        symbols = [label for label in labels if not is_a_number(label)]
        if len(symbols) > MAX_LABELS:
            raise _past_the_limits(source, symbols)

    def complain(error: FileError) -> None:
        tell(str(error))

    found = labelled_samples(source, complain, tell, "train", check_symbols)
    if doubt := doubt_about(found):
        tell(f"{source}: {doubt}")
    theirs: list[Sample] = []
    if test_writer:
        found, theirs = _apart(list(found), test_writer, source)
    samples = found if isinstance(found, Dataset) else _packed(list(found))
    is_of_symbols = set_at(source) is not None or not are_western_digits(samples)

    def framed(some: Samples) -> Dataset:
        return symbols_of(some, complain, tell) if is_of_symbols else dataset_of(some, load_model(), complain, tell)

    data = framed(samples)
    if len(labels := data.labels_in_use) > MAX_LABELS or any(len(label) > LONGEST_LABEL for label in labels):
        raise _past_the_limits(source, labels)
    counts = Counter(data.truths.tolist())
    if rare := [label for label in labels if counts[label] < RARE * len(data) / len(labels)]:
        tell(f"{source}: the label {rare[0]!r} is on only {counts[rare[0]]} of {len(data):,} samples. Is it a slip?")
    is_drawn = all(sample.ink.strokes for sample in samples)
    return Material(data, is_of_symbols, is_drawn, framed(theirs) if theirs else None)


def _apart(samples: list[Sample], writer: str, source: str) -> tuple[list[Sample], list[Sample]]:
    """Return everyone else's samples, and this writer's."""
    writers = sorted({each.whose for each in samples})
    if len(writers) < 2:
        raise FileError(source, "to test on one writer, it needs samples that name two or more")
    if writer not in writers:
        raise FileError(source, f"it has no samples by {writer!r}, only by {shorten(', '.join(writers), 200)}")
    return [each for each in samples if each.whose != writer], [each for each in samples if each.whose == writer]


def _past_the_limits(source: str, labels: Collection[str]) -> FileError:
    found = f"it has {len(labels):,} labels, the longest of {max(map(len, labels))} characters"
    return FileError(source, f"{found}; the limit is {MAX_LABELS}, of {LONGEST_LABEL} characters each")


def _packed(samples: list[Sample]) -> Dataset | list[Sample]:
    """Rows from a folder of tables take a fraction of the memory as one table."""
    rows = [each.ink.pixels for each in samples if isinstance(each.ink, Frame)]
    if not rows or len(rows) < len(samples):
        return samples
    return Dataset.named(np.stack(rows), [str(each.label) for each in samples])


def gather(
    everything: Dataset, recipe: Recipe, labels: list[str], tell: Tell, test: Dataset | None = None
) -> TrainingData:
    """`labels` are the model's. A `test` writer's samples take the place of those that would be held back."""
    if unknown := [label for label in everything.labels_in_use if label not in (*labels, NONE)]:
        raise FileError(recipe.data, f"the model to start from has no output for its label {unknown[0]!r}")
    everything = everything.for_labels(labels)
    if len(np.unique(everything.classes)) < 2:
        raise FileError(recipe.data, "training needs samples of at least two labels, or there is nothing to tell apart")
    if (recipe.styles or recipe.photos or recipe.handwriting) and labels != DIGIT_LABELS[: max(10, len(labels))]:
        raise SettingError("styles, photos and your handwriting are digits, and these labels are not")
    if test is not None:
        validation, training = test.for_labels(labels), everything.spread(len(everything))
        if left_out := len(test) - len(validation):
            tell(f"Left out {left_out:,} samples by {recipe.test_writer}, whose labels nobody else has.")
    else:
        validation, training = everything.hold_back() if recipe.data == "mnist" else _held_back(everything, tell)
    training = training.take(slice(recipe.samples))
    if recipe.handwriting:
        training += _handwriting(labels, len(training), tell)

    held_out, random = validation, np.random.default_rng([recipe.seed, 2])
    for is_wanted, digits in ((recipe.styles > 0, True), (labels == DIGIT_LABELS and recipe.non_digits > 0, False)):
        held_out += generate(is_wanted * len(validation) // 1000 * 100, digits, random)
    return TrainingData(training, validation, held_out)


def _held_back(everything: Dataset, tell: Tell) -> tuple[Dataset, Dataset]:
    share = min(VALIDATION_SHARE, MAX_VALIDATION / len(everything))
    validation, training = everything.split_each_label(lambda count: int(share * count))
    if len(validation) >= FEWEST_TO_TELL and len(np.unique(validation.classes)) > 1:
        return validation, training
    tell(TOO_FEW)
    return everything.split_each_label(lambda _: 0)


def _handwriting(labels: list[str], others: int, tell: Tell) -> Dataset:
    samples, problems = Store().read()
    for problem in problems:
        tell(str(problem))
    own = Dataset.of(samples).for_labels(labels)
    if not own:
        tell("There is no handwriting of yours to mix in yet.")
        return own
    return own.take(np.tile(np.arange(len(own)), int(np.clip(HANDWRITING_SHARE * others / len(own), 1, 100))))
