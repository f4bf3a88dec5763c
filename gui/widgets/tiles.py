"""Small pictures: one frame, a captioned strip of frames, and a colour legend."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from gui.widgets.theme import colours, shaded, to_unit
from network.arrays import Floats
from network.data.dataset import Dataset
from network.ink.marks import PIXELS, to_floats


class Tile(QWidget):
    """One frame with its pixels showing. It has a fixed side, or else takes the largest square that fits."""

    def __init__(self, name: str, side: int | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        if side:
            self.setFixedSize(side, side)
        else:
            self.setMinimumSize(56, 56)
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_frame(None)

    def show_frame(self, frame: Floats | None) -> None:
        self.values, self._signed = np.zeros(PIXELS) if frame is None else frame, False
        self._under: Floats | None = None
        self.update()

    def show_signed(self, values: Floats, under: Floats | None = None) -> None:
        self.values, self._signed, self._under = to_unit(values), True, under
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side, theme = min(self.width(), self.height()), colours(self)
        square = QRectF((self.width() - side) // 2, (self.height() - side) // 2, side - 1, side - 1)
        with QPainter(self) as painter:
            painter.drawImage(square, shaded(self.values, theme, self._signed, self._under))
            painter.setPen(theme.faint)
            painter.drawRect(square)


class Strip(QWidget):
    """A row of frames, each above its label."""

    def __init__(self, name: str, side: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._side = side
        self.setFixedHeight(side + self.fontMetrics().height() + 2)
        self.digits: Dataset | None = None

    def show_digits(self, digits: Dataset | None) -> None:
        self.digits = digits
        self.setAccessibleDescription(" ".join(digits.truths) if digits else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.digits is None:
            return
        theme, pitch = colours(self), min(self._side + 4, self.width() // len(self.digits))
        with QPainter(self) as painter:
            painter.setPen(theme.muted)
            for index, (pixels, digit) in enumerate(zip(self.digits.pixels, self.digits.truths, strict=True)):
                square = QRectF(index * pitch, 0, pitch - 4, pitch - 4)
                painter.drawImage(square, shaded(to_floats(pixels), theme))
                painter.drawText(square.translated(0, pitch - 3), Qt.AlignmentFlag.AlignHCenter, str(digit))


class FrameList(QListWidget):
    """Frames to choose from, by pointer or keyboard."""

    def __init__(self, name: str, side: int) -> None:
        super().__init__()
        self._frames: Sequence[Floats] = []
        self.setAccessibleName(name)
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setIconSize(QSize(side, side))
        self.setSpacing(3)

    def show_frames(self, frames: Sequence[Floats], captions: Sequence[str] = ()) -> None:
        self.clear()
        self._frames = frames
        for index in range(len(frames)):
            self.addItem(QListWidgetItem(captions[index]) if captions else QListWidgetItem())
        self._draw_icons()

    def _draw_icons(self) -> None:
        size, theme = self.iconSize() * self.devicePixelRatioF(), colours(self)
        for index, frame in enumerate(self._frames):
            self.item(index).setIcon(QIcon(QPixmap.fromImage(shaded(frame, theme).scaled(size))))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw_icons()
        super().changeEvent(event)


class Legend(QWidget):
    """A colour scale between two words."""

    def __init__(self, low: str, high: str, signed: bool = True) -> None:
        super().__init__()
        self._signed = signed
        self.set_words(low, high)

    def set_words(self, low: str, high: str) -> None:
        self._low, self._high = low, high
        self.setAccessibleName(f"Colours, from {low} to {high}")
        self.setFixedSize(self.fontMetrics().horizontalAdvance(low + high) + 62, self.fontMetrics().height())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours(self)
        scale = QRectF(self.fontMetrics().horizontalAdvance(self._low) + 6, 3, 48, self.height() - 6)
        with QPainter(self) as painter:
            painter.drawImage(scale, shaded(np.linspace(-self._signed, 1, 48)[None], theme, self._signed))
            painter.setPen(theme.faint)
            painter.drawRect(scale)
            painter.setPen(theme.muted)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, self._low)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, self._high)
