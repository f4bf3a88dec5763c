"""Reads a page that has tables: each cell as a little page of its own, and then what stands round them."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from network.arrays import Floats
from network.data.pages.glyphs import OTHER
from network.finder_reading.candidates import Candidate
from network.finder_reading.found import Row
from network.finder_reading.reading import CellReading, Reading
from network.ink.marks import box_of, middles_of

if TYPE_CHECKING:  # these need scipy, which strokes do not
    from network.finder.grids import Grid
    from network.finder.pictures import PictureSurvey

MAX_CELLS = 10_000
TALLEST = 1.15  # of a cell. Taller writing takes no notice of the lines.
ASTRIDE = 0.3  # if this share of the digits stand on an upright line, they take no notice of it either
ONE_DIGIT_WIDE = 1.4  # of a cell's height
WORDS_TO_A_NUMBER = 2  # a column with more is a column of words
ENDLESS = 6  # squares each way, from which a grid with no border is squared paper

ReadLines = Callable[[Sequence[Candidate]], Reading]


def read_tables(survey: "PictureSurvey", candidates: Sequence[Candidate], read_lines: ReadLines) -> Reading:
    look = survey.looks[0]
    loose = list(candidates)
    tables: list[list[list[CellReading]]] = []
    taken: list[Grid] = []
    for grid in survey.grids:
        boxes = look.on_the_page(np.array([each.box for each in loose]).reshape(-1, 4))
        is_inside = grid.holds(middles_of(boxes))
        is_digit = np.array([each.kind.isdigit() and each.chance > 0.5 for each in loose], bool)
        if any(other.holds(grid.crossings.mean(keepdims=True)).all() for other in taken) or not _is_a_table(
            grid, boxes[is_inside & is_digit]
        ):
            continue
        held = defaultdict(list)
        for candidate, row, column in zip(loose, *grid.places(middles_of(boxes)), strict=True):
            held[row, column].append(candidate)
        corners = survey.on_the_ink(grid.crossings / look.zoom + look.origin)
        cells = [
            [
                CellReading(
                    box_of(corners[row : row + 2, column : column + 2]), _cell_row(read_lines(held[row, column]))
                )
                for column in range(grid.shape[1])
            ]
            for row in range(grid.shape[0])
        ]
        tables.append(_with_numbers_among_words(_without_empty_margins(cells, grid.is_open)))
        taken.append(grid)
        loose = [each for each, is_held in zip(loose, is_inside, strict=True) if not is_held]
    outside = read_lines(loose)
    return replace(outside, lines=_in_order(outside.lines, tables), cells=tables) if tables else outside


def _cell_row(reading: Reading) -> Row:
    """Return a cell's lines as one row. One that begins with a word, such as Quiz 1, is a name and no number."""
    row = Row.of(reading.lines)
    if row.found and row.found[0].is_word:
        return Row(row.found[:1], [OTHER], row.found[0].confidence, [OTHER])
    return replace(row, confidence=reading.trust * row.confidence)


def _with_numbers_among_words(cells: list[list[CellReading]]) -> list[list[CellReading]]:
    """Mark each number in a column of words."""
    is_word = np.array([[any(each.is_word for each in cell.row.found) for cell in row] for row in cells], bool, ndmin=2)
    is_number = np.array([[bool(cell.text) for cell in row] for row in cells], bool, ndmin=2) & ~is_word
    is_odd = is_number & (is_word.sum(axis=0) > WORDS_TO_A_NUMBER * is_number.sum(axis=0))
    return [
        [replace(cell, is_among_words=odd) for cell, odd in zip(row, odds, strict=True)]
        for row, odds in zip(cells, is_odd.tolist(), strict=False)
    ]


def _is_a_table(grid: "Grid", digits: Floats) -> bool:
    """Return False for squared paper, a frame, or the boxes of a form. `digits` has the boxes of those in the grid."""
    rows, columns = grid.shape
    width, height = grid.step
    if rows * columns > MAX_CELLS or (rows == 1 and (columns == 1 or width < ONE_DIGIT_WIDE * height)):
        return False
    if sum(grid.is_open) > 2 and min(grid.shape) >= ENDLESS and math.isclose(width, height, rel_tol=0.1):
        return False
    if not len(digits):
        return not any(grid.is_open)
    spans = digits[:, 2:] - digits[:, :2]
    left, right = (grid.places(middles_of(digits) + way * spans[:, 0] / 4)[1] for way in (-1, 1))
    return bool(np.median(spans[:, 1]) < TALLEST * height and np.mean(left != right) < ASTRIDE)


def _without_empty_margins(cells: list[list[CellReading]], is_open: Sequence[bool]) -> list[list[CellReading]]:
    """Drop an empty row or column on an open side, where the lines merely run on a little."""
    filled = np.array([[bool(cell.text) for cell in row] for row in cells])
    sides = filled[:, 0], filled[0], filled[:, -1], filled[-1]
    left, top, right, bottom = (int(is_open[side] and not each.any()) for side, each in enumerate(sides))
    return [row[left : len(row) - right] for row in cells[top : len(cells) - bottom]]


def _in_order(outside: Sequence[Row], tables: Sequence[list[list[CellReading]]]) -> tuple[Row, ...]:
    blocks = [[line] for line in outside] + [[Row.of([cell.row for cell in row]) for row in table] for table in tables]
    return tuple(line for block in sorted(blocks, key=_top) for line in block)


def _top(lines: Sequence[Row]) -> float:
    return min((each.mark.upright.top for line in lines for each in line.found), default=math.inf)
