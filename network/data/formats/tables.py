"""Tables of digits, a row each, or one digit as 28 rows of 28."""

import numpy as np

from network.arrays import Bytes
from network.data.dataset import Dataset
from network.data.formats.table_layout import Layout, are_digits, columns_by_name, layout_by_values
from network.data.formats.table_text import Chunk, TableText
from network.errors import FileError
from network.files import AnyPath
from network.ink.marks import PIXELS, SIDE

FAINTEST = 16  # no row of real 0..255 ink peaks below this


def read_table(path: AnyPath) -> Dataset:
    text = TableText(path)
    if text.width in (SIDE, SIDE + 1):
        return _read_square(path, text)
    named = columns_by_name(path, text.header, text.width)
    if named is None and not PIXELS <= text.width <= PIXELS + 2:
        raise FileError(
            path,
            f"row {text.first_row} has {text.width} values: expected 784 pixels, perhaps with a label and an index, "
            "or 28 rows of 28",
        )
    return _read_rows(path, text, named)


def _read_square(path: AnyPath, text: TableText) -> Dataset:
    rows, values = next(text.chunks())
    has_index = text.width > SIDE
    if len(rows) != SIDE or (has_index and (np.diff(values[:, 0]) != 1).any()):
        raise FileError(path, f"a table {text.width} wide should be one picture: 28 rows of 28 values")
    values = values[:, has_index:]
    top = 1 if values.max() < FAINTEST else 255
    _check_range(path, Chunk(rows, values), top)
    return Dataset.unlabelled(_ink_is_high(np.rint(values * (255 / top)).astype(np.uint8).reshape(1, PIXELS)))


def _read_rows(path: AnyPath, text: TableText, named: list[int] | None) -> Dataset:
    # Only the first two columns and the last can be anything but pixels. Which they are may show only late
    # in the file, so they are kept exactly, and the rest as a byte each.
    content, rows, outer_parts, top = bytearray(), [], [], 0
    # A sheet that is handed out to be filled in has a label column with nothing in it.
    empty = named.pop(0) if named and len(named) > PIXELS and text.starts_empty(named[0]) else None
    for chunk in text.chunks(named, empty):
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
    first, label_column, doubt = (
        Layout(width - PIXELS, 0 if width > PIXELS else None) if named else layout_by_values(path, outer, table)
    )
    for column, values in outer.items():
        if first <= column < first + PIXELS:
            _check_range(path, Chunk(rows, values[:, None]), top or 255)
            table[:, column] = np.rint(values * (255 / (top or 255)))
    pixels = _ink_is_high(table[:, first : first + PIXELS])
    if label_column is None:
        return Dataset.unlabelled(pixels)
    labels = outer[label_column]
    if (wrong := ~are_digits(labels)).any():
        raise FileError(path, f"row {rows[wrong.argmax()]}: the label is {labels[wrong.argmax()]:g}, not a digit")
    return Dataset(pixels, labels.astype(np.uint8), doubt=doubt)


def _check_range(path: AnyPath, chunk: Chunk, top: int) -> None:
    if chunk.values.min() < 0 or chunk.values.max() > top * 1.001:
        row, column = np.argwhere((chunk.values < 0) | (chunk.values > top * 1.001))[0]
        raise FileError(path, f"row {chunk.rows[row]}: the value {chunk.values[row, column]:g} is outside 0 to {top}")


def _ink_is_high(pixels: Bytes) -> Bytes:
    """MNIST has 0 for paper, but a table made from a scan has 255."""
    border = np.r_[:SIDE, PIXELS - SIDE : PIXELS]
    return np.subtract(255, pixels, out=pixels) if np.median(pixels[:100, border]) > 127 else pixels
