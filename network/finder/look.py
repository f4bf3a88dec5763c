"""One look at a page: the marks that the finder sees there, and which of them each spot of ink belongs to."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from network.arrays import Floats, Integers, Points
from network.data.pages.glyphs import BAR, WORD
from network.finder import outputs as out
from network.finder.convnet import look_at
from network.finder.outputs import CELL, KINDS, LENGTH
from network.ink.marks import overlaps
from network.ink.page import DIGIT_HEIGHT

FAINTEST_PEAK = 0.03  # of the heat. A weak peak stays as "perhaps a mark", which is what lowers the confidence.
SAME_MARK = 0.22  # of a mark's box: peaks whose centres are closer than this and `SLACK` are one mark's
SLACK = 1.1  # pixels
REACH = 0.45  # of its line's digits: how far beyond its box a mark may own ink
SAME_BOX = 0.65  # so are peaks whose boxes have this intersection over union
OUTSIDE = 5  # how much worse it is to lie outside a mark's box than to point as far beside its centre
NO_OWNER = -1
LONG = [KINDS.index(BAR), KINDS.index("√")]  # these may be longer than the finder can see

# A root is found by its hook, whatever its width. The centre of a word or a bar is hard to tell.
_SAME_MARK = np.array([({"√": 0, WORD: 0.5, BAR: 0.5}.get(kind, SAME_MARK), SAME_MARK) for kind in KINDS])


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares


class Traits(NamedTuple):
    """What the finder says of some marks or spots, a row for each. Lengths are in the ink's own units."""

    kinds: Floats  # the chance of each of `KINDS`
    sizes: Floats  # the height of the digits in its line
    levels: Floats  # the y of the middle of its line
    raised: Floats  # the chance that it is part of a power
    ruled: Floats  # the chance that a ruled line passes there


class Detections(NamedTuple):
    """The marks that a look has found, the surest first. Lengths are in the page's pixels."""

    boxes: Floats
    centres: Points
    chances: Floats  # that there is a mark at all
    traits: Traits


