"""Arrays as pictures, in the theme's colours."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from gui.widgets.painted import pill
from gui.widgets.theme import look, units
from network.arrays import Bytes, Floats
from network.ink.marks import SIDE

SHADES, GHOSTS = 128, 16


def rgb_image(rgb: Bytes) -> QImage:
    height, width, _ = rgb.shape
    return QImage(rgb.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def shaded(values: Floats, signed: bool = False, under: Floats | None = None) -> QImage:
    """A picture of a frame or a grid. Plain values run from paper at 0 to ink at 1. Signed ones run from
    orange at -1 to blue at 1, over a ghost of `under`."""
    grid, colours = values if values.ndim == 2 else values.reshape(SIDE, SIDE), look.colours
    steps = (np.fmin(np.fmax(grid, -1), 1) * SHADES + SHADES + 0.5).astype(np.intp)  # these make something of NaN too
    ghosts = 0 if under is None else (under.reshape(grid.shape).clip(0, 1) * (GHOSTS - 1)).astype(np.intp)
    ends = (colours.negative, colours.positive) if signed else (colours.ink, colours.ink)
    pixels = _shades(*(each.rgb() for each in (*ends, colours.paper, colours.edge)))[ghosts, steps]
    return QImage(pixels.tobytes(), grid.shape[1], grid.shape[0], QImage.Format.Format_RGB32).copy()


@cache
def _shades(*codes: int) -> NDArray[np.uint32]:
    """For each depth of ghost, the colours from -1 to 1."""
    low, high, paper, ghost = np.array([[code >> 16 & 255, code >> 8 & 255, code & 255] for code in codes], float)
    grounds = paper + (ghost - paper) * np.linspace(0, 1, GHOSTS)[:, None, None]
    amounts = np.linspace(-1, 1, 2 * SHADES + 1)[:, None]
    rgb = (grounds + (np.where(amounts > 0, high, low) - grounds) * np.abs(amounts)).round().astype(np.uint32)
    shades: NDArray[np.uint32] = 0xFF000000 | rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2]
    return shades


def to_unit(values: Floats) -> Floats:
    """Scaled so that the largest is ±1."""
    scaled: Floats = values / (np.abs(values).max() or 1)
    return scaled


def paint_tile(painter: QPainter, rect: QRectF, image: QImage, border: QColor | None = None) -> None:
    """With a hairline round it, or else a `border` that marks it out."""
    rect = QRectF(rect.toRect())
    painter.drawImage(rect.adjusted(1, 1, -1, -1), image)
    pill(painter, rect, None, border or look.colours.line, units(0.5), 2 if border else 1)
