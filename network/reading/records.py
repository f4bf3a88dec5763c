"""Reads many samples, so that one which fails does not cost the others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, tee
from typing import NamedTuple

from network.data.dataset import Dataset, Sample
from network.errors import FileError
from network.failures import skipped_on_failure
from network.ink.marks import Frame
from network.models.model import Model
from network.reading.reader import Reader
from network.reading.reading import Reading


class Record(NamedTuple):
    number: int  # from 1
    name: str  # tells the user where to find it
    sample: Sample


def records_of(samples: Iterable[Sample], source: str) -> Iterator[Record]:
    """Number the samples. Each is named after its own file if it knows that, and otherwise after `source`."""
    is_alone = isinstance(samples, Sequence | Dataset) and len(samples) == 1
    for number, sample in enumerate(samples, start=1):
        place = source if is_alone else f"{source} #{number}"
        yield Record(number, sample.source or place, sample)


def read_records(
    model: Model, records: Iterable[Record], complain: Callable[[FileError], object]
) -> Iterator[tuple[Record, Reading]]:
    """Read the records in order. One that fails is left out, with a complaint."""
    reader = Reader(model)
    for are_frames, group in groupby(records, lambda record: isinstance(record.sample.ink, Frame)):
        if are_frames:  # these go straight to the network, which is far quicker with many at once
            yield from _read_together(reader, group)
            continue
        for record in group:
            with skipped_on_failure(record.name, complain):
                yield from _read_together(reader, [record])


def _read_together(reader: Reader, records: Iterable[Record]) -> Iterator[tuple[Record, Reading]]:
    records, ahead = tee(records)
    readings = reader.read_samples(record.sample for record in ahead)
    for record, (_, reading) in zip(records, readings, strict=True):
        yield record, reading
