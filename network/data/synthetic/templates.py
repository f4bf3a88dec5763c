"""Reads the stroke templates in assets/styles. That folder's README explains the notation."""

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
STEADY, HASTY = 0.035, 0.055  # the most that guide points usually stray. The least is a third of that.


class Template(NamedTuple):
    """One way to write a sign, with every choice already made."""

    least: Floats  # each guide point lies between this and `least + leeway`
    leeway: Floats
    blend: Floats  # a spline is a fixed blend of its guide points
    is_lifted: Mask


def _parsed(notation: str) -> Template:
    strokes = [stroke.split() for stroke in notation.split("/") if stroke.strip()]
    ranges = [
        [[float(axis.split("..")[end]) for axis in point.rstrip("!").split(",")] for end in (0, -1)]
        for stroke in strokes
        for point in stroke
    ]
    least, most = np.array(ranges).transpose(1, 0, 2) / 100
    units = iter(np.eye(len(least)))  # running the spline through unit vectors gives its blend
    curves = [_stroke([(next(units), point.endswith("!")) for point in stroke]) for stroke in strokes]
    is_lifted = np.concatenate([np.arange(len(curve)) == len(curve) - 1 for curve in curves])
    return Template(least, most - least, np.concatenate(curves), is_lifted)


class Styles:
    """All the templates of assets/styles/<name>.toml, in arrays, so that many can be written at once."""

    def __init__(self, name: str) -> None:
        signs = tomllib.loads((ASSETS / "styles" / f"{name}.toml").read_text(encoding="utf-8"))
        self.signs = list(signs)
        templates: list[Template] = []
        places: list[float] = []  # each sign has a stretch of length 1, shared evenly by its styles
        for number, styles in enumerate(signs.values()):
            for style, notation in enumerate(styles.values()):
                variants = list(_choices(notation))
                templates += map(_parsed, variants)
                places += [number + (style + variant / len(variants)) / len(styles) for variant in range(len(variants))]
        self._places, self._counts = np.array(places), np.array([len(each.blend) for each in templates])
        self._least, self._leeway, self._blend, self._is_lifted = map(_stacked, zip(*templates, strict=True))

    def write(self, signs: ArrayLike, random: np.random.Generator, hand: float = STEADY) -> Paths:
        """Each sign, given by its number, in some style. Points lie in about 0..1."""
        rows = np.searchsorted(self._places, np.add(signs, random.random(np.shape(signs))), side="right") - 1
        least, shake = self._least[rows], random.uniform(hand / 3, hand, (len(rows), 1, 1))
        guides = least + self._leeway[rows] * random.random(least.shape) + shake * random.standard_normal(least.shape)
        is_used = np.arange(self._blend.shape[1]) < self._counts[rows, None]
        x, y = (self._blend[rows] @ guides.astype(np.float32))[is_used].T
        return Paths(x, y, self._is_lifted[rows][is_used] > 0, self._counts[rows])

    def one(self, sign: str, random: np.random.Generator, hand: float = STEADY) -> Paths:
        return self.write([self.signs.index(sign)], random, hand)


def _stacked(arrays: Sequence[Floats]) -> Floats:
    """Padded with zeros to one shape."""
    stack = np.zeros((len(arrays), *np.max([each.shape for each in arrays], axis=0)), np.float32)
    for row, each in zip(stack, arrays, strict=True):
        row[tuple(map(slice, each.shape))] = each
    return stack


def _stroke(guides: list[tuple[Floats, bool]]) -> Floats:
    curves, run = [], []
    for number, (point, is_corner) in enumerate(guides, start=1):
        run.append(point)
        if is_corner or number == len(guides):
            curves.append(spline(np.array(run)))
            run = [point]
    return np.concatenate(curves)


def spline(guides: Floats) -> Floats:
    """A smooth (Catmull-Rom) curve through the points."""
    if len(guides) < 2:
        return guides
    padded = np.concatenate([[2 * guides[0] - guides[1]], guides, [2 * guides[-1] - guides[-2]]])
    before, start, end, after = (padded[shift : shift + len(guides) - 1, None] for shift in range(4))
    t = (np.arange(STEPS) / STEPS)[:, None]
    bend = (2 * before - 5 * start + 4 * end - after) + t * (3 * (start - end) + after - before)
    curve = start + t * (end - before + t * bend) / 2
    return np.concatenate([curve.reshape(-1, guides.shape[1]), guides[-1:]])


def _choices(notation: str) -> Iterator[str]:
    """Spell out each `(this | that)`."""
    if match := re.search(r"\(([^()]*)\)", notation):
        for choice in match[1].split("|"):
            yield from _choices(notation[: match.start()] + choice + notation[match.end() :])
    else:
        yield notation


@cache
def load_styles(name: str) -> Styles:
    return Styles(name)
