"""Reads a page that has tables: each cell as a little page of its own, and then what stands round them."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from network.ink.marks import Box, Cell, Ink, Table
from network.reading.parts import Part
from network.reading.reading import CellReading, Reading, Row

SPECK = 0.33  # of a table's writing. Alone in its cell, a speck has nothing beside it to show how small it is.


def read_tables(ink: Ink, parts: Sequence[Part], read_lines: Callable[[Sequence[Part]], Reading]) -> Reading:
    homes = {piece: cell.box for table in ink.tables for row in table for cell in row for piece in cell.pieces}
    held: dict[Box | None, list[Part]] = defaultdict(list)
    for part in parts:
        held[homes.get(part.key[0])].append(part)
    outside = read_lines(held[None])
    left_out = list(outside.left_out)

    def read_cell(cell: Cell, least: float) -> CellReading:
        own = held[cell.box]
        is_blank = not own or max(piece.box.size for part in own for piece, _ in part.keys) < least
        reading = Reading(left_out=tuple(own)) if is_blank else read_lines(own)
        left_out.extend(reading.left_out)
        row = Row.of(reading.lines)
        return CellReading(cell.box, replace(row, confidence=row.confidence * reading.trust))

    cells = [
        [[read_cell(cell, least) for cell in row] for row in table]
        for table in ink.tables
        for least in [SPECK * _usual_height(table)]
    ]
    blocks = [[line] for line in outside.lines] + [
        [Row.of([cell.row for cell in row]) for row in table] for table in cells
    ]
    lines = tuple(line for block in sorted(blocks, key=_top) for line in block)
    return Reading(lines, tuple(left_out), outside.trust, cells)


def _usual_height(table: Table) -> float:
    heights = np.array([max(piece.box.height for piece in cell.pieces) for row in table for cell in row if cell.pieces])
    return float(np.quantile(heights, 0.5, method="inverted_cdf", weights=heights**2)) if len(heights) else 0


def _top(lines: Sequence[Row]) -> float:
    return min((each.mark.upright.top for line in lines for each in line.found), default=math.inf)
