"""Generated lines as a reader meets them: in pieces, which may join or break marks. Each point knows its mark."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import ndimage

from network.arrays import Floats, Integers, Mask
from network.data.dataset import Dataset
from network.data.synthetic.lines import write_line
from network.data.synthetic.photographs import middle_line, printed_glyphs
from network.data.synthetic.texts import LETTER, OTHER, PERCENT, some_text
from network.ink.drawing import SKETCH_DETAIL, sketch_of
from network.ink.marks import Box
from network.ink.photo.blot import Blot
from network.ink.photo.pixels import TOUCHING
from network.ink.photo.thinning import thinned

PICTURES = 0.36  # the share of lines whose touching strokes merge, as they do in a picture
CROWDED = 0.45  # the share of those
LIGHTEST = 0.3  # a point has next to no length, but losing one changes a mark as much as losing this much ink
JOINED = 0.08  # the share of plain numbers that are written without lifting the pen
LINKED = 0.45  # and of runs of zeros
PRINTED_DIGITS = 4  # times that each counts, since MNIST has so many more
LOWEST_TRACED = 22  # pixels


@dataclass(frozen=True, eq=False)
class Trace:
    """A generated piece. It knows which mark each of its points is from, and how much each matters there."""

    sketch: Floats
    marks: Integers
    weights: Floats

    @property
    def box(self) -> Box:
        return Box(*self.sketch[:, :2].min(axis=0).tolist(), *self.sketch[:, :2].max(axis=0).tolist())

    def portion(self, keeps: Callable[[Floats], Mask]) -> "list[Trace]":
        kept = keeps(self.sketch[:, :2])
        return [Trace(self.sketch[kept], self.marks[kept], self.weights[kept])]


class GeneratedLine(NamedTuple):
    pieces: list[Trace]
    signs: list[str]  # of its marks
    is_picture: bool


def traced_marks(scanned: Dataset) -> dict[str, list[Floats]]:
    """The middle lines of scanned digits and of print, which bring real shapes and the scars of thinning."""
    inks = [(str(each.label), middle_line(each.ink.frame)) for each in scanned]
    for sign, faces in printed_glyphs().items():
        label, copies = (sign, PRINTED_DIGITS) if sign.isdigit() else (sign if sign == PERCENT else OTHER, 1)
        inks += [(label, thinned(ink > 0.4)) for ink in faces] * copies
    found: dict[str, list[Floats]] = {}
    for label, ink in inks:
        points = np.argwhere(ink)[:, ::-1]
        middle, height = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points[:, 1])
        if height > LOWEST_TRACED:
            found.setdefault(label, []).append((points - middle) / height)
    return found | {LETTER: found[OTHER]}


def some_line(random: Generator, traced: dict[str, list[Floats]]) -> GeneratedLine:
    text, share_traced = some_text(random), random.choice([0, 0, 0.2, 0.7])
    is_picture = random.random() < (2 if "00" in text else 1) * PICTURES
    real = [
        [traced[each][random.integers(len(traced[each]))]] if each in traced and random.random() < share_traced else []
        for each in text
    ]
    written = write_line(text, is_picture and random.random() < CROWDED, random, real)
    pieces = [
        _trace(stroke, mark, is_scatter=mark < len(text) and bool(real[mark]))
        for mark, (_, glyph) in enumerate(written)
        for stroke in glyph
    ]
    if not share_traced and text.isdigit() and random.random() < JOINED:
        pieces = _joined(pieces, random)
    elif is_picture and "00" in text and random.random() < LINKED:
        pieces = _linked(pieces, text, random)
    return GeneratedLine(
        _photographed(pieces, random) if is_picture else pieces, [sign for sign, _ in written], is_picture
    )


def _trace(points: Floats, mark: int, is_scatter: bool) -> Trace:
    """A traced mark is a scatter of points in no order, and not a path."""
    if is_scatter:
        sketch = np.column_stack([points, np.full(len(points), np.ptp(points[:, 1]) / SKETCH_DETAIL)])
    else:
        sketch = sketch_of(points)
    weight = max(sketch[:, 2].sum(), LIGHTEST) / len(sketch)
    return Trace(sketch, np.full(len(sketch), mark), np.full(len(sketch), weight))


def _as_one(traces: Sequence[Trace]) -> Trace:
    return Trace(*map(np.concatenate, zip(*((each.sketch, each.marks, each.weights) for each in traces), strict=True)))


def _joined(strokes: list[Trace], random: Generator) -> list[Trace]:
    """The pen trails from the end of one digit to the start of the next."""
    joined = strokes[:1]
    for before, stroke in pairwise(strokes):
        starts_a_digit = stroke.marks[0] != before.marks[-1] and len(stroke.sketch) >= 10 and stroke.box.height >= 0.4
        if starts_a_digit and random.random() < 0.7:
            trail = sketch_of(np.array([before.sketch[-1, :2], stroke.sketch[0, :2]]))
            marks = np.where(np.arange(len(trail)) < len(trail) / 2, before.marks[-1], stroke.marks[0])
            joined[-1] = _as_one([joined[-1], Trace(trail, marks, 0.2 * trail[:, 2]), stroke])
        else:
            joined.append(stroke)
    return joined


def _linked(strokes: list[Trace], text: str, random: Generator) -> list[Trace]:
    """A run of zeros in one go: the pen swings from the top of each to the top of the next."""
    tops = {
        int(each.marks[0]): each.sketch[each.sketch[:, 1].argmin(), :2]
        for each in sorted(strokes, key=lambda each: len(each.sketch))
    }
    sag, links = random.uniform(-0.05, 0.3), []
    for mark in range(1, len(text)):
        if text[mark] == "0" and text[mark - 1] in "05":
            start, end, along = tops[mark - 1], tops[mark], np.linspace(0, 1, 24)[:, None]
            curve = start + (end - start) * along
            curve[:, 1:] += 4 * sag * abs(end[0] - start[0]) * along * (1 - along)
            lengths = np.full(24, np.hypot(*(end - start)) / 24)
            links.append(Trace(np.column_stack([curve, lengths]), mark - (along[:, 0] < 0.5), 0.3 * lengths))
    return strokes + links


def _photographed(strokes: list[Trace], random: Generator) -> list[Trace]:
    """Drawn with a pen that may fail here and there, and then found as blots and thinned, as in a picture."""
    points, marks = (everything := _as_one(strokes)).sketch[:, :2], everything.marks
    owners = np.repeat(np.arange(len(strokes)), [len(each.sketch) for each in strokes])
    is_kept = np.ones(len(points), bool)
    for spot in random.choice(points, random.choice([0, 0, 0, 0, 0, 1, 1, 1 + len(points) // 130])):
        is_kept &= np.hypot(*(points - spot).T) > random.uniform(0.08, 0.16)
    is_kept[np.unique(owners, return_index=True)[1]] = True  # no stroke vanishes
    scale = random.uniform(22, 34)
    radius, places = max(1.1, scale * random.uniform(0.025, 0.07)), (points - points.min(axis=0)) * scale + 4
    columns, rows = places[is_kept].round().astype(int).T
    point_at = np.full((rows.max() + 5, columns.max() + 5), -1)
    point_at[rows, columns] = np.flatnonzero(is_kept)
    distances, sources = ndimage.distance_transform_edt(point_at < 0, return_indices=True)
    nearest, ink = point_at[tuple(sources)], (radius + 0.5 - distances).clip(0, 1).astype(np.float32)
    regions, _ = ndimage.label(ink > 0.3, TOUCHING)
    sketches = [
        Blot(Box(x.start, y.start, x.stop, y.stop), ink[y, x] * (regions[y, x] == number), 1).sketch
        for number, (y, x) in enumerate(ndimage.find_objects(regions), start=1)
    ]
    sources = [nearest[each[:, 1].astype(int), each[:, 0].astype(int)] for each in sketches]
    counts = np.bincount(owners[np.concatenate(sources)], minlength=len(strokes))
    weights = np.array([each.weights.sum() for each in strokes]) / np.maximum(counts, 1)
    return [
        Trace(sketch / scale, marks[own], np.minimum(weights[owners[own]], LIGHTEST))
        for sketch, own in zip(sketches, sources, strict=True)
    ]
