"""What the finder should say about a generated page, and how much each of those outputs counts in its loss."""

from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers, Mask, Points, rows_of
from network.data.pages.generator import GeneratedPage
from network.data.pages.glyphs import BAR, STRAY, WORD
from network.finder import outputs as out
from network.finder.outputs import CELL, KINDS, LENGTH, READABLE
from network.ink.marks import middles_of
from network.ink.page import DIGIT_HEIGHT

WHOLE, LOST = 0.75, 0.4  # a mark of which more is seen counts, and one of which less is seen is no mark
UNSURE = 1.35  # for writing this much smaller or larger than `READABLE`, either answer will do
STEEPEST = 0.45  # radians. A page that slopes more is levelled before it is read.
CENTRE, RING = 0.13, 2.0  # the hot share of a mark's box, and how much further out either answer will do
ON_INK = 0.25  # the weight of a cell that has a mark's ink, beside one at its centre
_BESIDE = np.array([1.5, -1.5, 1.5j, -1.5j, 0])  # pixels. A pen is wider than its path.


class Targets(NamedTuple):
    """Arrays of [row, column, output]. For `KIND` and `TURNS`, the right class has the weight and the others have 0."""

    values: Floats
    weights: Floats


class TrueMarks(NamedTuple):
    """A row for each glyph of a page."""

    boxes: Floats
    centres: Points
    levels: Floats
    sizes: Floats
    kinds: Integers
    is_raised: Floats
    seen: Floats  # the share of it
    is_readable: Mask  # the finder should find it


