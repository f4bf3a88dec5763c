"""Reads a page that has tables: each cell as a little page of its own, and then what stands round them."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from network.arrays import Floats, Mask
from network.data.pages.glyphs import OTHER, WORD
from network.ink.marks import Box, box_of, middles_of
from network.ink.page import DIGIT_HEIGHT
from network.reading.candidates import Candidate
from network.reading.cells import cells_of
from network.reading.found import DOUBTFUL, Row
from network.reading.reading import CellReading, Reading
from network.reading.totals import wrong_sums

if TYPE_CHECKING:  # these need scipy, which strokes do not
    from network.finder.grids import Grid
    from network.finder.look import Look
    from network.finder.pictures import PictureSurvey

MAX_CELLS = 10_000
TALLEST = 1.15  # of a cell. Taller writing takes no notice of the lines.
ASTRIDE = 0.3  # if this share of the digits stand on an upright line, they take no notice of it either
ONE_DIGIT_WIDE = 1.4  # of a cell's height
WORDS_TO_A_NUMBER = 2  # a column with more is a column of words
HEADING_ROWS = 2  # at most
WORD_GAP = 0.6  # of a digit's height: marks that are closer belong together
ENDLESS = 6  # squares each way, from which a grid with no border is squared paper

ReadLines = Callable[[Sequence[Candidate]], Reading]


def read_tables(survey: "PictureSurvey", candidates: Sequence[Candidate], read_lines: ReadLines) -> Reading:
    """Return the reading of a picture, with the cells of each table that it has."""
    look = survey.looks[0]
    loose = list(candidates)
    tables: list[list[list[CellReading]]] = []
    taken: list[Grid] = []
    for grid in survey.grids:
        boxes = look.on_the_page(np.array([each.box for each in loose]).reshape(-1, 4))
        is_inside = grid.holds(middles_of(boxes))
        is_digit = np.array([each.kind.isdigit() and each.chance > 0.5 for each in loose], bool)
        is_taken = any(other.holds(grid.crossings.mean(keepdims=True)).all() for other in taken)
        if is_taken or not _is_a_table(grid, boxes[is_inside & is_digit], int(np.sum(is_digit & ~is_inside))):
            continue
        held = defaultdict(list)
        inside = list(compress(loose, is_inside))
        for candidate, place in zip(inside, _places(inside, boxes[is_inside], grid, look), strict=True):
            held[place].append(candidate)
        corners = survey.on_the_ink(grid.crossings / look.zoom + look.origin)
        cells = [
            [
                _read_cell(box_of(corners[row : row + 2, column : column + 2]), held[row, column], read_lines)
                for column in range(grid.shape[1])
            ]
            for row in range(grid.shape[0])
        ]
        tables.append(_with_problems(_without_empty_margins(cells, grid.is_open)))
        taken.append(grid)
        loose = [each for each, is_held in zip(loose, is_inside, strict=True) if not is_held]
    outside = read_lines(loose)
    return replace(outside, lines=_in_order(outside.lines, tables), cells=tables) if tables else outside


def _places(marks: Sequence[Candidate], boxes: Floats, grid: "Grid", look: "Look") -> list[tuple[int, int]]:
    """Return the row and column of each mark.

    In merged cells, writing stays together where it begins. Words go into the first of them, as in a spreadsheet.
    """
    from network.finder.grids import merged_cells

    merged = merged_cells(grid, look)
    rows, columns = grid.places(middles_of(boxes))
    for number in np.flatnonzero(np.bincount(merged.ravel()) > 1):
        own = sorted(np.flatnonzero(merged[rows, columns] == number).tolist(), key=lambda each: boxes[each, 0])
        for count, mark in enumerate(own):
            left, top, _, bottom = boxes[mark]
            _, tops, rights, bottoms = boxes[own[:count]].T
            is_just_before = (left - rights < WORD_GAP * DIGIT_HEIGHT) & (tops < bottom) & (top < bottoms)
            if marks[mark].kind == WORD:
                rows[mark], columns[mark] = np.argwhere(merged == number)[0]
            elif is_just_before.any():
                before = own[is_just_before.argmax()]
                rows[mark], columns[mark] = rows[before], columns[before]
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def _read_cell(box: Box, marks: Sequence[Candidate], read_lines: ReadLines) -> CellReading:
    """Read a cell's lines as one row. One that begins with a word, such as Quiz 1, is a name and no number."""
    reading = read_lines(marks)
    row = Row.of(reading.lines)
    if row.found and row.found[0].is_word:
        row = Row(row.found[:1], [OTHER], row.found[0].confidence, [OTHER])
    else:
        row = replace(row, confidence=reading.trust * row.confidence)
    return CellReading(box, row, Box.around(each.mark.box for each in marks) if marks else None)


