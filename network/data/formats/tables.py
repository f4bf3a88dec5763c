"""Tables of small square pictures, a row each, or one digit as 28 rows of 28."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from network.arrays import Bytes, Floats
from network.data.dataset import Dataset, as_label
from network.data.formats.squares import SIDES, frames_of, labelled
from network.data.formats.table_layout import Layout, columns_by_name, layout_by_values
from network.data.formats.table_text import Chunk, TableText
from network.errors import FileError
from network.files import AnyPath
from network.ink.marks import PIXELS, SIDE

FAINTEST = 16  # no row of real 0..255 ink peaks below this


def read_table(path: AnyPath) -> Dataset:
    text = TableText(path)
    if text.width in (SIDE, SIDE + 1):
        return _read_square(path, text)
    side = _side_for(text.width) or SIDE
    named = columns_by_name(path, text.header, text.width, side**2)
    has_an_empty_label = text.width == side**2 + 1 and text.gaps == [0]
    if named is None and text.gaps and not has_an_empty_label and _side_for(text.width - len(text.gaps)):
        column = text.gaps[0] + 1
        raise FileError(path, f"column {column} is empty in row {text.first_row}: delete that column, or fill it in")
    if named is None and not 0 <= text.width - side**2 <= 2:
        raise FileError(
            path,
            f"row {text.first_row} has {text.width} values: expected 784 pixels or another square number, perhaps "
            "with a label and an index, or 28 rows of 28",
        )
    worded = [end for end in (0, text.width - 1) if text.width == side**2 + 1 and text.starts_with_a_word(end)]
    if named is None and worded:
        named = [worded[0], *(column for column in range(text.width) if column != worded[0])]
    text.label_columns = named[: len(named) - side**2] if named else [0] * (text.width == side**2 + 1)
    # A sheet that is handed out to be filled in has a label column with nothing in it.
    empty = named.pop(0) if named and len(named) > side**2 and text.starts_empty(named[0]) else None
    read = _read_rows if side == SIDE and not text.starts_negative else _read_any_squares
    pixels, labels, rows, doubt = read(path, text.chunks(named, empty), named is not None)
    if labels is None:
        return Dataset.unlabelled(pixels)
    data, words = labelled(path, pixels, labels, rows), {str(number): word for word, number in text.words.items()}
    if words:
        data = Dataset.named(pixels, [as_label(words.get(each, each)) for each in data.truths.tolist()])
    return replace(data, doubt=doubt)


def _side_for(width: int) -> int | None:
    """Return the side of the square in a row of so many values, which may also hold a label and an index."""
    side = math.isqrt(width)
    return side if side in SIDES and width - side**2 <= 2 else None


class _Rows(NamedTuple):
    pixels: Bytes
    labels: Floats | None
    rows: list[int]
    doubt: str | None


def _read_any_squares(path: AnyPath, chunks: Iterator[Chunk], is_named: bool) -> _Rows:
    """Their range shows only at the end, so all of the values are held."""
    parts = [Chunk(chunk.rows, chunk.values.astype(np.float32)) for chunk in chunks]
    table, rows = np.concatenate([part.values for part in parts]), [row for part in parts for row in part.rows]
    width, side = table.shape[1], math.isqrt(table.shape[1])
    outer = {column: table[:, column].astype(float) for column in (0, 1, width - 1)}
    first, label_column, doubt = _layout(path, outer, table, is_named)
    pixels = frames_of(path, table[:, first : first + side**2].reshape(-1, side, side))
    return _Rows(pixels, None if label_column is None else outer[label_column], rows, doubt)


def _layout(path: AnyPath, outer: dict[int, Floats], table: NDArray[Any], is_named: bool) -> Layout:
    spare = table.shape[1] - math.isqrt(table.shape[1]) ** 2
    return Layout(spare, 0 if spare else None) if is_named else layout_by_values(path, outer, table)


def _read_square(path: AnyPath, text: TableText) -> Dataset:
    rows, values = next(text.chunks())
    has_index = text.width > SIDE
    if len(rows) != SIDE or (has_index and (np.diff(values[:, 0]) != 1).any()):
        raise FileError(path, f"a table {text.width} wide should be one picture: 28 rows of 28 values")
    values = values[:, has_index:]
    top = 1 if values.max() < FAINTEST else 255
    _check_range(path, Chunk(rows, values), top)
    return Dataset.unlabelled(_ink_is_high(np.rint(values * (255 / top)).astype(np.uint8).reshape(1, PIXELS)))


def _read_rows(path: AnyPath, chunks: Iterator[Chunk], is_named: bool) -> _Rows:
    # Only the first two columns and the last can be anything but pixels. Which they are may show only late
    # in the file, so they are kept exactly, and the rest as a byte each.
    content, rows, outer_parts, top = bytearray(), [], [], 0
    for chunk in chunks:
        inner = chunk.values[:, 2:-1]
        peaks = inner.max(axis=1)
        if not top and peaks.any():
            top = 255 if np.median(peaks[peaks != 0]) >= FAINTEST else 1
        _check_range(path, Chunk(chunk.rows, inner), top or 1)
        if top == 255 and (faint := (peaks > 0) & (peaks <= 1)).any():
            raise FileError(path, f"row {chunk.rows[faint.argmax()]} runs from 0 to 1, but other rows run to 255")
        scaled = np.zeros(chunk.values.shape, np.uint8)
        scaled[:, 2:-1] = inner if top == 255 and inner.dtype.kind == "i" else np.rint(inner * (255 / (top or 1)))
        content += scaled.tobytes()
        rows += chunk.rows
        outer_parts.append(chunk.values[:, [0, 1, -1]].astype(float))

    table = np.frombuffer(content, np.uint8).reshape(len(rows), -1)
    width = table.shape[1]
    outer = dict(zip((0, 1, width - 1), np.concatenate(outer_parts).T, strict=True))
    first, label_column, doubt = _layout(path, outer, table, is_named)
    for column, values in outer.items():
        if first <= column < first + PIXELS:
            _check_range(path, Chunk(rows, values[:, None]), top or 255)
            table[:, column] = np.rint(values * (255 / (top or 255)))
    pixels = _ink_is_high(table[:, first : first + PIXELS])
    return _Rows(pixels, None if label_column is None else outer[label_column], rows, doubt)


def _check_range(path: AnyPath, chunk: Chunk, top: int) -> None:
    if chunk.values.min() < 0 or chunk.values.max() > top * 1.001:
        row, column = np.argwhere((chunk.values < 0) | (chunk.values > top * 1.001))[0]
        raise FileError(path, f"row {chunk.rows[row]}: the value {chunk.values[row, column]:g} is outside 0 to {top}")


def _ink_is_high(pixels: Bytes) -> Bytes:
    """MNIST has 0 for paper, but a table made from a scan has 255."""
    border = np.r_[:SIDE, PIXELS - SIDE : PIXELS]
    return np.subtract(255, pixels, out=pixels) if np.median(pixels[:100, border]) > 127 else pixels
