"""Finds the columns and rows of a table that are totals, and the cells that keep one from adding up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from network.arrays import Floats, Integers
from network.reading.cells import Cell

NEARLY_ALL = 0.7  # the share of its places in which a total must be right to be taken for one
FEWEST_RIGHT = 3  # places, each with two terms or more

CellIndex = tuple[int, int]


class _Sum(NamedTuple):
    terms: list[CellIndex]
    total: CellIndex
    value: float  # of the terms
    holds: bool


def wrong_sums(cells: Sequence[Sequence[Cell]]) -> dict[CellIndex, str]:
    """Return what is wrong, for each cell that may be to blame.

    Those are the cells of a sum that fails, but for any that are also in a sum that holds.
    """
    values = np.array([[float(cell.number or "nan") for cell in row] for row in cells], ndmin=2)
    places = np.moveaxis(np.indices(values.shape), 0, -1)
    sums = [
        (line, each)
        for line, turned, their_places in (("row", values, places), ("column", values.T, places.transpose(1, 0, 2)))
        for way in (1, -1)  # a total may also come first
        for each in _sums_along_rows(turned[:, ::way], their_places[:, ::way])
    ]
    cleared = {place for _, each in sums if each.holds for place in (*each.terms, each.total)}
    problems: dict[CellIndex, str] = {}
    for line, each in sums:
        if not each.holds:
            stated = cells[each.total[0]][each.total[1]].text
            suspects = {*each.terms, each.total} - cleared or {each.total}
            problems |= dict.fromkeys(suspects, f"this {line} adds up to {each.value:.10g}, but its total is {stated}")
    return problems


def _sums_along_rows(values: Floats, places: Integers) -> Iterator[_Sum]:
    """Yield each row's sum, for every column that is the total of a run of those just before it.

    A cell with no number counts as 0. A total then stands for its terms, so that subtotals add up to a grand total.
    """
    terms = np.nan_to_num(values)
    is_used = np.zeros(values.shape[1], bool)
    for column in range(2, values.shape[1]):
        before = terms[:, column - 1 :: -1]
        sums = before.cumsum(axis=1)  # of the last 1, 2, 3... columns
        counts = (before != 0).cumsum(axis=1)
        is_stated = ~np.isnan(values[:, column, None]) & (counts > 0)
        holds = np.isclose(sums, values[:, column, None], rtol=1e-12)
        right = (holds & is_stated).sum(axis=0)
        is_total = (right >= NEARLY_ALL * is_stated.sum(axis=0)) & ((holds & (counts > 1)).sum(axis=0) >= FEWEST_RIGHT)
        if not is_total.any():
            continue
        best = int((right * is_total).argmax())
        run = [each for each in range(column - best - 1, column) if not is_used[each]]
        for row in np.flatnonzero(is_stated[:, best]):
            *own, total = map(tuple, places[row, [*run, column]].tolist())
            yield _Sum(own, total, float(sums[row, best]), bool(holds[row, best]))
        terms[:, run] = 0
        is_used[run] = True