def _with_problems(cells: list[list[CellReading]]) -> list[list[CellReading]]:
    """Mark each cell that does not go with the rest of its table."""
    meant = cells_of([[cell.text for cell in row] for row in cells])
    is_among_words = _among_words(cells)
    in_sums = wrong_sums(meant)

    def problem(row: int, column: int) -> str:
        if is_among_words[row, column]:  # there, a 50 may be SO
            return "it stands among words"
        if meant[row][column].is_ambiguous:
            return f"{meant[row][column].text} could mean thousands or decimals"
        return in_sums.get((row, column), "")

    return [
        [replace(cell, problem=problem(row, column)) for column, cell in enumerate(own)]
        for row, own in enumerate(cells)
    ]


def _among_words(cells: list[list[CellReading]]) -> Mask:
    """Tell which numbers are in a column of words, or in a heading. There, an unsure number may well be a letter."""

    def where(test: Callable[[CellReading], object]) -> Mask:
        return np.array([[bool(test(cell)) for cell in row] for row in cells], bool, ndmin=2)

    is_number = where(lambda cell: cell.has_digits)
    is_word = where(lambda cell: cell.text.strip("-")) & ~is_number
    is_unsure = is_number & where(lambda cell: cell.row.confidence < DOUBTFUL)
    is_of_words = is_word.sum(axis=0) > WORDS_TO_A_NUMBER * is_number.sum(axis=0)
    is_heading = (is_word | is_unsure).sum(axis=1) > WORDS_TO_A_NUMBER * (is_number & ~is_unsure).sum(axis=1)
    is_heading &= is_word.any(axis=1) & (np.arange(len(cells)) < HEADING_ROWS)
    is_among_words: Mask = is_number & (is_of_words | is_heading[:, None])
    return is_among_words


def _is_a_table(grid: "Grid", digits: Floats, outside: int) -> bool:
    """Return False for squared paper, a frame, or the boxes of a form.

    `digits` has the boxes of those in the grid, and `outside` counts the others.
    """
    rows, columns = grid.shape
    width, height = grid.step
    if rows * columns > MAX_CELLS or (rows == 1 and (columns == 1 or width < ONE_DIGIT_WIDE * height)):
        return False
    if sum(grid.is_open) > 2 and min(grid.shape) >= ENDLESS and math.isclose(width, height, rel_tol=0.1):
        return False
    is_unused = len(digits) < (columns if rows == 1 else 1)
    if is_unused and outside > len(digits):  # the page is about what stands round it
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


def with_typed_cells(reading: Reading, typed: Mapping[Box, str]) -> Reading:
    """Return the reading with the texts that the user has typed into cells, which are known by their boxes."""
    if not typed:
        return reading

    def corrected(cell: CellReading) -> CellReading:
        if cell.box not in typed:
            return cell
        return replace(cell, row=Row(cell.row.found, typed[cell.box].split(), 1, [OTHER]), is_typed=True)

    held = {each for table in reading.cells for row in table for cell in row for each in cell.row.found}
    outside = [line for line in reading.lines if not held.issuperset(line.found)]
    cells = [_with_problems([list(map(corrected, row)) for row in table]) for table in reading.cells]
    return replace(reading, lines=_in_order(outside, cells), cells=cells)


def _in_order(outside: Sequence[Row], tables: Sequence[list[list[CellReading]]]) -> tuple[Row, ...]:
    blocks = [[line] for line in outside] + [[Row.of([cell.row for cell in row]) for row in table] for table in tables]
    return tuple(line for block in sorted(blocks, key=_top) for line in block)


def _top(lines: Sequence[Row]) -> float:
    return min((each.mark.upright.top for line in lines for each in line.found), default=math.inf)
