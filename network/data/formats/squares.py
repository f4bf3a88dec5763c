"""This module turns the small square pictures of a published data set into frames, whatever their size and range."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from network.arrays import Bytes, Floats
from network.data.dataset import DIGIT_LABELS, Dataset, as_label
from network.errors import FileError
from network.files import AnyPath
from network.ink.framing import FIT, centred
from network.ink.marks import PIXELS, SIDE, to_bytes
from network.stopping import stop_if_asked

SIDES = range(8, 129)
LARGEST_NUMBER = 999  # as a label
OVERSIZE = FIT + 3  # Writing that spans this many pixels is larger than MNIST's.
SOLID = 0.24  # Pictures with more than this share of ink show things, such as clothes, and not strokes.
SHARPNESS = 2.5  # The contrast of an enlarged picture is multiplied by this,
HAZE = 0.3  # and whatever is paler than this becomes paper.
AT_ONCE = 2_000  # pictures


def frames_of(path: AnyPath, squares: NDArray[Any]) -> Bytes:
    """Return a frame for each square. Writing that fills its square is shrunk to the size of MNIST's digits."""
    if not np.isfinite(squares).all():
        raise FileError(path, "some of its pixels are NaN or infinite")
    low, span = _range_of(squares)
    probe = (squares[:: 1 + len(squares) // AT_ONCE] - low) / span
    is_paper_high = np.median(probe[:, [0, -1]]) > 0.5 and np.median(probe[:, :, [0, -1]]) > 0.5
    if is_paper_high:  # A frame has 0 for paper, so the range is turned round.
        low = low + span
        span = -span
        probe = 1 - probe
    is_ink = probe > 0.25
    widths = is_ink.any(axis=1).sum(axis=1)
    heights = is_ink.any(axis=2).sum(axis=1)
    extent = np.median(np.maximum(widths, heights)) or FIT
    is_framed = squares.shape[1] == SIDE and (extent < OVERSIZE or probe.mean() > SOLID)
    parts = []
    for first in range(0, len(squares), AT_ONCE):
        stop_if_asked()
        some = ((squares[first : first + AT_ONCE] - low) / span).astype(np.float32)
        frames = some.reshape(-1, PIXELS) if is_framed else centred(_scaled(some, float(FIT / extent)))
        parts.append(to_bytes(frames))
    return np.concatenate(parts)


def _range_of(squares: NDArray[Any]) -> tuple[Any, Any]:
    """Return the low end of the values' range, and its length. For standardised data, each pixel has its own."""
    lows = squares.min(axis=0).astype(np.float32)
    highs = squares.max(axis=0).astype(np.float32)
    low, high = lows.min(), highs.max()
    is_standardised = low < 0 and np.mean(lows == low) < 0.1 and np.mean(highs == high) < 0.1
    if is_standardised:
        return lows, np.where(highs > lows, highs - lows, 1)
    if low >= 0 and high <= 1:
        return np.float32(0), np.float32(1)
    if low >= 0 and high > 127:
        return np.float32(0), np.float32(max(high, 255))
    return low, (high - low) or np.float32(1)


def _scaled(squares: Floats, factor: float) -> Floats:
    from PIL import Image

    from network.ink.photo.pixels import resized  # few files need pillow

    side = squares.shape[1]
    new_side = max(1, round(side * min(factor, 4)))
    # Resizing the identity matrix gives a matrix that resizes all of the squares at once.
    resize = resized(np.eye(side, dtype=np.float32), (new_side, side), Image.Resampling.BICUBIC)
    scaled: Floats = resize @ squares @ resize.T
    if factor > 1:  # Enlarging blurs, and a blur is not read as a digit.
        scaled = SHARPNESS * (scaled / (scaled.max(axis=(1, 2), keepdims=True) + 1e-9) - HAZE)
    return scaled.clip(0, 1)


def labelled(path: AnyPath, pixels: Bytes, labels: NDArray[Any], rows: list[int] | None = None) -> Dataset:
    """Make a dataset whose labels are text or whole numbers. `rows` are the row numbers to name in an error."""
    if labels.dtype.kind in "SU":
        texts = (each.decode(errors="replace") if isinstance(each, bytes) else each for each in labels.tolist())
        return Dataset.named(pixels, list(map(as_label, texts)))
    wrong = ~are_labels(labels)
    if wrong.any():
        row = int(wrong.argmax())
        expected = f"expected text, or a whole number up to {LARGEST_NUMBER}"
        raise FileError(path, f"row {rows[row] if rows else row + 1}: the label is {labels[row]:g}; {expected}")
    names = DIGIT_LABELS.copy() if labels.max() < 10 else list(map(str, range(int(labels.max()) + 1)))
    return Dataset(pixels, labels.astype(np.min_scalar_type(len(names))), names)


def are_labels(values: NDArray[Any]) -> NDArray[np.bool_]:
    return np.isin(values, np.arange(LARGEST_NUMBER + 1))
