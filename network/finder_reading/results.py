"""Works out the sums of a page, and marks those that state their result."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from network.data.notation import plain
from network.finder_reading.found import Row
from network.reading.reading import DOUBTFUL
from network.reading.sums import NoResult, agree, formula_of, work_out


class Sum(NamedTuple):
    """A line with an = in it. With `obstacle`, it has neither a result nor a check."""

    line: Row
    is_stated: bool  # it goes on after its last =
    value: str | None  # of what stands before that =, or before the first that is wrong, if it was read rightly
    check: bool | None = None  # whether what it states is true
    obstacle: str | None = None

    @property
    def result(self) -> str | None:
        return None if self.is_stated or self.obstacle else self.value


def sums_in(lines: Sequence[Row]) -> list[Sum]:
    """Return each line that has an =. Several sums may stand side by side, as on a worksheet."""
    sums = []
    for above, line in pairwise([None, *lines]):
        assert line is not None
        side_by_side = [part for part in line.parts if "=" in plain(part.written)[1:]]
        for each in side_by_side if len(side_by_side) > 1 else [line]:
            if "=" in plain(each.written) and len(each.found) > 1:
                sums.append(_worked_out(each, above))
    return sums


def _worked_out(line: Row, above: Row | None) -> Sum:
    is_stated = not plain(line.written).endswith("=")
    value = check = None
    try:
        if above and _goes_on_from(above, line):
            raise NoResult("the sum may have begun on the line above")
        sides = formula_of(line.written).split("=")
        wrong = [left for left, right in pairwise(sides) if not agree(left, right)] if is_stated else []
        value = work_out(wrong[0] if wrong else sides[-2])
        check = not wrong if is_stated else None
        _be_sure_of(line)
    except NoResult as problem:
        return Sum(line, is_stated, value, obstacle=_doubt_about(line) or str(problem))
    return Sum(line, is_stated, value, check)


def _goes_on_from(above: Row, line: Row) -> bool:
    is_unfinished = "=" not in "".join(above.numbers) and not all(each.is_unread for each in above.found)
    return is_unfinished and (above.numbers[-1][-1] in "+-×÷/(" or line.numbers[0][0] in "+-×÷/")


def _be_sure_of(line: Row) -> None:
    if _doubt_about(line) or line.confidence < DOUBTFUL**2:
        raise NoResult("the line as a whole may be misread")


def _doubt_about(line: Row) -> str | None:
    weakest = min(line.found, key=lambda each: each.confidence)
    return f"check the {weakest.text}, which may be misread" if weakest.is_doubtful else None
