"""Shows a drawing to the finder, at the scale that suits its writing, and gives each stroke to a mark."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from network.arrays import Floats, Integers, Mask, Points
from network.finder.convnet import COARSEST
from network.finder.look import FAINTEST_PEAK, NO_OWNER, Detections, Look
from network.finder.survey import Spots, Survey, weighted_median
from network.ink.drawing import Stroke, mark_of_strokes
from network.ink.marks import Box, Mark
from network.ink.page import DIGIT_HEIGHT, FIRST_SIGHT, PEN_RADIUS, STEP, ends_of, page_of_ink, stamp, walk

CLICK = 1e-100  # a stroke this small has no size to scale by
MARGIN = 14  # pixels
NEAR_ENOUGH = 0.2  # a size whose logarithm is this near to one that has been tried needs no look of its own
MOST_LOOKS = 4
SURE_ENOUGH = 0.92  # if the best look is less sure, one a little closer and one a little further off are tried
SECOND_LOOK = 1.15
MOST_PIXELS = 2_000_000
TALL_STACK = 2.3  # a band this many strokes tall may be a fraction. The two rings of an 8 are lower.
FLATTEST = 2  # a mark is taken to be at most this many times as wide as its line is tall
SHORTEST_DIGIT = 0.6  # of a digit's height: the least ink for which a stroke is cut
SCRAP = 0.15  # of the longest piece that a cut leaves to a mark. Anything shorter is the tip of its neighbour.


@dataclass(frozen=True, eq=False)
class DrawingSurvey(Survey):
    """The survey of a drawing. Each stroke is one piece."""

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
    """Return the survey of some strokes. Given the `size` of their writing, one look will do.

    Otherwise the finder is shown each guess at that size, and corrects it. Of those looks, the surest counts.
    """
    if size:
        return _survey_at(strokes, size)
    surveys: dict[float, DrawingSurvey] = {}
    guesses = _guesses_at_the_size(strokes)
    while guesses and len(surveys) < MOST_LOOKS:
        guess = guesses.pop()
        if all(abs(math.log(guess / tried)) > NEAR_ENOUGH for tried in surveys):
            survey = surveys[guess] = _survey_at(strokes, guess)
            guesses.append(weighted_median(survey.spot_traits.sizes, survey.spots.writing))
    size = max(surveys, key=lambda each: _merit(each, surveys[each]))
    if _merit(size, surveys[size]) < math.log(SURE_ENOUGH):
        surveys |= {other: _survey_at(strokes, other) for other in (size / SECOND_LOOK, size * SECOND_LOOK)}
    return max(surveys.items(), key=lambda each: _merit(*each))[1]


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
    return [stroke, first_sight] if 0 < stroke < band / TALL_STACK else [first_sight]


def _merit(size: float, survey: Survey) -> float:
    """Return how sure a look is of the marks that own its ink, less a fine for not being at their size."""
    sureness = np.append(survey.chances * survey.traits.kinds.max(axis=1, initial=0), FAINTEST_PEAK)
    misfit = math.log(weighted_median(survey.spot_traits.sizes, survey.spots.writing) / size)
    return float(np.average(np.log(sureness[survey.spots.owners]), weights=survey.spots.writing + 1e-6)) - misfit**2


def _survey_at(strokes: Sequence[Stroke], size: float) -> DrawingSurvey:
    points = np.concatenate([stroke.points for stroke in strokes]) @ np.array([1, 1j])
    numbers = np.arange(len(strokes)).repeat([len(stroke.points) for stroke in strokes])
    box = Box.around(stroke.box for stroke in strokes)
    look, spots, sources = _look_at_strokes(points, np.diff(numbers, append=-1) != 0, box, size)
    pieces = numbers[sources]
    found = look.detections
    writing = look.writing[spots.imag.astype(int), spots.real.astype(int)]
    owners = _by_whole_strokes(look.owners_of(spots), pieces, writing, found)
    own = Spots(spots / look.zoom + look.origin, owners, writing, pieces, np.ones(len(spots)))
    spot_traits = look.traits_of(*look.cells_at(spots))
    return DrawingSurvey(own, spot_traits, look.on_the_ink(found.boxes), found.chances, found.traits, strokes)


def _look_at_strokes(points: Points, is_lifted: Mask, box: Box, size: float) -> tuple[Look, Points, Integers]:
    """Also return the spots of the pen on the page, and the point that each one follows."""
    zoom = DIGIT_HEIGHT / size
    shape = np.array([box.height, box.width]) * zoom + 2 * MARGIN
    zoom *= min(1, np.sqrt(MOST_PIXELS / shape.prod()), MOST_PIXELS / shape.max() / (2 * MARGIN + COARSEST))
    rows, columns = (
        -(-int(side * zoom + 2 * MARGIN + 1e-3) // COARSEST) * COARSEST for side in (box.height, box.width)
    )
    origin = complex(box.left + box.right, box.top + box.bottom) / 2 - complex(columns + 0.123, rows + 0.123) / 2 / zoom
    # Rounding away float noise lets a moved or scaled copy give the very same page.
    on_the_page = ((points - origin) * zoom).round(4)
    spots, sources = walk(on_the_page, is_lifted)
    page = page_of_ink(stamp(spots, (rows, columns), PEN_RADIUS), on_the_page[ends_of(is_lifted)])
    return Look(page, origin, zoom), spots, sources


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
        elif writing[first:last].mean() > 0.5 or votes.max() > totals[numbers[votes.argmax()]] / 2:
            result[first:last] = numbers[votes.argmax()]
    return result
