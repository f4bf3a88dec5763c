"""Turns labelled ink into frames to learn from. It is split just as it would be read."""

from collections.abc import Iterable, Iterator

import numpy as np

from network.data.dataset import DIGIT_LABELS, MAX_LABELS, NONE, Dataset, Sample, is_a_number
from network.data.folders import Complain, Note
from network.data.quota import shortfall, total_of
from network.failures import skipped_on_failure
from network.ink.marks import Frame, to_bytes
from network.models.library import load_model
from network.models.model import Model
from network.reading.records import read_records, records_of
from network.stopping import stop_if_asked

UNNAMED = "sample"  # before the number of one that does not know its file
ASKED = 300  # samples, to tell what kind of data it is
FAMILIAR = 0.5  # the shipped model reads at least this share of any Western digits
FEWEST, SURE, WELL_READ, FAR_BETTER = 5, 0.9, 0.8, 0.25  # for calling them transposed


def dataset_of(samples: Iterable[Sample], model: Model, complain: Complain, note: Note) -> Dataset:
    if isinstance(samples, Dataset):
        return samples
    if model.is_of_symbols:
        return symbols_of(samples, complain, note)
    left_out = 0

    def marks() -> Iterator[Sample]:
        nonlocal left_out
        for record, reading in read_records(model, records_of(samples, UNNAMED), complain):
            label = str(record.sample.label)
            labels = labels_in(label, model) * (len(reading.guesses) if label == NONE else 1)
            if labels and len(labels) == len(reading.guesses):
                yield from map(Sample, (guess.mark for guess in reading.guesses), labels)
            else:
                left_out += 1

    data = Dataset.of(marks())
    if left_out:
        note(f"Left out {left_out:,} samples whose ink does not split into as many digits as their label has.")
    return data


def symbols_of(samples: Iterable[Sample], complain: Complain, note: Note) -> Dataset:
    """Each sample is one mark, however many strokes it has."""
    if isinstance(samples, Dataset):
        return samples
    framed, blank = [], 0
    for record in records_of(samples, UNNAMED):
        stop_if_asked()
        with skipped_on_failure(record.name, complain):
            if marks := record.sample.ink.as_one_mark():
                framed.append(Sample(Frame(to_bytes(marks[0].frame)), record.sample.label))
            else:
                blank += 1
    if blank:
        note(f"Left out {blank:,} samples in which no ink was found.")
    return Dataset.of(framed)


def labels_in(text: str, model: Model) -> list[str]:
    """A sample's label is one of the model's, or else digits and signs. A model reads only the digits."""
    if text in (NONE, *model.labels):
        return [text]
    return [each for each in text if each.isdigit()] if is_a_number(text) else []


def can_answer(model: Model, sample: Sample) -> bool:
    """Whether its label is something that the model could ever say of it."""
    label, is_one_mark = str(sample.label), model.is_of_symbols or isinstance(sample.ink, Frame)
    return label in (NONE, *model.labels) or (not is_one_mark and is_a_number(label))


def are_western_digits(samples: Dataset | list[Sample]) -> bool:
    """Labels alone cannot tell: Kannada's numerals, and kinds of clothes, are called 0 to 9 too."""
    labels = set(samples.labels_in_use if isinstance(samples, Dataset) else (str(each.label) for each in samples))
    if not all(is_a_number(label) and any(map(str.isdigit, label)) for label in labels - {NONE}):
        return False
    if isinstance(samples, Dataset) and not labels <= set(DIGIT_LABELS):
        return False
    some = [samples[row] for row in np.random.default_rng(0).permutation(len(samples))[:ASKED].tolist()]
    read: dict[bool, list[bool]] = {}  # apart, since the class 10 of some symbols is no ten
    records = records_of((each for each in some if each.label != NONE), UNNAMED)
    for record, reading in read_records(load_model(), records, lambda _: None):  # a failure is told when it is framed
        label = record.sample.label
        read.setdefault(label in DIGIT_LABELS, []).append(reading.text == label)
    return len(labels) > MAX_LABELS or all(np.mean(each) >= FAMILIAR for each in read.values())


def doubt_about(samples: Iterable[Sample]) -> str | None:
    """What the user should be told about a file that has been read."""
    doubts = [_doubt_about_orientation(samples)]
    if isinstance(samples, Dataset | list) and total_of(samples) > len(samples):
        doubts.append(shortfall(len(samples), total_of(samples)))
    return "; ".join(filter(None, doubts)) or None


def _doubt_about_orientation(samples: Iterable[Sample]) -> str | None:
    """Rows of pixels may have been written column by column."""
    if not isinstance(samples, Dataset) or not set(samples.labels_in_use) <= set(DIGIT_LABELS):
        return None
    shipped, some = load_model(), samples.spread(ASKED)
    plain, transposed = (
        float(
            np.mean(shipped.is_right_on(each) if each.labels else shipped.outputs_for(each)[:, :10].max(axis=1) > SURE)
        )
        for each in (some, some.transposed())
    )
    if len(some) < FEWEST or transposed < max(WELL_READ, plain + FAR_BETTER):
        return None
    return "its digits read far better transposed, as EMNIST's do: swap each picture's rows and columns"
