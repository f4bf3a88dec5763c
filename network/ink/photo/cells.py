"""Sorts the blots in a grid into its cells, unless the grid is only squared paper or the boxes of a form."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from network.arrays import Floats, Integers
from network.ink.marks import Cell, Table
from network.ink.photo.blot import Blot
from network.ink.photo.blots import Sorted, usual_size
from network.ink.photo.geometry import box_round, moved
from network.ink.photo.grids import Grid
from network.ink.photo.sheet import Sheet

MAX_CELLS = 10_000
TALLEST = 1.15  # of a cell. Taller writing takes no notice of the lines.
ONE_DIGIT_WIDE = 1.4  # of a cell's height


def tables_of(grids: Sequence[Grid], blots: Sorted, sheet: Sheet) -> tuple[list[Table], list[Blot]]:
    """The tables, and the blots that are in none."""
    tables, loose = [], blots.writing
    taken: list[Grid] = []
    for grid in grids:
        if any(other.holds(grid.corners.mean(axis=0, keepdims=True)).all() for other in taken):
            continue
        grid, is_open = grid.with_borders(sheet)
        rows, columns = grid.places(_middles(loose))
        shape = len(grid.level) - 1, len(grid.upright) - 1
        is_inside = grid.holds(_middles(loose))
        inside = [blot for blot, wanted in zip(loose, is_inside, strict=True) if wanted]
        size, (width, height) = usual_size(inside), grid.step
        is_unheeded = size > TALLEST * max(width, height) or _share_across_uprights(inside, grid, size) > 0.3
        is_endless = (is_open.sum() > 2 and min(shape) > 5) or (min(shape) > 11 and len(inside) < 0.15 * grid.cells)
        is_squared_paper = is_unheeded or (is_endless and 0.9 < width / height < 1.1)
        is_a_row_of_boxes = min(shape) == 1 and (grid.cells == 1 or (shape[0] == 1 and width < ONE_DIGIT_WIDE * height))
        if is_squared_paper or is_a_row_of_boxes or grid.cells > MAX_CELLS:
            continue
        held: dict[tuple[int, int], list[Blot]] = {place: [] for place in product(range(shape[0]), range(shape[1]))}
        for blot, row, column in zip(inside, rows[is_inside], columns[is_inside], strict=True):
            for place, share in _shared_out(blot, grid, size) or [((row, column), blot)]:
                held.get(place, held[row, column]).append(share)
        lost = set(zip(*grid.places(_middles(blots.doubtful)), strict=True))
        cells = [
            [
                Cell(
                    box_round(moved(sheet.to_file, grid.crossings[row : row + 2, column : column + 2].reshape(4, 2))),
                    tuple(held[row, column]),
                    (row, column) in lost,
                )
                for column in range(shape[1])
            ]
            for row in range(shape[0])
        ]
        taken.append(grid)
        tables.append(_without_empty_margins(cells, is_open.tolist()))
        loose = [blot for blot, wanted in zip(loose, is_inside, strict=True) if not wanted]
    return tables, loose


def _middles(blots: Sequence[Blot]) -> Floats:
    middles: Floats = np.array([blot.box for blot in blots]).reshape(-1, 2, 2).mean(axis=1)
    return middles


def _share_across_uprights(blots: Sequence[Blot], grid: Grid, size: float) -> float:
    boxes = [blot.box for blot in blots if blot.box.height > 0.5 * size]
    sides = [(box.left + share * box.width, (box.top + box.bottom) / 2) for box in boxes for share in (0.2, 0.8)]
    return float(np.mean(np.diff(grid.places(np.array(sides))[1])[::2] != 0)) if boxes else 0


def _shared_out(blot: Blot, grid: Grid, size: float) -> list[tuple[tuple[int, int], Blot]]:
    """Digits in neighbouring cells may touch across the line between them."""
    if blot.box.size < 1.25 * size:
        return []
    places, counts = np.unique(np.column_stack(grid.places(blot.scatter)), axis=0, return_counts=True)
    places = places[counts > 0.5 * counts.sum() * size / (blot.box.size + size)]

    def share_of(place: Integers) -> Blot:
        return blot.portion(lambda points: (np.column_stack(grid.places(points)) == place).all(axis=1))[0]

    return [(tuple(place), share_of(place)) for place in places] if len(places) > 1 else []


def _without_empty_margins(cells: Table, is_open: list[bool]) -> Table:
    """Lines that merely run on a little make no row or column."""
    filled = np.array([[bool(cell.pieces) for cell in row] for row in cells])
    sides = filled[:, 0], filled[0], filled[:, -1], filled[-1]
    left, top, right, bottom = (int(is_open[side] and not each.any()) for side, each in enumerate(sides))
    return [row[left : len(row) - right] for row in cells[top : len(cells) - bottom]]
