"""Makes weights/splitter.npz from generated lines and MNIST's training digits. weights/README.md has the command."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any, cast

import numpy as np
from numpy.random import Generator
from scipy import ndimage
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from network.arrays import Floats, Integers, Mask
from network.core.descent import descend
from network.core.design import Design
from network.data.dataset import Dataset
from network.data.mnist import mnist
from network.data.synthetic.lines import LETTER, OTHER, PERCENT, some_text, write_line
from network.data.synthetic.photographs import middle_line, printed_glyphs
from network.ink.drawing import sketch_of
from network.ink.marks import Box, to_bytes, to_floats
from network.ink.photo.blot import Blot
from network.ink.photo.pixels import TOUCHING
from network.ink.photo.thinning import thinned
from network.models.model import Card, Model
from network.reading.candidates import INPUTS, Line
from network.reading.lines import in_order, lay_out
from network.reading.parts import pieces_of, whole
from network.reading.splitter import JUNK, KINDS, SPLITTER_PATH

LINES = 160_000
DESIGN = Design(
    layers=(INPUTS, 384, 192, len(KINDS)),
    activation="relu",
    loss="cross_entropy",
    optimizer="adam",
    learning_rate=0.002,
    schedule="one_cycle",
    batch_size=256,
    epochs=6,
    weight_decay=0.1,
)
PICTURES = 0.36  # the share of lines whose touching strokes merge, as they do in a picture
LIGHTEST = 0.3  # a point has next to no length, but losing one changes a mark as much as losing this much ink
JOINED = 0.08  # the share of plain numbers that are written without lifting the pen
LINKED = 0.45  # and of runs of zeros
CUT_LEEWAY = 0.27  # of a mark's ink
TRACED = 10_000
JUNK_KEPT = 0.35  # most candidates are no mark, and most of those plainly so


@dataclass(frozen=True, eq=False)
class Trace:
    """A generated piece. It knows which mark each of its points is from, and how much each matters there."""

    sketch: Floats
    marks: Integers
    weights: Floats

    @property
    def box(self) -> Box:
        return whole(self).box

    def portion(self, keeps: Callable[[Floats], Mask]) -> "list[Trace]":
        kept = keeps(self.sketch[:, :2])
        return [Trace(self.sketch[kept], self.marks[kept], self.weights[kept])]


def traced_marks() -> dict[str, list[Floats]]:
    """The middle lines of scanned digits and of print, which bring real shapes and the scars of thinning."""
    inks = [(str(each.label), middle_line(each.ink.frame)) for each in mnist("train").hold_back(TRACED)[1]]
    for sign, faces in printed_glyphs().items():
        inks += [(sign if sign.isdigit() or sign == PERCENT else OTHER, thinned(ink > 0.4)) for ink in faces] * (
            4 if sign.isdigit() else 1
        )
    found: dict[str, list[Floats]] = {}
    for label, ink in inks:
        points = np.argwhere(ink)[:, ::-1]
        if np.ptp(points[:, 1]) > 22:
            found.setdefault(label, []).append(
                (points - (points.min(axis=0) + points.max(axis=0)) / 2) / np.ptp(points[:, 1])
            )
    return found | {LETTER: found[OTHER]}


def some_pieces(random: Generator, traced: dict[str, list[Floats]]) -> tuple[list[Trace], list[str], bool]:
    text, share = some_text(random), random.choice([0, 0, 0.2, 0.7])
    is_picture = random.random() < (2 if "00" in text else 1) * PICTURES
    is_traced = [each in traced and random.random() < share for each in text]
    written = write_line(
        text,
        is_picture and random.random() < 0.45,
        random,
        [
            [traced[each][random.integers(len(traced[each]))]] if real else []
            for each, real in zip(text, is_traced, strict=True)
        ],
    )
    pieces = []
    for mark, (_, glyph) in enumerate(written):
        for stroke in glyph:
            if mark < len(text) and is_traced[mark]:
                sketch = np.column_stack([stroke, np.full(len(stroke), np.ptp(stroke[:, 1]) / 32)])
            else:
                sketch = sketch_of(stroke)
            weight = max(sketch[:, 2].sum(), LIGHTEST) / len(sketch)
            pieces.append(Trace(sketch, np.full(len(sketch), mark), np.full(len(sketch), weight)))
    if not share and text.isdigit() and random.random() < JOINED:
        pieces = _joined(pieces, random)
    elif is_picture and "00" in text and random.random() < LINKED:
        pieces = _linked(pieces, text, random)
    if is_picture:
        pieces = _photographed(pieces, random)
    return pieces, [sign for sign, _ in written], is_picture


def _joined(strokes: list[Trace], random: Generator) -> list[Trace]:
    """The pen trails from the end of one digit to the start of the next."""
    joined = strokes[:1]
    for before, stroke in pairwise(strokes):
        if (
            stroke.marks[0] == before.marks[-1]
            or len(stroke.sketch) < 10
            or stroke.box.height < 0.4
            or random.random() < 0.3
        ):
            joined.append(stroke)
            continue
        last, trail = joined.pop(), sketch_of(np.array([before.sketch[-1, :2], stroke.sketch[0, :2]]))
        marks = np.where(np.arange(len(trail)) < len(trail) / 2, before.marks[-1], stroke.marks[0])
        three: Any = (
            (last.sketch, trail, stroke.sketch),
            (last.marks, marks, stroke.marks),
            (last.weights, 0.2 * trail[:, 2], stroke.weights),
        )
        joined.append(Trace(*map(np.concatenate, three)))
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
            curve = (
                start + (end - start) * along + np.array([0, 4 * sag * abs(end[0] - start[0])]) * along * (1 - along)
            )
            lengths = np.full(24, np.hypot(*(end - start)) / 24)
            links.append(Trace(np.column_stack([curve, lengths]), mark - (along[:, 0] < 0.5), 0.3 * lengths))
    return strokes + links


def _photographed(strokes: list[Trace], random: Generator) -> list[Trace]:
    """Drawn with a pen that may fail here and there, and then found as blots and thinned, as in a picture."""
    points, marks = (np.concatenate(each) for each in zip(*((s.sketch[:, :2], s.marks) for s in strokes), strict=True))
    owners = np.repeat(np.arange(len(strokes)), [len(each.sketch) for each in strokes])
    is_kept = np.ones(len(points), bool)
    for spot in random.choice(points, random.choice([0, 0, 0, 0, 0, 1, 1, 1 + len(points) // 130])):
        is_kept &= np.hypot(*(points - spot).T) > random.uniform(0.08, 0.16)
    is_kept[np.unique(owners, return_index=True)[1]] = True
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


def true_kinds(line: Line, signs: list[str], totals: Floats) -> Integers:
    """For each candidate its place in KINDS, or -1 for a cut that is too close to call."""
    shares, is_entangled = np.zeros((len(line.parts), len(signs))), np.zeros(len(signs), bool)
    for row, part in enumerate(line.parts):
        for piece in cast(Sequence[Trace], pieces_of(part.keys)):
            shares[row] += np.bincount(piece.marks, piece.weights, len(signs))
        marks = cast(Trace, part.key[0]).marks
        is_entangled[marks] |= marks.min() < marks.max()
    kinds = []
    for candidate in line.candidates:
        own = shares[candidate.members].sum(axis=0)
        mark = int(own.argmax())
        amiss = own.sum() + totals[mark] - 2 * own[mark]
        # No cut between two marks that touch is exact.
        leeway = CUT_LEEWAY * min(totals[mark], 3) if is_entangled[mark] else 0.02 + 0.1 * line.is_picture
        kinds.append(KINDS.index(signs[mark]) if amiss < leeway else -1 if amiss < 1.45 * leeway else KINDS.index(JUNK))
    return np.array(kinds)


def lessons(lines: int, random: Generator) -> Dataset:
    traced, views, kinds = traced_marks(), bytearray(), bytearray()
    for _ in tqdm(range(lines), unit="line", disable=None):
        pieces, signs, is_picture = some_pieces(random, traced)
        totals = np.sum([np.bincount(piece.marks, piece.weights, len(signs)) for piece in pieces], axis=0)
        for parts in lay_out([whole(piece) for piece in pieces]).lines:
            line = Line(in_order(parts, is_picture), is_picture)
            truths = true_kinds(line, signs, totals)
            rows = np.flatnonzero(
                (truths >= 0) & ((truths != KINDS.index(JUNK)) | (random.random(len(truths)) < JUNK_KEPT))
            )
            if len(rows):
                views += to_bytes(line.views([line.candidates[row] for row in rows])).tobytes()
                kinds += truths[rows].astype(np.uint8).tobytes()
    return Dataset(np.frombuffer(views, np.uint8).reshape(-1, INPUTS), np.frombuffer(kinds, np.uint8), KINDS)


def train_splitter(data: Dataset, design: Design = DESIGN) -> Model:
    net, targets = design.new_network(), np.eye(len(KINDS), dtype=np.float32)
    for epoch, _, error in descend(
        net, len(data), lambda rows: (to_floats(data.pixels[rows]), targets[data.classes[rows]]), design
    ):
        if error is not None:
            print(f"epoch {epoch}: error {error:.4f}", flush=True)
    return Model(net, Card(name="Splitter", recipe=asdict(design)), KINDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the splitter, in place of the one in weights/.")
    parser.add_argument("--lines", type=int, default=LINES)
    with threadpool_limits(1):
        train_splitter(lessons(parser.parse_args().lines, np.random.default_rng(0))).save(SPLITTER_PATH)