@dataclass(frozen=True, eq=False)
class Look:
    """The ink at a point lies on the page at `(point - origin) * zoom`."""

    page: Floats
    origin: complex
    zoom: float

    @cached_property
    def is_picture(self) -> bool:
        return bool(self.page[..., 1].max() > 0)

    @cached_property
    def outputs(self) -> Floats:
        return look_at(self.page)

    @cached_property
    def writing(self) -> Floats:
        """For each pixel, the chance that its ink belongs to a mark."""
        rows, columns = self.outputs.shape[:2]
        logits = self.outputs[..., out.WRITING].reshape(rows, columns, CELL, CELL).transpose(0, 2, 1, 3)
        return sigmoid(logits.reshape(rows * CELL, columns * CELL))

    @property
    def centres(self) -> Points:
        """Return where each detection is centred on the ink."""
        return self.detections.centres / self.zoom + self.origin

    def on_the_ink(self, boxes: Floats) -> Floats:
        return boxes / self.zoom + [self.origin.real, self.origin.imag] * 2

    def on_the_page(self, boxes: Floats) -> Floats:
        return (boxes - [self.origin.real, self.origin.imag] * 2) * self.zoom

    def cells_at(self, spots: Points) -> tuple[Floats, Points]:
        """Return the outputs of the cell that each spot of the page is in, and that cell's middle."""
        rows, columns = (spots.imag // CELL).astype(int), (spots.real // CELL).astype(int)
        return self.outputs[rows, columns], (columns + 0.5 + 1j * (rows + 0.5)) * CELL

    def traits_of(self, cells: Floats, middles: Points) -> Traits:
        return Traits(
            kinds=softmax(cells[:, out.KIND]),
            sizes=DIGIT_HEIGHT * np.exp2(cells[:, out.SIZE.start]) / self.zoom,
            levels=(middles.imag + LENGTH * cells[:, out.LEVEL.start]) / self.zoom + self.origin.imag,
            raised=sigmoid(cells[:, out.RAISED.start]),
            ruled=sigmoid(cells[:, out.RULES].max(axis=1)) * self.is_picture,
        )

    @cached_property
    def detections(self) -> Detections:
        """Group the hot cells that point at one centre (non-maximum suppression), and average what each group says."""
        heat = sigmoid(self.outputs[..., out.HEAT.start])
        rows, columns = np.nonzero(heat > FAINTEST_PEAK)
        order = np.argsort(-heat[rows, columns], kind="stable")
        chances = heat[rows, columns][order]
        cells, middles = self.cells_at((columns + 1j * rows)[order] * CELL)
        centres = _pointed_at(cells, middles)
        reaches = np.maximum(cells[:, out.BOX] * LENGTH, 0) * [-1, -1, 1, 1]
        boxes = np.column_stack([middles.real, middles.imag] * 2) + reaches
        spans = boxes[:, 2:] - boxes[:, :2]
        groups = _grouped(centres, _SAME_MARK[cells[:, out.KIND].argmax(axis=1)] * spans + SLACK, boxes)
        peaks, groups = np.unique(groups, return_inverse=True)
        weights = chances**2 / np.bincount(groups, chances**2)[groups]

        def averaged(values: NDArray[Any]) -> NDArray[Any]:
            sums = np.zeros((len(peaks), *values.shape[1:]), values.dtype)
            np.add.at(sums, groups, (values.T * weights).T)
            return sums

        middles = averaged(middles)
        return Detections(averaged(boxes), averaged(centres), chances[peaks], self.traits_of(averaged(cells), middles))

    def owners_of(self, spots: Points) -> Integers:
        """Return the number of the detection that each spot of the page belongs to.

        Each cell points at its mark's centre, and names its kind. A spot goes to the mark that is nearest to there,
        that is of that kind, that has the spot in its box, and that is likely to exist.
        """
        order = np.argsort(spots.real, kind="stable")
        x, y = spots.real[order], spots.imag[order]
        cells, middles = self.cells_at(spots[order])
        targets = _pointed_at(cells, middles)
        kinds = softmax(cells[:, out.KIND])
        is_long = kinds[:, LONG].sum(axis=1) > 0.5  # a digit must not take the part of a root's roof that is above it
        is_long_mark = self.detections.traits.kinds[:, LONG].sum(axis=1) > FAINTEST_PEAK
        owners, least = np.full(len(spots), NO_OWNER), np.full(len(spots), np.inf)
        found = self.detections
        for number, (left, top, right, bottom) in enumerate(found.boxes.tolist()):
            reach = REACH * found.traits.sizes[number] * self.zoom
            first, last = np.searchsorted(x, [left - reach, right + reach])
            near = first + np.flatnonzero((y[first:last] > top - reach) & (y[first:last] < bottom + reach))
            outside = np.hypot(x[near] - x[near].clip(left, right), y[near] - y[near].clip(top, bottom))
            miss = np.abs(targets[near] - found.centres[number]) / max(reach, REACH * (right - left))
            agreement = kinds[near] @ found.traits.kinds[number] + FAINTEST_PEAK
            costs = miss + OUTSIDE * outside / reach - np.log(found.chances[number] * agreement) / 2
            is_best = (costs < least[near]) & (is_long[near] <= is_long_mark[number])
            least[near[is_best]] = costs[is_best]
            owners[order[near[is_best]]] = number
        return owners


def _pointed_at(cells: Floats, middles: Points) -> Points:
    return middles + LENGTH * (cells[:, out.TOWARDS] @ np.array([1, 1j]))


def _grouped(centres: Points, reaches: Floats, boxes: Floats) -> Integers:
    """Return for each hot cell the number of the first one that reaches its centre, or that has much the same box."""
    order = np.argsort(centres.real, kind="stable")
    widest = np.maximum(reaches[:, 0], 2 * CELL)
    firsts, lasts = np.searchsorted(centres.real[order], [centres.real - widest, centres.real + widest])
    groups = np.full(len(centres), -1)
    for number in range(len(centres)):
        if groups[number] < 0:
            near = order[firsts[number] : lasts[number]]
            near = near[groups[near] < 0]
            apart = centres[near] - centres[number]
            is_close = (np.abs(apart.real) < reaches[number, 0]) & (np.abs(apart.imag) < reaches[number, 1])
            groups[near[is_close | (overlaps(boxes[near], boxes[number], SLACK) > SAME_BOX)]] = number
    return groups
