"""Turns arrays into pictures in the theme's colours (heat maps)."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from gui.widgets.painted import paint_box
from gui.widgets.theme import theme, units
from network.arrays import Bytes, Floats
from network.ink.marks import SIDE

SHADES, BACKGROUND_SHADES = 128, 16


def rgb_image(rgb: Bytes) -> QImage:
    height, width, _ = rgb.shape
    return QImage(rgb.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def shaded(values: Floats, signed: bool = False, under: Floats | None = None) -> QImage:
    """Return a picture of a frame or a 2-D array. Plain values run from paper at 0 to ink at 1.

    Signed values run from orange at -1 to blue at 1. `under` is a second frame that shows faintly behind them.
    """
    grid = values if values.ndim == 2 else values.reshape(SIDE, SIDE)
    colours = theme.colours
    steps = (np.fmin(np.fmax(grid, -1), 1) * SHADES + SHADES + 0.5).astype(np.intp)  # NaN becomes -1
    darkest = BACKGROUND_SHADES - 1
    backgrounds = 0 if under is None else (under.reshape(grid.shape).clip(0, 1) * darkest).astype(np.intp)
    ends = (colours.negative, colours.positive) if signed else (colours.ink, colours.ink)
    pixels = _shades(*(each.rgb() for each in (*ends, colours.paper, colours.edge)))[backgrounds, steps]
    return QImage(pixels.tobytes(), grid.shape[1], grid.shape[0], QImage.Format.Format_RGB32).copy()


@cache
def _shades(*codes: int) -> NDArray[np.uint32]:
    """Return a lookup table with the colours from -1 to 1, for each shade of the background."""
    low, high, paper, grey = np.array([[code >> 16 & 255, code >> 8 & 255, code & 255] for code in codes], float)
    grounds = paper + (grey - paper) * np.linspace(0, 1, BACKGROUND_SHADES)[:, None, None]
    amounts = np.linspace(-1, 1, 2 * SHADES + 1)[:, None]
    rgb = (grounds + (np.where(amounts > 0, high, low) - grounds) * np.abs(amounts)).round().astype(np.uint32)
    shades: NDArray[np.uint32] = 0xFF000000 | rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2]
    return shades


def to_unit(values: Floats) -> Floats:
    """Scale values so that the largest is 1 or -1."""
    scaled: Floats = values / (np.abs(values).max() or 1)
    return scaled


def paint_tile(painter: QPainter, rect: QRectF, image: QImage, border: QColor | None = None) -> None:
    """Paint a small picture with a thin line round it, or with a `border` that highlights it."""
    rect = QRectF(rect.toRect())
    painter.drawImage(rect.adjusted(1, 1, -1, -1), image)
    paint_box(painter, rect, None, border or theme.colours.line, units(0.5), 2 if border else 1)
