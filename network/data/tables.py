"""Tables of digits: which columns are pixels, which is the label, and how dark a value is."""

import re

import numpy as np

from network.arrays import Bytes, Floats
from network.data.records import FrameTable
from network.data.table_text import Chunk, TableText
from network.errors import FileError
from network.files import AnyPath, Pulse, no_pulse
from network.ink.marks import PIXELS, SIDE

_INDEX_NAME = re.compile(r"|unnamed: ?0|index|idx|row|(image|row)?_? ?id", re.IGNORECASE)
_PIXEL_NAME = re.compile(r".*\d.*")
FAINTEST = 16  # no row of real 0..255 ink peaks below this


def read_table(path: AnyPath, pulse: Pulse = no_pulse) -> FrameTable:
    text = TableText(path, pulse)
    if text.width not in (SIDE, SIDE + 1, PIXELS, PIXELS + 1, PIXELS + 2):
        raise FileError(
            path,
            f"row {text.first_row} has {text.width} values: expected 784 pixels, perhaps with a label and an index, "
            "or 28 rows of 28",
        )
    return _read_square(path, text) if text.width < PIXELS else _read_rows(path, text)


def _read_square(path: AnyPath, text: TableText) -> FrameTable:
    rows, values = next(iter(text))
    has_index = text.width > SIDE
    if len(rows) != SIDE or (has_index and (np.diff(values[:, 0]) != 1).any()):
        raise FileError(path, f"a table {text.width} wide should be one picture: 28 rows of 28 values")
    values = values[:, has_index:]
    top = 1 if values.max() < FAINTEST else 255
    _check_range(path, Chunk(rows, values), top)
    return FrameTable(_ink_is_high(np.rint(values * (255 / top)).astype(np.uint8).reshape(1, PIXELS)))


def _read_rows(path: AnyPath, text: TableText) -> FrameTable:
    # Only the first two columns and the last can be anything but pixels. Which they are may show only late
    # in the file, so they are kept exactly, and the rest as a byte each.
    content, rows, outer_parts, top = bytearray(), [], [], 0
    for chunk in text:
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

    table = np.frombuffer(content, np.uint8).reshape(len(rows), text.width)
    outer = dict(zip((0, 1, text.width - 1), np.concatenate(outer_parts).T, strict=True))
    first, label_column, doubt = _layout(path, text, outer, table)
    for column, values in outer.items():
        if first <= column < first + PIXELS:
            _check_range(path, Chunk(rows, values[:, None]), top or 255)
            table[:, column] = np.rint(values * (255 / (top or 255)))
    pixels = _ink_is_high(table[:, first : first + PIXELS])
    if label_column is None:
        return FrameTable(pixels)
    labels = outer[label_column]
    if (wrong := ~_are_digits(labels)).any():
        raise FileError(path, f"row {rows[wrong.argmax()]}: the label is {labels[wrong.argmax()]:g}, not a digit")
    return FrameTable(pixels, labels.astype(np.uint8), doubt)


def _layout(
    path: AnyPath, text: TableText, outer: dict[int, Floats], table: Bytes
) -> tuple[int, int | None, str | None]:
    """The first column of pixels, the column of labels, and any doubt about that."""
    spare, last = text.width - PIXELS, text.width - 1
    names = [""] * (text.width - len(text.header)) + text.header  # R leaves out the name of the index
    is_named = text.width - len(text.header) in (0, 1)
    named_index = is_named and bool(_INDEX_NAME.fullmatch(names[0]))
    words = [column for column in outer if is_named and not _PIXEL_NAME.fullmatch(names[column])][named_index:]
    if named_index + len(words) > spare and len(words) <= 1:
        raise FileError(path, f"it has {text.width - named_index - len(words)} columns of pixels: expected 784")
    if spare == 0:
        return 0, None, None
    all_differ = len(np.unique(outer[0])) == len(outer[0])
    if spare == 1 and (named_index or (not words and all_differ and len(table) > 1 and _is_index(outer[0]))):
        return 1, None, None
    if spare == 2 and not named_index and not all_differ:
        raise FileError(path, "it has two columns besides the 784 pixels, and the first is not an index")

    front = spare - 1
    label_first, label_last = (front + 1, front), (front, last)
    if words in ([front], [last]):
        return (*(label_first if words == [front] else label_last), None)
    # Without a name to go by: the corner pixel of a digit is always paper, so it never changes.
    paper = np.median(table[:100, 2:-1]) / 255
    front_is_paper, last_is_paper = (_is_paper(outer[column], paper) for column in (front, last))
    if front_is_paper and last_is_paper:  # every label is 0, and only MNIST's centring tells the two apart
        ink = np.abs(table[:, front + 1 :].mean(axis=0) - 255 * paper)[:-SIDE].reshape(-1, SIDE).sum(axis=0)
        return (*(label_last if ink @ np.arange(SIDE) < 13.45 * ink.sum() else label_first), None)
    if not front_is_paper and not last_is_paper:
        front_fits, last_fits = (_are_digits(outer[column]).all() for column in (front, last))
        if front_fits and last_fits:
            raise FileError(path, "the first and the last column could both be the label: add a header that names it")
        return (*(label_last if last_fits else label_first), None)
    if front_is_paper:
        return (*label_last, None)
    counts_up = spare == 1 and len(table) > 2 and (outer[0] == np.arange(len(table))).all()
    doubt = "its first column counts 0, 1, 2, … and is taken as labels; if it is an index, add a header that says so"
    return (*label_first, doubt if counts_up else None)


def _is_index(values: Floats) -> bool:
    """Too many large numbers for labels with a slip among them, or else counting up past 9."""
    return bool((values > 9).mean() > 0.5 or (values[-1] > 9 and (np.diff(values) == 1).all()))


def _is_paper(values: Floats, paper: float) -> bool:
    return bool(np.isclose(values, paper, atol=0.02).all() or np.isclose(values, 255 * paper, atol=0.5).all())


def _are_digits(values: Floats) -> np.typing.NDArray[np.bool_]:
    return np.isin(values, np.arange(10))


def _check_range(path: AnyPath, chunk: Chunk, top: int) -> None:
    if chunk.values.min() < 0 or chunk.values.max() > top * 1.001:
        row, column = np.argwhere((chunk.values < 0) | (chunk.values > top * 1.001))[0]
        raise FileError(path, f"row {chunk.rows[row]}: the value {chunk.values[row, column]:g} is outside 0 to {top}")


def _ink_is_high(pixels: Bytes) -> Bytes:
    """MNIST has 0 for paper, but a table made from a scan has 255."""
    border = np.r_[:SIDE, PIXELS - SIDE : PIXELS]
    return np.subtract(255, pixels, out=pixels) if np.median(pixels[:100, border]) > 127 else pixels
