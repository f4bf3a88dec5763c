"""This module writes characters from the stroke templates in assets/styles. The README there explains them."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from network.arrays import Floats, Mask
from network.ink.framing import Paths
from network.resources import ASSETS

STEPS = 5  # points of the curve from one guide point to the next
# These say how far a hand moves the guide points at random. Each drawing gets between a third of that and all of it.
STEADY = 0.035
HASTY = 0.055


class Template(NamedTuple):
    """A template is one way to write a character, with every `(this | that)` already chosen."""

    least: Floats  # each guide point lies between this and `least + leeway`
    leeway: Floats
    blend: Floats  # a spline is a fixed blend of its guide points
    is_lifted: Mask  # whether the pen leaves the paper after each point of the curve


def _parsed(notation: str) -> Template:
    """Make a template from its notation."""
    strokes = [stroke.split() for stroke in notation.split("/") if stroke.strip()]
    ranges = [_range_of(point) for stroke in strokes for point in stroke]
    least, most = np.array(ranges).transpose(1, 0, 2) / 100
    units = iter(np.eye(len(least)))  # Running the spline through unit vectors gives its blend.
    curves = [_stroke([(next(units), point.endswith("!")) for point in stroke]) for stroke in strokes]
    is_lifted = np.concatenate([np.arange(len(curve)) == len(curve) - 1 for curve in curves])
    return Template(least, most - least, np.concatenate(curves), is_lifted)


def _range_of(point: str) -> tuple[list[float], list[float]]:
    """Return the least x and y, and the greatest x and y, of a guide point such as `10..30,50`."""
    axes = [axis.split("..") for axis in point.rstrip("!").split(",")]
    return [float(ends[0]) for ends in axes], [float(ends[-1]) for ends in axes]


class Styles:
    """This holds all the templates of assets/styles/<name>.toml in arrays, so that many can be written at once."""

    def __init__(self, name: str) -> None:
        signs = tomllib.loads((ASSETS / "styles" / f"{name}.toml").read_text(encoding="utf-8"))
        self.signs = list(signs)
        templates: list[Template] = []
        # Sign n owns the numbers from n to n + 1, and its styles share them evenly. A random number picks a template.
        starts: list[float] = []
        for number, styles in enumerate(signs.values()):
            for style, notation in enumerate(styles.values()):
                variants = list(_variants(notation))
                templates += map(_parsed, variants)
                starts += [number + (style + variant / len(variants)) / len(styles) for variant in range(len(variants))]
        self._starts = np.array(starts)
        self._counts = np.array([len(each.blend) for each in templates])
        self._least, self._leeway, self._blend, self._is_lifted = map(_padded_stack, zip(*templates, strict=True))

    def write(self, signs: ArrayLike, random: np.random.Generator, hand: float = STEADY) -> Paths:
        """Write each sign, given by its index in `self.signs`, in a random style. The points lie in about 0..1."""
        picks = np.add(signs, random.random(np.shape(signs)))
        rows = np.searchsorted(self._starts, picks, side="right") - 1
        least = self._least[rows]
        shake = random.uniform(hand / 3, hand, (len(rows), 1, 1))
        guides = least + self._leeway[rows] * random.random(least.shape) + shake * random.standard_normal(least.shape)
        is_used = np.arange(self._blend.shape[1]) < self._counts[rows, None]
        x, y = (self._blend[rows] @ guides.astype(np.float32))[is_used].T
        return Paths(x, y, self._is_lifted[rows][is_used] > 0, self._counts[rows])

    def one(self, sign: str, random: np.random.Generator, hand: float = STEADY) -> Paths:
        """Write one sign, given as text."""
        return self.write([self.signs.index(sign)], random, hand)


def _padded_stack(arrays: Sequence[Floats]) -> Floats:
    """Stack arrays of different shapes, by padding them with zeros."""
    stack = np.zeros((len(arrays), *np.max([each.shape for each in arrays], axis=0)), np.float32)
    for row, each in zip(stack, arrays, strict=True):
        row[tuple(map(slice, each.shape))] = each
    return stack


def _stroke(guides: list[tuple[Floats, bool]]) -> Floats:
    """Join guide points with splines. Each point comes with whether it is a corner, where a new spline starts."""
    curves = []
    run = []
    for number, (point, is_corner) in enumerate(guides, start=1):
        run.append(point)
        if is_corner or number == len(guides):
            curves.append(spline(np.array(run)))
            run = [point]
    return np.concatenate(curves)


def spline(guides: Floats) -> Floats:
    """Return a Catmull-Rom spline, which is a smooth curve through the guide points."""
    if len(guides) < 2:
        return guides
    padded = np.concatenate([[2 * guides[0] - guides[1]], guides, [2 * guides[-1] - guides[-2]]])
    before, start, end, after = (padded[shift : shift + len(guides) - 1, None] for shift in range(4))
    t = (np.arange(STEPS) / STEPS)[:, None]
    bend = (2 * before - 5 * start + 4 * end - after) + t * (3 * (start - end) + after - before)
    curve = start + t * (end - before + t * bend) / 2
    return np.concatenate([curve.reshape(-1, guides.shape[1]), guides[-1:]])


def _variants(notation: str) -> Iterator[str]:
    """Yield the notation once for each way to choose among its `(this | that)`."""
    if match := re.search(r"\(([^()]*)\)", notation):
        for choice in match[1].split("|"):
            yield from _variants(notation[: match.start()] + choice + notation[match.end() :])
    else:
        yield notation


@cache
def load_styles(name: str) -> Styles:
    return Styles(name)
