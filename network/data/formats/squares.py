"""Turns the small square pictures of a published data set into frames, whatever their size and range."""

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
OVERSIZE = FIT + 3
SOLID = 0.24  # the share of ink from which pictures show things, such as clothes, and not strokes
SHARPNESS, HAZE = 2.5, 0.3
AT_ONCE = 2_000


def frames_of(path: AnyPath, squares: NDArray[Any]) -> Bytes:
    """Writing that fills its square is shrunk to the size that the canvas gives it."""
    if not np.isfinite(squares).all():
        raise FileError(path, "some of its pixels are NaN or infinite")
    low, span = _range_of(squares)
    sample = (squares[:: 1 + len(squares) // AT_ONCE] - low) / span
    if np.median(sample[:, [0, -1]]) > 0.5 and np.median(sample[:, :, [0, -1]]) > 0.5:  # MNIST has 0 for paper
        low, span, sample = low + span, -span, 1 - sample
    extent = np.median(np.maximum(*((sample > 0.25).any(axis).sum(axis=1) for axis in (1, 2)))) or FIT
    is_framed = squares.shape[1] == SIDE and (extent < OVERSIZE or sample.mean() > SOLID)
    parts = []
    for first in range(0, len(squares), AT_ONCE):
        stop_if_asked()
        some = ((squares[first : first + AT_ONCE] - low) / span).astype(np.float32)
        parts.append(to_bytes(some.reshape(-1, PIXELS) if is_framed else centred(_scaled(some, float(FIT / extent)))))
    return np.concatenate(parts)


def _range_of(squares: NDArray[Any]) -> tuple[Any, Any]:
    """Each pixel may have been standardised by itself, and then paper has another value in each."""
    lows, highs = squares.min(axis=0).astype(np.float32), squares.max(axis=0).astype(np.float32)
    low, high = lows.min(), highs.max()
    if low < 0 and np.mean(lows == low) < 0.1 > np.mean(highs == high):
        return lows, np.where(highs > lows, highs - lows, 1)
    if low >= 0 and (high <= 1 or high > 127):  # and not a few shades of grey
        return np.float32(0), np.float32(1 if high <= 1 else max(high, 255))
    return low, high - low or np.float32(1)


def _scaled(squares: Floats, factor: float) -> Floats:
    from PIL import Image

    from network.ink.photo.pixels import resized  # few files need pillow

    side = squares.shape[1]
    shrink = resized(
        np.eye(side, dtype=np.float32), (max(1, round(side * min(factor, 4))), side), Image.Resampling.BICUBIC
    )
    scaled: Floats = shrink @ squares @ shrink.T
    if factor > 1:  # enlarging blurs, and a blur is not read as a digit
        scaled = SHARPNESS * (scaled / (scaled.max(axis=(1, 2), keepdims=True) + 1e-9) - HAZE)
    return scaled.clip(0, 1)


def labelled(path: AnyPath, pixels: Bytes, labels: NDArray[Any], rows: list[int] | None = None) -> Dataset:
    """Labels are text, or whole numbers. `rows` are their places in the file."""
    if labels.dtype.kind in "SU":
        names = [
            as_label(each.decode(errors="replace") if isinstance(each, bytes) else each) for each in labels.tolist()
        ]
        return Dataset.named(pixels, names)
    if (wrong := ~are_labels(labels)).any():
        row = int(wrong.argmax())
        expected = f"expected text, or a whole number up to {LARGEST_NUMBER}"
        raise FileError(path, f"row {rows[row] if rows else row + 1}: the label is {labels[row]:g}; {expected}")
    names = DIGIT_LABELS.copy() if labels.max() < 10 else list(map(str, range(int(labels.max()) + 1)))
    return Dataset(pixels, labels.astype(np.min_scalar_type(len(names))), names)


def are_labels(values: NDArray[Any]) -> NDArray[np.bool_]:
    return np.isin(values, np.arange(LARGEST_NUMBER + 1))
