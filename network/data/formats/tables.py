"""This module reads a table that has a small square picture in each row, or one picture as 28 rows of 28."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from network.arrays import Bytes, Floats
from network.data.dataset import Dataset, as_label
from network.data.formats.squares import SIDES, frames_of, labelled
from network.data.formats.table_layout import ColumnRoles, columns_by_name, roles_by_values
from network.data.formats.table_text import Chunk, TableText
from network.errors import FileError
from network.files import AnyPath
from network.ink.marks import PIXELS, SIDE

FAINTEST = 16  # On a scale of 0..255, every real picture has some ink at least this dark.


def read_table(path: AnyPath) -> Dataset:
    text = TableText(path)
    if text.width in (SIDE, SIDE + 1):
        return _read_one_picture(path, text)
    side = _side_for(text.width) or SIDE
    columns, empty_column = _choose_columns(path, text, side**2)
    read = _read_frames if side == SIDE and not text.starts_negative else _read_any_squares
    pixels, labels, rows, doubt = read(path, text.chunks(columns, empty_column), columns is not None)
    if labels is None:
        return Dataset.unlabelled(pixels)
    data = labelled(path, pixels, labels, rows)
    if text.words:
        words = {str(number): word for word, number in text.words.items()}
        data = Dataset.named(pixels, [as_label(words.get(each, each)) for each in data.truths.tolist()])
    return replace(data, doubt=doubt)


def _side_for(width: int) -> int | None:
    """Return the side of the square in a row of so many values, which may also hold a label and an index."""
    side = math.isqrt(width)
    return side if side in SIDES and width - side**2 <= 2 else None


def _choose_columns(path: AnyPath, text: TableText, pixel_count: int) -> tuple[list[int] | None, int | None]:
    """Return the columns to read, with any label first, or None if only their values can tell.

    Also return the label's column if it is empty, as in a sheet that is handed out to be filled in.
    """
    spare = text.width - pixel_count
    columns = columns_by_name(path, text.header, text.width, pixel_count)
    has_an_empty_label = spare == 1 and text.gaps == [0]
    if columns is None and text.gaps and not has_an_empty_label and _side_for(text.width - len(text.gaps)):
        column = text.gaps[0] + 1
        raise FileError(path, f"column {column} is empty in row {text.first_row}: delete that column, or fill it in")
    if columns is None and not 0 <= spare <= 2:
        raise FileError(
            path,
            f"row {text.first_row} has {text.width} values: expected 784 pixels or another square number, perhaps "
            "with a label and an index, or 28 rows of 28",
        )
    if columns is None and spare == 1:
        last = text.width - 1
        if text.starts_with_a_word(0):
            columns = list(range(text.width))
        elif text.starts_with_a_word(last):
            columns = [last, *range(last)]
        else:
            text.label_columns = [0]  # A later row may still have a word there.
    if columns is None or len(columns) == pixel_count:
        return columns, None
    text.label_columns = columns[:1]
    if text.starts_empty(columns[0]):
        return columns[1:], columns[0]
    return columns, None


class _Rows(NamedTuple):
    pixels: Bytes
    labels: Floats | None
    rows: list[int]
    doubt: str | None


def _read_any_squares(path: AnyPath, chunks: Iterator[Chunk], is_ordered: bool) -> _Rows:
    """Read squares of any size and range. The range is known only at the end, so all values are held as floats."""
    parts = [Chunk(chunk.rows, chunk.values.astype(np.float32)) for chunk in chunks]
    table = np.concatenate([part.values for part in parts])
    rows = [row for part in parts for row in part.rows]
    width = table.shape[1]
    side = math.isqrt(width)
    outer = {column: table[:, column].astype(float) for column in (0, 1, width - 1)}
    first, label_column, doubt = _roles(path, outer, table, is_ordered)
    pixels = frames_of(path, table[:, first : first + side**2].reshape(-1, side, side))
    return _Rows(pixels, None if label_column is None else outer[label_column], rows, doubt)


def _roles(path: AnyPath, outer: dict[int, Floats], table: NDArray[Any], is_ordered: bool) -> ColumnRoles:
    """Find the pixels and the label. If the columns are ordered, any label has already been put first."""
    if not is_ordered:
        return roles_by_values(path, outer, table)
    has_label = table.shape[1] > math.isqrt(table.shape[1]) ** 2
    return ColumnRoles(first_pixel=1, label=0) if has_label else ColumnRoles(first_pixel=0, label=None)


def _read_one_picture(path: AnyPath, text: TableText) -> Dataset:
    """Read 28 rows of 28 pixels, which may each start with their row number."""
    rows, values = next(text.chunks())
    has_index = text.width > SIDE
    if len(rows) != SIDE or (has_index and (np.diff(values[:, 0]) != 1).any()):
        raise FileError(path, f"a table {text.width} wide should be one picture: 28 rows of 28 values")
    if has_index:
        values = values[:, 1:]
    top = 1 if values.max() < FAINTEST else 255
    _check_range(path, Chunk(rows, values), top)
    pixels = np.rint(values * (255 / top)).astype(np.uint8).reshape(1, PIXELS)
    return Dataset.unlabelled(_with_paper_at_zero(pixels))


def _read_frames(path: AnyPath, chunks: Iterator[Chunk], is_ordered: bool) -> _Rows:
    """Read rows of 784 pixels, as one byte each to save memory.

    The first two columns and the last may be an index or a label, and that may show only late in the file.
    So these outer columns are also kept exactly.
    """
    content = bytearray()
    rows = []
    outer_parts = []
    top = 0  # This becomes 1 or 255, once some ink shows which scale the table has.
    for chunk in chunks:
        inner = chunk.values[:, 2:-1]
        peaks = inner.max(axis=1)
        if not top and peaks.any():
            top = 255 if np.median(peaks[peaks != 0]) >= FAINTEST else 1
        _check_range(path, Chunk(chunk.rows, inner), top or 1)
        faint = (peaks > 0) & (peaks <= 1)
        if top == 255 and faint.any():
            raise FileError(path, f"row {chunk.rows[faint.argmax()]} runs from 0 to 1, but other rows run to 255")
        scaled = np.zeros(chunk.values.shape, np.uint8)
        are_bytes = top == 255 and inner.dtype.kind == "i"
        scaled[:, 2:-1] = inner if are_bytes else np.rint(inner * (255 / (top or 1)))
        content += scaled.tobytes()
        rows += chunk.rows
        outer_parts.append(chunk.values[:, [0, 1, -1]].astype(float))

    table = np.frombuffer(content, np.uint8).reshape(len(rows), -1)
    width = table.shape[1]
    outer = dict(zip((0, 1, width - 1), np.concatenate(outer_parts).T, strict=True))
    first, label_column, doubt = _roles(path, outer, table, is_ordered)
    for column, values in outer.items():
        if first <= column < first + PIXELS:
            _check_range(path, Chunk(rows, values[:, None]), top or 255)
            table[:, column] = np.rint(values * (255 / (top or 255)))
    pixels = _with_paper_at_zero(table[:, first : first + PIXELS])
    return _Rows(pixels, None if label_column is None else outer[label_column], rows, doubt)


def _check_range(path: AnyPath, chunk: Chunk, top: int) -> None:
    if chunk.values.min() < 0 or chunk.values.max() > top * 1.001:
        row, column = np.argwhere((chunk.values < 0) | (chunk.values > top * 1.001))[0]
        raise FileError(path, f"row {chunk.rows[row]}: the value {chunk.values[row, column]:g} is outside 0 to {top}")


def _with_paper_at_zero(pixels: Bytes) -> Bytes:
    """Invert the pixels if their border is bright. MNIST has 0 for paper, but a table made from a scan has 255."""
    border = np.r_[:SIDE, PIXELS - SIDE : PIXELS]
    return np.subtract(255, pixels, out=pixels) if np.median(pixels[:100, border]) > 127 else pixels
