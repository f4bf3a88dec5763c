"""Shows a drawing to the finder, at the scale that suits its writing, and gives each stroke to a mark."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from network.arrays import Floats, Integers, Mask, Points
from network.finder.convnet import COARSEST
from network.finder.look import NO_OWNER, SURE, Detections, Look
from network.finder.scales import surest_look
from network.finder.survey import Spots, Survey, weighted_median
from network.ink.drawing import Stroke, mark_of_strokes
from network.ink.marks import Box, Mark, box_of
from network.ink.page import DIGIT_HEIGHT, FIRST_SIGHT, PEN_RADIUS, STEP, ends_of, page_of_ink, stamp, walk

CLICK = 1e-100  # a stroke this small has no size to scale by
MARGIN = 14  # pixels
MOST_PIXELS = 2_000_000
TALL_STACK = 2.3  # a band this many strokes tall may be a fraction. The two rings of an 8 are lower.
FLATTEST = 2  # a mark is taken to be at most this many times as wide as its line is tall
SHORTEST_DIGIT = 0.6  # of a digit's height: the least ink for which a stroke is cut
SCRAP = 0.15  # of the longest piece that a cut leaves to a mark. Anything shorter is the tip of its neighbour.


@dataclass(frozen=True, eq=False)
class DrawingSurvey(Survey):
    """This is the survey of a drawing, in which each stroke is one piece."""

    def mark_of(self, spots: Integers) -> Mark:
        pieces = self.spots.pieces[spots]
        numbers, counts = np.unique(pieces, return_counts=True)
        totals = np.searchsorted(self.spots.pieces, numbers + 1) - np.searchsorted(self.spots.pieces, numbers)
        strokes: list[Stroke] = []
        for number, is_whole in zip(numbers.tolist(), counts == totals, strict=True):
            strokes += (
                [self.strokes[number]] if is_whole else self._portions(spots[pieces == number], self.strokes[number])
            )
        return mark_of_strokes(tuple(strokes))

    def _portions(self, spots: Integers, whole: Stroke) -> list[Stroke]:
        runs = [self.spots.points[run] for run in np.split(spots, np.flatnonzero(np.diff(spots) > 1) + 1)]
        longest = max(map(len, runs))
        return [Stroke(np.column_stack([run.real, run.imag]), whole) for run in runs if len(run) > SCRAP * longest]


def without_idle_clicks(strokes: Sequence[Stroke]) -> list[Stroke]:
    """Leave out the clicks that are far from all the writing. Clicks alone are no ink at all."""
    lines = [stroke.box for stroke in strokes if stroke.box.size > CLICK]
    if not lines:
        return []
    box = Box.around(lines)
    room = Box(box.left - box.size, box.top - box.size, box.right + box.size, box.bottom + box.size)
    return [stroke for stroke in strokes if Box.around([room, stroke.box]) == room]


def survey_strokes(strokes: Sequence[Stroke], size: float | None = None) -> DrawingSurvey:
    """Return the survey of some strokes. Given the `size` of their writing, one look will do."""
    points = np.concatenate([stroke.points for stroke in strokes]) @ np.array([1, 1j])
    numbers = np.arange(len(strokes)).repeat([len(stroke.points) for stroke in strokes])
    is_lifted = np.diff(numbers, append=-1) != 0
    look_at = partial(_look_at_strokes, points, is_lifted)
    look = look_at(size) if size else surest_look(look_at, _guesses_at_the_size(strokes))
    spots, sources = walk(_on_the_page(points, look.origin, look.zoom), is_lifted)
    pieces = numbers[sources]
    found = look.detections
    writing = look.writing[spots.imag.astype(int), spots.real.astype(int)]
    owners = _by_whole_strokes(look.owners_of(spots), pieces, writing, found)
    own = Spots(spots / look.zoom + look.origin, owners, writing, pieces, np.ones(len(spots)))
    spot_traits = look.traits_of(*look.cells_at(spots))
    return DrawingSurvey(own, spot_traits, look.on_the_ink(found.boxes), found.chances, found.traits, strokes)


def _guesses_at_the_size(strokes: Sequence[Stroke]) -> list[float]:
    """Return the usual height of a stroke, and that of the bands of ink which blank paper parts."""
    edges = np.array(sorted((stroke.box for stroke in strokes), key=lambda box: box.top))
    widths, heights = (edges[:, 2:] - edges[:, :2]).T
    starts = np.flatnonzero(edges[1:, 1] > np.maximum.accumulate(edges[:-1, 3])) + 1
    bands = [slice(first, last) for first, last in pairwise([0, *starts.tolist(), len(edges)])]
    of_bands = [max(np.ptp(edges[band, 1::2]), widths[band].max() / FLATTEST) for band in bands]
    band = weighted_median(np.array(of_bands), np.array([(widths + heights)[band].sum() for band in bands]))
    first_sight = band * DIGIT_HEIGHT / FIRST_SIGHT
    stroke = weighted_median(heights, np.sqrt(heights))
    return [first_sight, stroke] if 0 < stroke < band / TALL_STACK else [first_sight]


def _look_at_strokes(points: Points, is_lifted: Mask, size: float) -> Look:
    """Draw the strokes so that writing of this size is `DIGIT_HEIGHT` tall."""
    box = box_of(points)
    zoom = DIGIT_HEIGHT / size
    shape = np.array([box.height, box.width]) * zoom + 2 * MARGIN
    zoom *= min(1, np.sqrt(MOST_PIXELS / shape.prod()), MOST_PIXELS / shape.max() / (2 * MARGIN + COARSEST))
    rows, columns = (
        -(-int(side * zoom + 2 * MARGIN + 1e-3) // COARSEST) * COARSEST for side in (box.height, box.width)
    )
    origin = complex(box.left + box.right, box.top + box.bottom) / 2 - complex(columns + 0.123, rows + 0.123) / 2 / zoom
    on_the_page = _on_the_page(points, origin, zoom)
    spots, _ = walk(on_the_page, is_lifted)
    page = page_of_ink(stamp(spots, (rows, columns), PEN_RADIUS), on_the_page[ends_of(is_lifted)])
    return Look(page, origin, zoom)


def _on_the_page(points: Points, origin: complex, zoom: float) -> Points:
    # Rounding away float noise lets a moved or scaled copy give the very same page.
    return ((points - origin) * zoom).round(4)


def _by_whole_strokes(owners: Integers, pieces: Integers, writing: Floats, found: Detections) -> Integers:
    """Give each stroke to the mark that most of it points at. It is cut only if two likely digits depend on it."""
    chances = found.chances
    is_digit = found.traits.kinds[:, :10].sum(axis=1) > 0.5
    totals = np.bincount(owners[owners != NO_OWNER], minlength=len(chances))
    result = np.full(len(owners), NO_OWNER)
    for first, last in pairwise([0, *(np.flatnonzero(np.diff(pieces)) + 1).tolist(), len(pieces)]):
        own = owners[first:last]
        numbers, votes = np.unique(own[own != NO_OWNER], return_counts=True)
        if not len(numbers):
            continue
        depends = (
            (votes > totals[numbers] / 2) & (chances[numbers] > 0.5) & (votes > SHORTEST_DIGIT * DIGIT_HEIGHT / STEP)
        )
        if np.sum(depends & is_digit[numbers]) > 1:
            is_kept = np.isin(own, numbers[depends]) & (writing[first:last] > 0.3)
            result[first:last] = np.where(is_kept, own, NO_OWNER)
        elif depends.any():
            result[first:last] = numbers[np.argmax(votes * depends)]
        elif writing[first:last].mean() > SURE or votes.max() > totals[numbers[votes.argmax()]] / 2:
            result[first:last] = numbers[votes.argmax()]
    return result