def targets_for(generated: GeneratedPage) -> Targets:
    rows, columns = (side // CELL for side in generated.page.shape[:2])
    values, weights = np.zeros((2, rows * columns, out.OUTPUTS), np.float32)
    cells = (np.indices((rows, columns)).reshape(2, -1).T + 0.5) @ np.array([1j * CELL, CELL])

    def cell_of(points: Points) -> Integers:
        down = (points.imag / CELL).astype(int).clip(0, rows - 1)
        return down * columns + (points.real / CELL).astype(int).clip(0, columns - 1)

    def by_cell(pixels: Floats) -> Floats:
        return pixels.reshape(rows, CELL, columns, CELL).transpose(0, 2, 1, 3).reshape(-1, CELL * CELL)

    values[:, out.WRITING] = by_cell(np.minimum(generated.writing * 5, 1))
    weights[:, out.WRITING] = 0.04 * by_cell(generated.page[..., 0] + 0.03)
    for channel, points in enumerate((generated.ruling.level, generated.ruling.upright), start=out.RULES.start):
        values[cell_of(points), channel] = 1
    weights[:, out.RULES] = 0.1 * (by_cell(generated.page[..., 1]).max(axis=1, keepdims=True) > 0)
    weights[:, out.HEAT] = _is_level(generated)

    spots = rows_of(generated.spots, generated.is_seen)
    if len(spots.points):
        marks = true_marks(generated)
        spots = rows_of(spots, marks.kinds[spots.owners] >= 0)
        owners = np.full(len(cells), -1)
        for aside in _BESIDE:
            owners[cell_of(spots.points[::2] + aside)] = spots.owners[::2]
        shares = np.where(owners >= 0, ON_INK, 0)
        if _is_level(generated):
            _mark_centres(marks, cells, owners, shares, Targets(values, weights))
        _describe(marks, generated, cells, owners, shares, Targets(values, weights))
    return Targets(values.reshape(rows, columns, -1), weights.reshape(rows, columns, -1))


def _is_level(generated: GeneratedPage) -> bool:
    return generated.turns == 0 and abs(generated.slope) < STEEPEST


def true_marks(generated: GeneratedPage) -> TrueMarks:
    glyphs, placement = generated.glyphs, generated.placement
    spots = rows_of(generated.spots, generated.is_seen)
    counts = np.bincount(spots.owners, minlength=len(glyphs))
    starts = (counts.cumsum() - counts)[counts > 0]
    boxes = np.zeros((len(glyphs), 4))
    ends = [
        end.reduceat(axis, starts)
        for end in (np.minimum, np.maximum)
        for axis in (spots.points.real, spots.points.imag)
    ]
    boxes[counts > 0] = np.transpose(ends)
    sizes = np.array([glyph.size for glyph in glyphs]) * abs(placement.turn)
    centres = middles_of(boxes)
    seen = counts / np.bincount(generated.spots.owners, minlength=len(glyphs))
    for number, glyph in enumerate(glyphs):
        if glyph.kind == "√":  # its middle is the radicand's, so it is found by its hook
            hook = placement.of(glyph.points[:4])
            lowest = hook[hook.imag.argmax()]
            centres[number] = complex(lowest.real, centres[number].imag)
            seen[number] = (
                boxes[number, 0] - 3 < lowest.real < boxes[number, 2] - 8 and lowest.imag < boxes[number, 3] + 3
            )
        elif glyph.kind in (WORD, BAR) and boxes[number, 2] - boxes[number, 0] > 1.5 * sizes[number]:
            seen[number] = max(
                seen[number], boxes[number, 3] - boxes[number, 1] > 0.7 * glyph.box.height * sizes[number]
            )
    levels = placement.of(np.array([complex(glyph.middle.real, glyph.level) for glyph in glyphs])).imag
    kinds = np.array([-1 if glyph.kind == STRAY else KINDS.index(glyph.kind) for glyph in glyphs])
    is_raised = np.array([glyph.is_raised for glyph in glyphs], float)
    is_readable = (READABLE[0] < sizes) & (sizes < READABLE[1]) & (seen > WHOLE) & (kinds >= 0) & _is_level(generated)
    return TrueMarks(boxes, centres, levels, sizes, kinds, is_raised, seen, is_readable)


def _mark_centres(marks: TrueMarks, cells: Points, owners: Integers, shares: Floats, into: Targets) -> None:
    """Make the cells at each mark's centre hot, give them its box, and let it own them."""
    may_count = (READABLE[0] / UNSURE < marks.sizes) & (marks.sizes < READABLE[1] * UNSURE) & (marks.seen > LOST)
    numbers = np.flatnonzero(may_count & (marks.kinds >= 0))
    if not len(numbers):
        return
    spans = marks.boxes[numbers, 2:] - marks.boxes[numbers, :2]
    spans[marks.kinds[numbers] == KINDS.index("√"), 0] = 0
    reach = np.maximum(CENTRE * spans, CELL / 2 + 0.3)
    apart = cells[:, None] - marks.centres[numbers]
    distances = np.maximum(np.abs(apart.real) / reach[:, 0], np.abs(apart.imag) / reach[:, 1])
    near = np.flatnonzero(distances.min(axis=1) < RING)
    nearest = numbers[distances[near].argmin(axis=1)]
    is_hot = (distances[near].min(axis=1) <= 1) & marks.is_readable[nearest]
    # Each mark counts alike, however many cells it covers.
    share = np.where(is_hot, 2 / np.bincount(nearest, is_hot).clip(1)[nearest], 0.25 * marks.is_readable[nearest])
    into.values[near, out.HEAT.start] = is_hot
    into.weights[near, out.HEAT.start] = is_hot * np.maximum(share, 1)
    here = np.column_stack([cells[near].real, cells[near].imag])
    into.values[near, out.BOX] = np.hstack([here - marks.boxes[nearest, :2], marks.boxes[nearest, 2:] - here]) / LENGTH
    into.weights[near, out.BOX] = share[:, None] * 0.4 / np.maximum(np.abs(into.values[near, out.BOX]), 1)
    is_taken = is_hot | (owners[near] < 0)
    owners[near[is_taken]] = nearest[is_taken]
    shares[near[is_taken]] = np.maximum(share[is_taken], ON_INK)


def _describe(
    marks: TrueMarks,
    generated: GeneratedPage,
    cells: Points,
    owners: Integers,
    shares: Floats,
    into: Targets,
) -> None:
    """Give each cell that a mark owns the mark's kind, size, line and centre."""
    at = np.flatnonzero(owners >= 0)
    own = owners[at]
    crowd = np.maximum(np.bincount(own) / 30, 1)[own]  # so that a word or a huge digit does not drown the rest
    share = shares[at] / crowd
    into.values[at, out.SIZE.start] = np.log2(marks.sizes[own] / DIGIT_HEIGHT)
    into.weights[at, out.SIZE.start] = 0.35 * share * (marks.seen[own] > 0.2)
    into.weights[at, out.TURNS.start + generated.turns] = (
        (0.6 if generated.turns else 0.15) * share * (marks.sizes[own] > READABLE[0])
    )
    share = share * marks.is_readable[own]
    towards = (marks.centres[own] - cells[at]) / LENGTH
    into.values[at, out.TOWARDS] = np.column_stack([towards.real, towards.imag])
    into.weights[at, out.TOWARDS] = (0.3 * share / np.maximum(np.abs(towards), 1))[:, None]
    into.values[at, out.LEVEL.start] = (marks.levels[own] - cells[at].imag) / LENGTH
    into.weights[at, out.LEVEL.start] = 0.15 * share
    into.values[at, out.RAISED.start] = marks.is_raised[own]
    into.weights[at, out.RAISED.start] = share * 1.3
    into.weights[at, out.KIND.start + marks.kinds[own]] = (
        np.where(shares[at] > ON_INK, shares[at], 0.4 * share) * marks.is_readable[own]
    )
