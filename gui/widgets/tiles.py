"""Small pictures: a few that share their room, and a colour legend."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QSizePolicy

from gui.widgets.builders import LINE, sized
from gui.widgets.painted import LEFT, RIGHT, Painted, write
from gui.widgets.shading import paint_tile, shaded, to_unit
from gui.widgets.theme import Text, font, look, units
from network.arrays import Floats
from network.ink.marks import PIXELS


class Tiles(Painted):
    """Frames with their pixels showing, as large as all of them can be."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.show_frames([])

    def show_frames(
        self, frames: Sequence[Floats] | Floats, captions: Sequence[str] = (), signed: bool = False
    ) -> None:
        self.frames = list(map(to_unit, frames) if signed else frames)
        self._captions, self._signed = captions, signed
        self._under: Floats | None = None
        self.setAccessibleDescription(" ".join(captions))
        self.update()

    def show_frame(self, frame: Floats | None) -> None:
        self.show_frames([np.zeros(PIXELS) if frame is None else frame])

    def show_signed(self, values: Floats, under: Floats | None = None) -> None:
        self.show_frames([values], signed=True)
        self._under = under

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        count, gap, caption = len(self.frames), units(0.5), units(LINE) * bool(self._captions)

        def side_with(columns: int) -> float:
            return (
                min((self.width() + gap) / columns, (self.height() + gap) / math.ceil(count / columns) - caption) - gap
            )

        columns = max(range(1, count + 1), key=side_with, default=1)
        for index, frame in enumerate(self.frames):
            (line, place), side = divmod(index, columns), int(side_with(columns))
            left = (self.width() + gap - columns * (side + gap)) // 2
            top = (self.height() + gap - math.ceil(count / columns) * (side + gap + caption)) // 2
            square = QRectF(left + place * (side + gap), top + line * (side + gap + caption), side, side)
            paint_tile(painter, square, shaded(frame, self._signed, self._under))
            if self._captions:
                under = QRectF(square.left(), square.bottom(), side, caption)
                write(painter, under, self._captions[index], look.colours.muted, Text.SMALL)


class Legend(Painted):
    """A colour scale between two words."""

    SCALE = 8

    def __init__(self, low: str, high: str) -> None:
        super().__init__("")
        sized(self, height=LINE).setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.set_words(low, high)

    def set_words(self, low: str, high: str) -> None:
        self._low, self._high = low, high
        self.setAccessibleName(f"Colours, from {low} to {high}")
        self.update()

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        muted, gap, height, metrics = look.colours.muted, units(1), self.height(), QFontMetrics(font(Text.SMALL))
        offset = (metrics.horizontalAdvance(self._low) - metrics.horizontalAdvance(self._high)) / 2
        left = (self.width() - units(self.SCALE)) / 2 + min(max(offset, -self.width() / 6), self.width() / 6)
        scale = QRectF(left, (height - gap) / 2, units(self.SCALE), gap)
        paint_tile(painter, scale, shaded(np.linspace(-1, 1, 64)[None], signed=True))
        write(painter, QRectF(0, 0, scale.left() - gap, height), self._low, muted, Text.SMALL, RIGHT)
        after = QRectF(scale.right() + gap, 0, self.width() - scale.right() - gap, height)
        write(painter, after, self._high, muted, Text.SMALL, LEFT)
