"""This module names the kinds of array that Inkling passes around."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Bytes = NDArray[np.uint8]
Points = NDArray[np.complexfloating[Any, Any]]  # each is x + iy, so that turning and scaling are one multiplication
Mask = NDArray[np.bool_]

Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])  # a named tuple of arrays, with a row for each thing


def rows_of(columns: Columns, chosen: Mask | Integers) -> Columns:
    """Return the chosen rows of each array in a named tuple."""
    return type(columns)(*(each[chosen] for each in columns))


def stacked(parts: Sequence[Columns]) -> Columns:
    """Join several named tuples of arrays into one, by putting their rows one after another."""
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))
