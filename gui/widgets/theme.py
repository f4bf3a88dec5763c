"""Colours and pictures that suit the system's light or dark theme.

Blue stands for positive and orange for negative: a pair that all common kinds of colour blindness tell apart.
"""

from importlib.resources import files
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QFont, QIcon, QImage, QPainter
from PySide6.QtWidgets import QWidget

from network.arrays import Bytes, Floats
from network.ink.marks import SIDE


class Colours(NamedTuple):
    paper: QColor
    ink: QColor
    muted: QColor
    faint: QColor
    positive: QColor
    negative: QColor
    series: tuple[str, ...]  # for curves


_LIGHT = Colours(
    paper=QColor("#ffffff"),
    ink=QColor("#1b2230"),
    muted=QColor("#5d6673"),
    faint=QColor("#d3d8df"),
    positive=QColor("#0b62b0"),
    negative=QColor("#c85a00"),
    series=("#0b62b0", "#c85a00", "#00805f", "#b0508c", "#6b6b6b", "#8a7400"),
)
_DARK = Colours(
    paper=QColor("#191c21"),
    ink=QColor("#eef1f5"),
    muted=QColor("#a3acb9"),
    faint=QColor("#434a54"),
    positive=QColor("#5ab4f0"),
    negative=QColor("#ffa23e"),
    series=("#5ab4f0", "#ffa23e", "#35c79a", "#e08fc0", "#bdbdbd", "#f0e442"),
)


def colours(widget: QWidget) -> Colours:
    """Ask at each painting, so that a change of theme shows at once."""
    return _DARK if widget.palette().window().color().lightness() < 128 else _LIGHT


def app_icon() -> QIcon:
    return QIcon(str(files("assets") / "icon.svg"))


def smooth_painter(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def scaled_font(widget: QWidget, factor: float, bold: bool = False) -> QFont:
    font = widget.font()
    font.setPointSizeF(font.pointSizeF() * factor)
    font.setBold(bold)
    return font


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * min(opacity, 1)) if opacity > 0 else 0)


def rgb_image(rgb: Bytes) -> QImage:
    height, width, _ = rgb.shape
    return QImage(rgb.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def shaded(values: Floats, theme: Colours, signed: bool = False, under: Floats | None = None) -> QImage:
    """A picture of a frame or a grid. Plain values run from paper at 0 to ink at 1. Signed ones run from
    orange at -1 to blue at 1, over a ghost of `under`."""

    grid = values if values.ndim == 2 else values.reshape(SIDE, SIDE)
    amounts = np.fmin(np.abs(grid), 1)[..., None]  # fmin also makes something of NaN
    ground = _rgb(theme.paper)
    if under is not None:
        ground = ground + (_rgb(theme.faint) - ground) * under.reshape(amounts.shape)
    colour = np.where(grid[..., None] > 0, _rgb(theme.positive), _rgb(theme.negative)) if signed else _rgb(theme.ink)
    return rgb_image((ground + (colour - ground) * amounts).astype(np.uint8))


def _rgb(colour: QColor) -> Floats:
    return np.array([colour.red(), colour.green(), colour.blue()], np.float32)


def to_unit(values: Floats) -> Floats:
    """Scaled so that the largest is ±1."""
    scaled: Floats = values / (np.abs(values).max() or 1)
    return scaled
