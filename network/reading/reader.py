"""The one way from ink to a reading: pieces, lines, marks, frames, and the model's guess at each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from network.data.dataset import Sample
from network.ink.marks import Ink, Mark
from network.models.model import Model
from network.reading.cutting import cut
from network.reading.joining import candidates, joined
from network.reading.reading import Guess, Reading
from network.reading.splitting import split
from network.stopping import stop_if_asked


def find_marks(ink: Ink) -> list[Mark]:
    """By shape and place alone. The model may yet join or cut them."""
    if (marks := ink.ready_marks()) is not None:
        return marks
    return [ink.mark_of(pieces, number) for number, line in enumerate(split(ink.pieces())) for pieces in line]


class Reader:
    """Reads with one model. It remembers the last ink's marks, since a moving pen changes only one of them."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._known: dict[Mark, Guess] = {}

    def guess(self, marks: Sequence[Mark]) -> list[Guess]:
        if not marks:
            return []
        outputs = self.model.network.predict([mark.frame for mark in marks])
        return [Guess(mark, self.model, own) for mark, own in zip(marks, outputs, strict=True)]

    def read(self, ink: Ink) -> Reading:
        return self._read_many([ink])[0]

    def read_samples(self, samples: Iterable[Sample]) -> Iterator[tuple[Sample, Reading]]:
        """The network takes many marks at a time much more quickly than one by one."""
        samples = iter(samples)
        for first in samples:
            stop_if_asked()
            batch = [first, *islice(samples, 127 if first.ink.rgb is None else 0)]  # pictures are large
            yield from zip(batch, self._read_many([sample.ink for sample in batch]), strict=True)

    def _read_many(self, inks: Sequence[Ink]) -> list[Reading]:
        found = [find_marks(ink) for ink in inks]
        pairs = [candidates(marks) for marks in found]
        needed = [mark for mark in chain(*found, *pairs) if mark]
        self._known |= {each.mark: each for each in self.guess([mark for mark in needed if mark not in self._known])}
        self._known = {mark: self._known[mark] for mark in needed}
        return [
            Reading(tuple(cut(ink, joined(marks, own, self._known), self.guess)))
            for ink, marks, own in zip(inks, found, pairs, strict=True)
        ]
