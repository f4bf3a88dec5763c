"""Turns labelled ink into frames to learn from. It is split just as it would be read."""

from collections.abc import Callable, Iterable, Iterator

from network.data.dataset import NONE, Dataset, Sample
from network.models.model import Model
from network.reading.reader import Reader


def dataset_of(samples: Iterable[Sample], model: Model, note: Callable[[str], object]) -> Dataset:
    if isinstance(samples, Dataset):
        return samples
    left_out = 0

    def marks() -> Iterator[Sample]:
        nonlocal left_out
        for sample, reading in Reader(model).read_samples(samples):
            labels = labels_in(str(sample.label), model) * (len(reading.guesses) if sample.label == NONE else 1)
            if labels and len(labels) == len(reading.guesses):
                yield from map(Sample, (guess.mark for guess in reading.guesses), labels)
            else:
                left_out += 1

    data = Dataset.of(marks())
    if left_out:
        note(f"Left out {left_out:,} samples whose ink does not split into as many digits as their label has.")
    return data


def labels_in(text: str, model: Model) -> list[str]:
    """A sample's label is one of the model's, or else digits and signs. A model reads only the digits."""
    return [text] if text in (NONE, *model.labels) else [each for each in text if each.isdigit()]
