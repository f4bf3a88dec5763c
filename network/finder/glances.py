"""Glances at a picture from ever closer, to learn the size, the colour and the way up of its writing."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image

from network.arrays import Bytes, Floats, Points, rows_of, stacked
from network.finder import outputs as out
from network.finder.convnet import COARSEST
from network.finder.grids import grids_in
from network.finder.look import Look, softmax
from network.finder.outputs import CELL, READABLE
from network.ink.marks import is_in_each
from network.ink.page import DIGIT_HEIGHT
from network.ink.photo.darkness import darkness, page_of_grey
from network.ink.photo.pixels import pooled
from network.stopping import stop_if_asked

SIDES = 22, 55, 135, 330, 800  # pixels: the side of a square as large as the page at each glance
MARGIN = 6  # pixels
MOST_PIXELS = 3_000_000  # of a page
MOST_ENLARGED = 5
CLEARLY_DARK = 3  # times as much dark ink as light ink
SURE = 0.7
SHARPNESS = 4  # a power of a digit's chance, so that only sure ones count
PART = 0.6  # of a sure digit's height: smaller writing within its box is only a part of it
CELLS_PER_PIXEL = 0.8  # a digit's ink is in about so many cells for each pixel of its height
SOME_MARKS = 2  # fewer may be specks, and cannot show the way up: a lone 6 on its head is a 9
WORTH_TURNING = 0.08  # the chance of a turn from which it is tried
LEVEL_ENOUGH = 0.07  # radians
LEVELLED = 1.2  # a slope must make the stripes this much sharper, and may then read this much worse

_DIGITS = slice(0, 10)


class Original:
    """A picture in grey, which can be looked at with any zoom and from any side."""

    def __init__(self, rgb: Bytes) -> None:
        grey = rgb[..., 0].astype(np.float32)
        grey += rgb[..., 1]
        grey += rgb[..., 2]
        grey /= 3 * 255
        self._halvings = [Image.fromarray(grey)]
        self.size = self._halvings[0].size
        self.side = max(math.sqrt(grey.size), len(grey) / math.sqrt(2))  # one narrow digit may fill its height
        self.largest_zoom = min(math.sqrt(MOST_PIXELS) / self.side, MOST_ENLARGED)

    def grey(self, zoom: float) -> Floats:
        steps = max(0, int(-math.log2(zoom) - 0.5))
        while len(self._halvings) <= steps:
            self._halvings.append(self._halvings[-1].reduce(2))
        width, height = (max(1, round(side * zoom)) for side in self.size)
        box = 0, 0, self.size[0] / 2**steps, self.size[1] / 2**steps
        how = Image.Resampling.HAMMING if zoom < 1 else Image.Resampling.BICUBIC
        return np.asarray(self._halvings[steps].resize((width, height), how, box)).clip(0, 1)

    def look(self, zoom: float, is_light: bool, angle: float) -> Look:
        """Look at the picture once it has been turned clockwise by `angle` about its middle, which becomes 0."""
        stop_if_asked()
        grey = self.grey(zoom)
        page = page_of_grey(1 - grey if is_light else grey)
        if angle:
            channels = map(Image.fromarray, page.transpose(2, 0, 1))
            turned = (each.rotate(-math.degrees(angle), Image.Resampling.BICUBIC, expand=True) for each in channels)
            page = np.dstack(list(map(np.asarray, turned)))
        rows, columns = page.shape[:2]
        shape = [-(-(side + 2 * MARGIN) // COARSEST) * COARSEST for side in (rows, columns)]
        top, left = (shape[0] - rows) // 2, (shape[1] - columns) // 2
        roomy = np.zeros((*shape, 2), np.float32)
        roomy[top : top + rows, left : left + columns] = page.clip(0, 1)
        return Look(roomy, -complex(left + columns / 2, top + rows / 2) / zoom, zoom)


class Sightings(NamedTuple):
    """Marks that the glances have seen, a row for each. Lengths are in the picture's pixels."""

    points: Points
    sizes: Floats
    weights: Floats  # the chance that it is a certain digit


