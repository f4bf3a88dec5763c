"""Names for the kinds of array that are passed around."""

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
    return type(columns)(*(each[chosen] for each in columns))


def stacked(parts: Sequence[Columns]) -> Columns:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))
