"""Reads a page that has tables: each cell as a little page of its own, and then what stands round them."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from network.ink.marks import Box, Cell, Ink, Table
from network.reading.lines import LEGIBLE
from network.reading.parts import Part
from network.reading.reading import CellReading, Found, Reading, Row

SPECK = 0.33  # of a table's writing. Alone in its cell, a speck has nothing beside it to show how small it is.
SCRAP = 0.45  # likewise: a line this low above or below the writing is the tip of a neighbour
TRUST_IN_A_POOR_PLACE = 0.6
MOSTLY = 0.4
WORD = 1.5  # heights wide, at least
LONGEST_DASH = 0.5  # of a cell


def read_tables(ink: Ink, parts: Sequence[Part], read_lines: Callable[[Sequence[Part]], Reading]) -> Reading:
    homes = {piece: cell.box for table in ink.tables for row in table for cell in row for piece in cell.pieces}
    held: dict[Box | None, list[Part]] = defaultdict(list)
    for part in parts:
        held[homes.get(part.key[0])].append(part)
    outside = read_lines(held[None])
    left_out = list(outside.left_out)

    def read_cell(cell: Cell, height: float) -> CellReading:
        own = held[cell.box]
        is_small = all(piece.box.size < SPECK * height for part in own for piece, _ in part.keys)
        is_blank = is_small and not any(part.box.height > LEGIBLE and part.is_winding for part in own)
        reading = Reading(left_out=tuple(own)) if is_blank else read_lines(own)
        scraps = [line for line in reading.lines if len(reading.lines) > 1 and _height_of(line) < SCRAP * height]
        row = Row.of([line for line in reading.lines if line not in scraps])
        used = frozenset().union(*(each.keys for each in row.found))
        left_out.extend(part for part in own if not any(key[0] is part.key[0] for key in used))
        is_poor = cell.has_lost_ink or any(is_small or _may_be_a_rule(each, cell) for each in row.found)
        trust = reading.trust * TRUST_IN_A_POOR_PLACE**is_poor
        return CellReading(cell.box, replace(row, confidence=row.confidence * trust))

    cells = [
        _doubted_by_their_company([[read_cell(cell, height) for cell in row] for row in table])
        for table in ink.tables
        for height in [_usual_height(table)]
    ]
    return Reading(_in_order(outside.lines, cells), tuple(left_out), outside.trust, cells)


def with_typed_cells(reading: Reading, typed: Mapping[Box, str]) -> Reading:
    """With the texts that the user has typed into cells, which are known by their boxes."""
    if not typed:
        return reading

    def corrected(cell: CellReading) -> CellReading:
        if cell.box not in typed:
            return cell
        return CellReading(cell.box, Row(cell.row.found, typed[cell.box].split(), 1), is_typed=True)

    held = {each for table in reading.cells for row in table for cell in row for each in cell.row.found}
    outside = [line for line in reading.lines if not held.issuperset(line.found)]
    cells = [[list(map(corrected, row)) for row in table] for table in reading.cells]
    return replace(reading, lines=_in_order(outside, cells), cells=cells)


def _in_order(outside: Sequence[Row], tables: Sequence[list[list[CellReading]]]) -> tuple[Row, ...]:
    blocks = [[line] for line in outside] + [[Row.of([cell.row for cell in row]) for row in table] for table in tables]
    return tuple(line for block in sorted(blocks, key=_top) for line in block)


def _may_be_a_rule(found: Found, cell: Cell) -> bool:
    """Both boxes are the file's, which may lie on its side."""
    box = found.mark.box
    return found.text == "-" and max(box.width / cell.box.width, box.height / cell.box.height) > LONGEST_DASH


def _may_be_words(cell: CellReading) -> bool:
    found = cell.row.found
    return bool(found) and all(
        each.is_unread and each.mark.upright.width > WORD * each.mark.upright.height for each in found
    )


def _height_of(line: Row) -> float:
    return max((each.mark.upright.height for each in line.found), default=0)


def _doubted_by_their_company(table: list[list[CellReading]]) -> list[list[CellReading]]:
    """Among words, a 10 may be Jo. And where much is doubtful, the page may be the wrong way up."""
    is_filled = np.array([[bool(cell.text) for cell in row] for row in table])
    has_letters = np.array([["?" in cell.text for cell in row] for row in table])
    # A column of names says nothing against the numbers beside it.
    is_doubtful = np.array([[cell.is_doubtful and not _may_be_words(cell) for cell in row] for row in table])
    is_suspect = np.full(is_filled.shape, is_doubtful.sum() > max(3, MOSTLY * is_filled.sum()))
    for axis in (0, 1):
        is_suspect |= has_letters.sum(axis, keepdims=True) >= np.maximum(2, MOSTLY * is_filled.sum(axis, keepdims=True))
    return [
        [
            replace(cell, row=replace(cell.row, confidence=TRUST_IN_A_POOR_PLACE * cell.row.confidence))
            if wanted
            else cell
            for cell, wanted in zip(row, wanted_cells, strict=True)
        ]
        for row, wanted_cells in zip(table, is_suspect & is_filled, strict=True)
    ]


def _usual_height(table: Table) -> float:
    heights = np.array([max(piece.box.height for piece in cell.pieces) for row in table for cell in row if cell.pieces])
    return float(np.quantile(heights, 0.5, method="inverted_cdf", weights=heights**2)) if len(heights) else 0


def _top(lines: Sequence[Row]) -> float:
    return min((each.mark.upright.top for line in lines for each in line.found), default=math.inf)