class Written(NamedTuple):
    """The cells of a look that hold writing, even if that is too small to read. There is a row for each."""

    cells: Floats
    sizes: Floats  # in the page's pixels
    weights: Floats  # how much of a mark it holds

    @staticmethod
    def of(look: Look) -> "Written":
        rows, columns = np.nonzero((look.writing > SURE) & (look.page[..., 0] > 1 - SURE))
        places = np.unique(rows // CELL * look.outputs.shape[1] + columns // CELL)
        cells = look.outputs.reshape(-1, out.OUTPUTS)[places]
        sizes = DIGIT_HEIGHT * np.exp2(cells[:, out.SIZE.start])
        return Written(cells, sizes, 1 / (1 + CELLS_PER_PIXEL * sizes))


@dataclass(frozen=True, eq=False)
class View:
    """One guess at how a picture should be looked at, and what the glances see that way."""

    original: Original
    is_light: bool  # its ink is lighter than its ground
    turns: int = 0  # clockwise, in quarters
    slope: float = 0  # in radians, once it has been turned

    @property
    def angle(self) -> float:
        return self.turns * math.pi / 2 - self.slope

    def look(self, zoom: float) -> Look:
        return self.original.look(zoom, self.is_light, self.angle)

    @cached_property
    def glances(self) -> list[Look]:
        """Return the looks. One that is slow, or that enlarges, is taken only if there seems to be more to see."""
        looks: list[Look] = []
        for side in SIDES:
            zoom = side / self.original.side
            if looks and (zoom > 1 or side == SIDES[-1]):
                has_seen_enough = zoom > 1 or _sightings(looks).weights.max(initial=0) > SURE
                if zoom > MOST_ENLARGED or (has_seen_enough and _small_writing(looks[-1]).weights.sum() < SOME_MARKS):
                    break
            looks.append(self.look(zoom))
        return looks

    @cached_property
    def sightings(self) -> Sightings:
        return _sightings(self.glances)

    @property
    def merit(self) -> float:
        """Return about how many digits can be read for sure."""
        return float((self.sightings.weights**SHARPNESS).sum())

    @property
    def clearest(self) -> tuple[Look, Written]:
        """Return the glance that has most writing at a size that can be read, and that writing."""
        seen = map(Written.of, self.glances)
        readable = (rows_of(each, (READABLE[0] < each.sizes) & (each.sizes < READABLE[1])) for each in seen)
        return max(zip(self.glances, readable, strict=True), key=lambda each: each[1].weights.sum())

    @cached_property
    def small_writing(self) -> Written:
        """Return what even the closest glance cannot read, with its sizes in the picture's pixels."""
        small = _small_writing(self.glances[-1])
        return small._replace(sizes=small.sizes / self.glances[-1].zoom)


def best_view(original: Original, may_turn: bool) -> View:
    """Return the view in which most can be read. A slope and a turn are each tried, and kept if they help."""
    view = max((View(original, is_light) for is_light in _polarities(original)), key=lambda each: each.merit)
    glance, written = view.clearest
    if written.weights.sum() < SOME_MARKS:
        return view
    if slope := _slope_of(glance):
        view = max(replace(view, slope=slope), view, key=lambda each: each.merit * (LEVELLED if each.slope else 1))
        glance, written = view.clearest
    chances = written.weights @ softmax(written.cells[:, out.TURNS]) / max(written.weights.sum(), 1)
    turned = [replace(view, turns=turns) for turns in (1, 2, 3) if may_turn and chances[turns] > WORTH_TURNING]
    if not turned:
        return view
    # The largest table decides, since a page may have other writing on its head, such as a puzzle's solution.
    table = grids_in(glance)[:1]

    def merit_of(other: View) -> float:
        points: Points = other.sightings.points * np.exp(1j * (view.angle - other.angle))
        points = (points - glance.origin) * glance.zoom
        is_held = table[0].holds(points) if table else np.ones(len(points), bool)
        return float((other.sightings.weights[is_held] ** SHARPNESS).sum()) * (1 + chances[other.turns])

    best = max([view, *turned], key=merit_of)
    return best if np.sum(best.sightings.weights > SURE) > SOME_MARKS else view


def _slope_of(look: Look) -> float:
    """Return the angle along which the writing and the rules fall into the sharpest stripes, or 0 if none is clear."""
    is_ruled = (look.outputs[..., out.RULES] > 0).any(axis=2)
    is_written = pooled((look.writing > SURE) * look.page[..., 0], CELL) > 1 - SURE
    rows, columns = np.nonzero(is_ruled | is_written)
    jitter = np.random.default_rng(0).random((2, len(rows)))  # or the cells' own rows would be the sharpest
    angles = np.radians(np.arange(-45, 135))[:, None]  # a page on its side has its rows upright
    levels = (rows + jitter[0]) * np.cos(angles) - (columns + jitter[1]) * np.sin(angles)
    sharpness = np.array([np.square(np.bincount((each - each.min()).astype(int))).sum() for each in levels])
    sharpness = sharpness.reshape(2, -1).max(axis=0)
    slope = float(angles[sharpness.argmax(), 0])
    return slope if abs(slope) > LEVEL_ENOUGH and sharpness.max() > LEVELLED * sharpness[45] else 0


def _polarities(original: Original) -> list[bool]:
    """Return that the ink is not lighter than its ground, or both answers if only the finder can tell."""
    grey = original.grey(min(SIDES[2] / original.side, 1))
    away = grey - np.median(grey)
    dark = (np.minimum(darkness(grey), -away).clip(0) ** 2).sum()
    light = (np.minimum(darkness(1 - grey), away).clip(0) ** 2).sum()
    return [False] if dark > CLEARLY_DARK * light else [False, True]


def _small_writing(look: Look) -> Written:
    written = Written.of(look)
    return rows_of(written, written.sizes < READABLE[0])


def _sightings(looks: list[Look]) -> Sightings:
    """Return the digits that any glance has seen, from the farthest on."""
    parts = []
    sure = np.zeros((0, 4))
    for look in looks:
        found = look.detections
        points = look.centres
        weights = found.chances * found.traits.kinds[:, _DIGITS].max(axis=1)
        is_a_part = is_in_each(points, sure) & (found.traits.sizes < PART * (sure[:, 3:] - sure[:, 1:2]))
        is_kept = (found.chances > 0.5) & ~is_a_part.any(axis=0)
        parts.append(rows_of(Sightings(points, found.traits.sizes, weights), is_kept))
        sure = np.vstack([sure, look.on_the_ink(found.boxes)[is_kept & (weights > SURE)]])
    return stacked(parts)
