"""What the user has said about a page, each thing by its place there, so that it holds for any reader of that page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple, TypeVar

import numpy as np

from network.ink.marks import Box, overlaps
from network.reading.reading import Found, Reading

SAME_CELL = 0.5  # the least intersection over union of two boxes of one cell

T = TypeVar("T")


class Verdict(Enum):
    ONE_MARK = "one mark"
    SEVERAL_MARKS = "several marks"
    NO_MARK = "no mark"
    RAISED = "raised"  # it is part of a power. Only the finder's reader knows this verdict and the next.
    LEVEL = "level"  # it is not


@dataclass(frozen=True)
class Correction:
    """It is about the ink in `boxes`: those of a drawing's strokes, or of a picture's marks. None mean the whole page.

    `spared` has the boxes of other marks that reach into that place, such as a digit within a ring.
    """

    boxes: tuple[Box, ...]
    verdict: Verdict
    text: str | None = None
    spared: tuple[Box, ...] = ()


class TypedCell(NamedTuple):
    box: Box
    text: str


def relabel(found: Found, text: str, among: Iterable[Found] = ()) -> Correction:
    """Says what a mark is. Here and below, `among` are all the marks of its page."""
    return _about([found], among, Verdict.ONE_MARK, text)


def join(*found: Found, among: Iterable[Found] = ()) -> Correction:
    return _about(found, among, Verdict.ONE_MARK)


def split(found: Found, among: Iterable[Found] = ()) -> Correction:
    return _about([found], among, Verdict.SEVERAL_MARKS)


def leave_out(found: Found, among: Iterable[Found] = ()) -> Correction:
    return _about([found], among, Verdict.NO_MARK)


def is_the_whole_page(found: Found) -> bool:
    """Whether the page was taken as this one mark without a search, as a frame or a symbol is."""
    return not found.keys


def _about(meant: Sequence[Found], among: Iterable[Found], verdict: Verdict, text: str | None = None) -> Correction:
    if is_the_whole_page(meant[0]):
        return Correction((), verdict, text)
    boxes = [box for found in meant for box in _boxes_of(found)]
    place = Box.around(boxes)
    spared = [box for other in among if other not in meant for box in _boxes_of(other) if overlap(box, place)]
    return Correction(tuple(boxes), verdict, text, tuple(spared))


def _boxes_of(found: Found) -> list[Box]:
    return [stroke.box for stroke in found.mark.strokes] or [found.mark.box]


def overlap(one: Box, other: Box) -> bool:
    return one.left <= other.right and other.left <= one.right and one.top <= other.bottom and other.top <= one.bottom


def typed_by_cell(reading: Reading, typed: Sequence[TypedCell]) -> dict[Box, str]:
    """Gives each text to the cell of this reading that lies where it was typed. A later text wins."""
    cells = [cell.box for table in reading.cells for row in table for cell in row]
    if not cells:
        return {}
    edges = np.array(cells)
    texts = {}
    for box, text in typed:
        fits = overlaps(edges, np.array(box))
        if fits.max() > SAME_CELL:
            texts[cells[fits.argmax()]] = text
    return texts


@dataclass(frozen=True)
class Corrections:
    """All that was said about one page, the oldest first."""

    marks: tuple[Correction, ...] = ()
    cells: tuple[TypedCell, ...] = ()
    part: Box | None = None  # the only part of a picture to be read
    turns: int | None = None  # the quarters by which the user has turned it clockwise. None leaves that to the reader.

    def __bool__(self) -> bool:
        return self != Corrections()

    def followed_by(self, later: "Corrections") -> "Corrections":
        """Adds the marks and cells of `later`. What is said again, or typed over, is kept only once."""
        retyped = {cell.box for cell in later.cells}
        marks = [mark for mark in self.marks if mark not in later.marks]
        cells = [cell for cell in self.cells if cell.box not in retyped]
        return replace(self, marks=(*marks, *later.marks), cells=(*cells, *later.cells))

    def merged(self, before: "Corrections", theirs: "Corrections") -> "Corrections":
        """A three-way merge: these were made from `before`, and meanwhile someone else has made `theirs`."""
        return Corrections(
            _merged(self.marks, before.marks, theirs.marks),
            _merged(self.cells, before.cells, theirs.cells),
            theirs.part if self.part == before.part else self.part,
            theirs.turns if self.turns == before.turns else self.turns,
        )

    def turned(self, quarters: int, page: Box) -> "Corrections":
        """With each box where it lies once the page, whose box is given, has been turned clockwise."""

        def moved(box: Box) -> Box:
            width, height = page.width, page.height
            for _ in range(quarters % 4):
                box = Box(height - box.bottom, box.left, height - box.top, box.right)
                width, height = height, width
            return box

        marks = (
            replace(mark, boxes=tuple(map(moved, mark.boxes)), spared=tuple(map(moved, mark.spared)))
            for mark in self.marks
        )
        cells = (TypedCell(moved(box), text) for box, text in self.cells)
        return Corrections(tuple(marks), tuple(cells), moved(self.part) if self.part else None, self.turns)


def _merged(ours: Sequence[T], before: Sequence[T], theirs: Sequence[T]) -> tuple[T, ...]:
    old = set(before)
    known = old.union(ours)
    kept = [each for each in ours if each in old]
    added_by_them = [each for each in theirs if each not in known]
    added_by_us = [each for each in ours if each not in old]
    return (*kept, *added_by_them, *added_by_us)
