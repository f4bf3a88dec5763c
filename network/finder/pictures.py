"""Shows a picture to the finder at the size of its writing, and gives each pixel of ink to a mark."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from scipy import ndimage

from network.arrays import Floats, Integers, Mask, Points, rows_of, stacked
from network.errors import InklingError
from network.finder.glances import SOME_MARKS, SURE, Original, Sightings, View, best_view
from network.finder.grids import Grid, grids_in
from network.finder.look import NO_OWNER, Look
from network.finder.outputs import READABLE
from network.finder.survey import Spots, Survey, groups_of, weighted_median
from network.ink.marks import Box, Ink, Mark, box_of, is_in_each, middles_of
from network.ink.page import DIGIT_HEIGHT
from network.ink.photo.cutout import Cutout
from network.ink.photo.picture import Picture

MOST_MARKS = 2000
MOST_SIZES = 3  # of writing in one picture
COVERED = 14, 42  # pixels: the writing that one look answers for
SAME_SIZE = 0.5  # octaves
FEWEST_PIXELS = 5.5  # of the picture's own, to a digit's height. No enlarging helps smaller writing.
SAME_LINE = 4  # in the heights of digits: how far along its line a sighting vouches for other marks
ONE_LINE = 4  # pixels: the ink of two marks is never closer from side to side
MAY_BE_WRITING = 0.15
PALEST = 0.3  # of a mark's own ink: paler pixels are paper
FULL_INK = 0.7  # the share of a mark's pixels that are paler than full ink


@dataclass(frozen=True, eq=False)
class PictureSurvey(Survey):
    """The survey of a picture. Each connected blot is one piece."""

    looks: Sequence[Look]  # the first is at the size of most of the digits
    zooms: Floats  # of the look that saw each spot
    turn: complex = 1  # a point of the upright page lies in the file at `point * turn + middle`
    middle: complex = 0j
    turns: int = 0  # the quarters by which the page was turned clockwise
    too_small: float = 0  # about how many marks are too small to read

    @cached_property
    def grids(self) -> list[Grid]:
        return grids_in(self.looks[0])

    def on_the_ink(self, points: Points) -> Points:
        return points * self.turn + self.middle

    def mark_of(self, spots: Integers) -> Mark:
        values = self.spots.values[spots]
        values = np.minimum(values / np.sort(values)[int(FULL_INK * len(values))], 1)
        points = self.spots.points[spots][values > PALEST]
        zoom = float(self.zooms[spots].min())
        pixels = (points - complex(points.real.min(), points.imag.min())) * zoom + 0.5 + 0.5j
        ink = np.zeros((int(pixels.imag.max()) + 1, int(pixels.real.max()) + 1), np.float32)
        ink[pixels.imag.astype(int), pixels.real.astype(int)] = values[values > PALEST]
        in_the_file = _box_of_pixels(self.on_the_ink(points), abs(self.turn) / zoom)
        return Mark(Cutout.of(ink), in_the_file, _box_of_pixels(points, 1 / zoom))


def _box_of_pixels(middles: Points, side: float) -> Box:
    return Box(*np.round(box_of(middles) + np.array([-side, -side, side, side]) / 2, 1).tolist())


_SURVEYS: WeakKeyDictionary[Ink, PictureSurvey] = WeakKeyDictionary()


def survey_picture(picture: Ink) -> PictureSurvey:
    """Return the survey of a picture. It is kept while the picture lasts, so that a correction needs no new one."""
    assert isinstance(picture, Picture)
    if picture not in _SURVEYS:
        rgb, to_file = picture.chosen_part()
        corner = complex(*to_file[:2, 2])
        view = best_view(Original(rgb), may_turn=not picture.is_upright)
        looks, parts = _look_at_each_size(view)
        small = view.small_writing
        is_too_small = small.sizes < max(FEWEST_PIXELS, READABLE[0] / view.original.largest_zoom)
        _SURVEYS[picture] = PictureSurvey(
            stacked([each.spots for each in parts]),
            stacked([each.spot_traits for each in parts]),
            np.concatenate([each.boxes for each in parts]),
            np.concatenate([each.chances for each in parts]),
            stacked([each.traits for each in parts]),
            strokes=(),
            looks=looks,
            zooms=np.repeat([look.zoom for look in looks], [len(each.spots.points) for each in parts]),
            turn=cmath.rect(picture.scale, -view.angle),
            middle=corner + picture.scale * complex(*view.original.size) / 2,
            turns=view.turns,
            too_small=max(float(small.weights[is_too_small].sum()) - SOME_MARKS, 0),
        )
    return _SURVEYS[picture]


def _look_at_each_size(view: View) -> tuple[list[Look], list[Survey]]:
    """Look at the commonest size of writing, and then at any other of which digits have been seen for sure."""
    unread = view.sightings
    looks = [_look_at_size(view, _first_size(view))]
    wanted = [np.ones(len(looks[0].detections.chances), bool)]
    while len(looks) < MOST_SIZES:
        heights = unread.sizes * looks[-1].zoom
        is_covered = (COVERED[0] < heights) & (heights < COVERED[1])
        taken = np.concatenate(list(map(_clear_boxes, looks, wanted)))
        unread = rows_of(unread, ~is_covered & ~is_in_each(unread.points, taken).any(axis=0) & (unread.weights > SURE))
        if len(unread.sizes) < SOME_MARKS:
            break
        look = _look_at_size(view, _commonest(unread.sizes, unread.weights))
        is_new = _is_new(look, taken, unread)
        for earlier, is_wanted in zip(looks, wanted, strict=True):  # what it took for specks there is now seen better
            is_wanted &= ~is_in_each(earlier.centres, look.on_the_ink(look.detections.boxes[is_new])).any(axis=0)
        looks.append(look)
        wanted.append(is_new)
    parts: list[Survey] = []
    for look, is_wanted in zip(looks, wanted, strict=True):
        parts.append(writing_in(look, is_wanted, parts))
    return looks, parts


def _clear_boxes(look: Look, is_wanted: Mask) -> Floats:
    """Return the boxes of the likely marks that a look sees large enough to read."""
    found = look.detections
    is_large = (found.boxes[:, 2:] - found.boxes[:, :2]).max(axis=1) > READABLE[0]
    return look.on_the_ink(found.boxes[is_wanted & is_large & (found.chances > 0.5)])


def _first_size(view: View) -> float:
    """Return the size of most of the digits, or else of what is too small to tell, or else a guess."""
    seen, small = view.sightings, view.small_writing
    if seen.weights.max(initial=0) < SURE and small.weights.sum() > SOME_MARKS:
        return _commonest(small.sizes, small.weights)
    if len(seen.sizes):
        return _commonest(seen.sizes, seen.weights)
    width, height = view.original.size
    return max(view.original.side / 3, height - width)  # a narrow picture may be a 1, closely cropped


def _commonest(sizes: Floats, weights: Floats) -> float:
    """Return the size that most of some writing has. Larger writing counts for more."""
    octaves = np.log2(sizes)
    tried = np.arange(octaves.min(), octaves.max() + SAME_SIZE, SAME_SIZE / 4)
    is_near = np.abs(octaves - tried[:, None]) < SAME_SIZE
    return weighted_median(sizes, weights * is_near[(is_near @ (weights * sizes)).argmax()])


def _look_at_size(view: View, size: float) -> Look:
    look = view.look(min(DIGIT_HEIGHT / size, view.original.largest_zoom))
    if np.sum(look.detections.chances > MAY_BE_WRITING) > MOST_MARKS:
        raise InklingError(f"it has more than the limit of {MOST_MARKS:,} marks: select or crop a part of it")
    return look


def _is_new(look: Look, taken: Floats, sighted: Sightings) -> Mask:
    """Return which of a further look's marks count: those in a sighted line, and not in the boxes that are taken."""
    is_within = is_in_each(look.centres, taken).any(axis=0)
    is_round = is_in_each(middles_of(taken), look.on_the_ink(look.detections.boxes)).any(axis=1)
    apart = look.centres[:, None] - sighted.points
    is_sighted = (np.hypot(apart.real / SAME_LINE, apart.imag) < sighted.sizes).any(axis=1)
    return is_sighted & ~is_within & ~is_round & (look.detections.chances > 0.5)


