"""Reads the stroke templates in assets/styles. That folder's README explains the notation."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from network.arrays import Floats

STEPS = 5  # points of the curve from one guide point to the next


@dataclass(frozen=True)
class Template:
    """One way to write a sign, with every choice already made."""

    notation: str

    @cached_property
    def _parsed(self) -> tuple[Floats, Floats, Floats, list[int]]:
        strokes = [stroke.split() for stroke in self.notation.split("/") if stroke.strip()]
        ranges = [
            [[float(axis.split("..")[end]) for axis in point.rstrip("!").split(",")] for end in (0, -1)]
            for stroke in strokes
            for point in stroke
        ]
        least, most = np.array(ranges).transpose(1, 0, 2) / 100
        # A spline is a fixed blend of its guide points, so running it through unit vectors gives that blend.
        units = iter(np.eye(len(least)))
        curves = [_stroke([(next(units), point.endswith("!")) for point in stroke]) for stroke in strokes]
        starts = np.cumsum([0] + [len(curve) for curve in curves[:-1]]).tolist()
        return least, most - least, np.concatenate(curves), starts

    def write(self, shake: float, random: np.random.Generator) -> tuple[Floats, list[int]]:
        """Points in about 0..1, and where each stroke starts among them. `shake` moves the guide points."""
        least, leeway, blend, starts = self._parsed
        guides = least + leeway * random.random(least.shape) + random.normal(0, shake, least.shape)
        return blend @ guides, starts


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
def load_templates(name: str) -> dict[str, list[list[Template]]]:
    """For each sign in assets/styles/<name>.toml its styles, and for each style its variants."""
    signs = tomllib.loads((files("assets") / "styles" / f"{name}.toml").read_text(encoding="utf-8"))
    return {
        sign: [[Template(each) for each in _choices(notation)] for notation in styles.values()]
        for sign, styles in signs.items()
    }
