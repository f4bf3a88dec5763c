"""Arrays as pictures, in the theme's colours."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from gui.widgets.painted import pill
from gui.widgets.theme import look, units
from network.arrays import Bytes, Floats
from network.ink.marks import SIDE


def rgb_image(rgb: Bytes) -> QImage:
    height, width, _ = rgb.shape
    return QImage(rgb.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def shaded(values: Floats, signed: bool = False, under: Floats | None = None) -> QImage:
    """A picture of a frame or a grid. Plain values run from paper at 0 to ink at 1. Signed ones run from
    orange at -1 to blue at 1, over a ghost of `under`."""
    grid, colours = values if values.ndim == 2 else values.reshape(SIDE, SIDE), look.colours
    amounts = np.fmin(np.abs(grid), 1)[..., None]  # fmin also makes something of NaN
    ground = _rgb(colours.paper)
    if under is not None:
        ground = ground + (_rgb(colours.edge) - ground) * under.reshape(amounts.shape)
    ends = (
        np.where(grid[..., None] > 0, _rgb(colours.positive), _rgb(colours.negative)) if signed else _rgb(colours.ink)
    )
    return rgb_image((ground + (ends - ground) * amounts).astype(np.uint8))


def _rgb(colour: QColor) -> Floats:
    return np.array([colour.red(), colour.green(), colour.blue()], np.float32)


def to_unit(values: Floats) -> Floats:
    """Scaled so that the largest is ±1."""
    scaled: Floats = values / (np.abs(values).max() or 1)
    return scaled


def paint_tile(painter: QPainter, rect: QRectF, image: QImage, border: QColor | None = None) -> None:
    """With a hairline round it, or else a `border` that marks it out."""
    rect = QRectF(rect.toRect())
    painter.drawImage(rect.adjusted(1, 1, -1, -1), image)
    pill(painter, rect, None, border or look.colours.line, units(0.5), 2 if border else 1)