def writing_in(look: Look, is_wanted: Mask, earlier: Sequence[Survey]) -> Survey:
    """Return the wanted marks of a look with their pixels. Their numbers go on from those of the earlier looks."""
    is_ink = (look.writing > MAY_BE_WRITING) & (look.page[..., 0] * look.writing > MAY_BE_WRITING * PALEST)
    rows, columns = np.nonzero(is_ink)
    pixels = columns + 0.5 + 1j * (rows + 0.5)
    blots = ndimage.label(is_ink, np.ones((3, 3)))[0][rows, columns]
    owners = _with_whole_blots(_without_doubles(look.owners_of(pixels), pixels, blots), blots)
    numbers = sum(len(each.chances) for each in earlier) + is_wanted.cumsum() - 1
    writing = look.writing[rows, columns]
    spots = Spots(
        points=pixels / look.zoom + look.origin,
        owners=np.append(numbers, NO_OWNER)[owners],
        writing=writing,
        pieces=blots + max((int(each.spots.pieces.max(initial=0)) for each in earlier), default=0),
        values=look.page[rows, columns, 0] * np.minimum(2 * writing, 1),
    )
    is_kept = np.append(is_wanted, not earlier)[owners]  # the first look also answers for ink that no mark has
    found = look.detections
    return Survey(
        spots=rows_of(spots, is_kept),
        spot_traits=look.traits_of(*look.cells_at(pixels[is_kept])),
        boxes=look.on_the_ink(found.boxes[is_wanted]),
        chances=found.chances[is_wanted],
        traits=rows_of(found.traits, is_wanted),
        strokes=(),
    )


def _without_doubles(owners: Integers, pixels: Points, blots: Integers) -> Integers:
    """Where two peaks have shared out one thin line or one dot, give all of it to the surer."""
    sharers: dict[int, list[tuple[int, complex]]] = {}  # of each blot, with the middle of their ink
    heirs = np.append(np.arange(owners.max(initial=0) + 1), NO_OWNER)
    for owner, own in groups_of(owners):
        if owner != NO_OWNER:
            middle = complex(pixels[own].mean())
            others = sharers.setdefault(int(blots[own[len(own) // 2]]), [])
            apart = [(other, middle - at) for other, at in others]
            doubled = [other for other, way in apart if abs(way.real) < ONE_LINE and abs(way.imag) < DIGIT_HEIGHT / 3]
            heirs[owner] = heirs[doubled[0]] if doubled else owner
            others.append((owner, middle))
    return heirs[owners]


def _with_whole_blots(owners: Integers, blots: Integers) -> Integers:
    """Give ink that no mark reaches, such as the far end of a long bar, to the mark that has most of its blot."""
    is_shared = np.isin(blots, blots[owners == NO_OWNER]) & (owners != NO_OWNER)
    sharers = owners[is_shared]
    heirs = np.full(blots.max(initial=0) + 1, NO_OWNER)
    for blot, own in groups_of(blots[is_shared]):
        heirs[blot] = np.bincount(sharers[own]).argmax()
    return np.where(owners == NO_OWNER, heirs[blots], owners)
