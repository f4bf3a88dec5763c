"""Shows a few frames side by side, and the legend for their colours."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QSizePolicy

from gui.widgets.builders import LINE, sized
from gui.widgets.painted import LEFT, RIGHT, Painted, paint_text
from gui.widgets.shading import paint_tile, shaded, to_unit
from gui.widgets.theme import Font, font, theme, units
from network.arrays import Floats
from network.ink.marks import PIXELS


class Tiles(Painted):
    """Shows frames as small pictures, in the arrangement that makes them largest."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.show_frames([])

    def show_frames(
        self, frames: Sequence[Floats] | Floats, captions: Sequence[str] = (), signed: bool = False
    ) -> None:
        self.frames = list(map(to_unit, frames) if signed else frames)
        self._captions = captions
        self._signed = signed
        self._under: Floats | None = None
        self.setAccessibleDescription(" ".join(captions))
        self.update()

    def show_frame(self, frame: Floats | None) -> None:
        self.show_frames([np.zeros(PIXELS) if frame is None else frame])

    def show_signed(self, values: Floats, under: Floats | None = None) -> None:
        """Show one picture of positive and negative values, with the frame `under` faintly behind it."""
        self.show_frames([values], signed=True)
        self._under = under

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        count = len(self.frames)
        gap = units(0.5)
        caption = units(LINE) if self._captions else 0

        def side_with(columns: int) -> float:
            rows = math.ceil(count / columns)
            return min((self.width() + gap) / columns, (self.height() + gap) / rows - caption) - gap

        if not count:
            return
        columns = max(range(1, count + 1), key=side_with)
        side = int(side_with(columns))
        left = (self.width() + gap - columns * (side + gap)) // 2
        top = (self.height() + gap - math.ceil(count / columns) * (side + gap + caption)) // 2
        for index, frame in enumerate(self.frames):
            line, place = divmod(index, columns)
            square = QRectF(left + place * (side + gap), top + line * (side + gap + caption), side, side)
            paint_tile(painter, square, shaded(frame, self._signed, self._under))
            if self._captions:
                under = QRectF(square.left(), square.bottom(), side, caption)
                paint_text(painter, under, self._captions[index], theme.colours.muted, Font.SMALL)


class Legend(Painted):
    """Shows the colour scale from orange to blue, with a word at each end."""

    SCALE = 8

    def __init__(self, low: str, high: str) -> None:
        super().__init__("")
        sized(self, height=LINE).setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.set_words(low, high)

    def set_words(self, low: str, high: str) -> None:
        self._low = low
        self._high = high
        self.setAccessibleName(f"Colours, from {low} to {high}")
        self.update()

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        muted = theme.colours.muted
        gap = units(1)
        height = self.height()
        metrics = QFontMetrics(font(Font.SMALL))
        offset = (metrics.horizontalAdvance(self._low) - metrics.horizontalAdvance(self._high)) / 2
        left = (self.width() - units(self.SCALE)) / 2 + min(max(offset, -self.width() / 6), self.width() / 6)
        scale = QRectF(left, (height - gap) / 2, units(self.SCALE), gap)
        paint_tile(painter, scale, shaded(np.linspace(-1, 1, 64)[None], signed=True))
        paint_text(painter, QRectF(0, 0, scale.left() - gap, height), self._low, muted, Font.SMALL, RIGHT)
        after = QRectF(scale.right() + gap, 0, self.width() - scale.right() - gap, height)
        paint_text(painter, after, self._high, muted, Font.SMALL, LEFT)
