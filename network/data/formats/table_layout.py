"""Which columns of a table are pixels and which is the label: by their names, or else by their values."""

import math
import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from network.arrays import Floats
from network.data.formats.squares import are_labels
from network.errors import FileError
from network.files import AnyPath

MOSTLY_PAPER = 0.8
_INDEX_NAME = re.compile(r"|unnamed: ?[\d.]+|index|idx|row|(image|row)?_? ?id", re.IGNORECASE)
_LABEL_NAME = re.compile(r"labels?|class|digit|target|y", re.IGNORECASE)
_NUMBERED = re.compile(r"\D*(\d{1,9})(?:x(\d{1,9}))?\D*", re.ASCII)  # pixel17, or 3x12 for row and column


class Layout(NamedTuple):
    first_pixel: int
    label: int | None
    doubt: str | None = None


def columns_by_name(path: AnyPath, header: list[str], width: int, count: int) -> list[int] | None:
    """The label's column, if there is one, and then the `count` pixels' in order. None if the header does not tell."""
    if not header or width > len(header) + 1:
        return None
    names = [""] * (width - len(header)) + header  # R leaves out the name of the index
    others = [column for column, name in enumerate(names) if not _INDEX_NAME.fullmatch(name)]
    pixels = [column for column in others if re.search(r"\d", names[column])]
    words = sorted(set(others) - set(pixels))
    if len(pixels) < count and len(words) <= 1:
        raise FileError(path, f"it has {len(pixels)} columns of pixels: expected 784")
    if len(pixels) != count:
        return None
    labels = [column for column in words if _LABEL_NAME.fullmatch(names[column])] or words
    if len(labels) > 1:
        raise FileError(
            path, f"{names[labels[0]]!r} and {names[labels[1]]!r} could both be the label: name one 'label'"
        )
    # Some tools sort columns by name, which puts pixel10 before pixel2.
    numbers = {column: match.groups("0") for column in pixels if (match := _NUMBERED.fullmatch(names[column]))}
    if len(numbers) == count:
        pixels.sort(key=lambda column: tuple(map(int, numbers[column])))
    return labels + pixels


def layout_by_values(path: AnyPath, outer: dict[int, Floats], table: NDArray[Any]) -> Layout:
    """`outer` has the exact values of the first two columns and the last."""
    side, last = math.isqrt(table.shape[1]), table.shape[1] - 1
    spare = table.shape[1] - side**2
    all_differ = len(np.unique(outer[0])) == len(table)
    if spare == 0 or (spare == 1 and all_differ and len(table) > 1 and _is_index(outer[0])):
        return Layout(spare, None)
    if spare == 2 and not all_differ:
        raise FileError(path, "it has two columns besides the pixels, and the first is not an index")

    front = spare - 1
    label_first, label_last = Layout(front + 1, front), Layout(front, last)
    # The corner pixel of a digit is always paper, so an end column that is not must be the label.
    paper = float(np.median(table[:100, 2:-1])) / 255
    front_is_paper, last_is_paper = (_is_paper(outer[column], paper) for column in (front, last))
    if front_is_paper and last_is_paper:  # every label is 0, and only MNIST's centring tells the two apart
        ink = np.abs(table[:, front + 1 :].mean(axis=0) - 255 * paper)[:-side].reshape(-1, side).sum(axis=0)
        return label_last if ink @ np.arange(side) < (side - 1) / 2 * ink.sum() else label_first
    if not front_is_paper and not last_is_paper:
        front_fits, last_fits = (_could_be_labels(outer[column], paper) for column in (front, last))
        if front_fits and last_fits:
            raise FileError(path, "the first and the last column could both be the label: add a header that names it")
        return label_last if last_fits else label_first
    if front_is_paper:
        return label_last
    if spare == 1 and len(table) > 2 and (outer[0] == np.arange(len(table))).all():
        doubt = (
            "its first column counts 0, 1, 2, … and is taken as labels; if it is an index, add a header that says so"
        )
        return label_first._replace(doubt=doubt)
    return label_first


def _could_be_labels(values: Floats, paper: float) -> bool:
    """And not a corner that a few pictures reach into."""
    return bool(are_labels(values).all() and np.mean([_is_paper(each, paper) for each in values[:200]]) < MOSTLY_PAPER)


def _is_index(values: Floats) -> bool:
    """Too many large numbers for labels with a slip among them, or else counting up past 9."""
    return bool((values > 9).mean() > 0.5 or (values[-1] > 9 and (np.diff(values) == 1).all()))


def _is_paper(values: Floats, paper: float) -> bool:
    return bool(np.isclose(values, paper, atol=0.02).all() or np.isclose(values, 255 * paper, atol=0.5).all())
