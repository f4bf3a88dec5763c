"""The samples of a map as coloured dots, with the user's drawing among them."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen, QPixmap, QPolygonF

from gui.widgets.builders import at_least
from gui.widgets.keys import control_key
from gui.widgets.painted import ENTER, around, pill, write
from gui.widgets.pointer import Surface
from gui.widgets.shading import paint_tile, shaded
from gui.widgets.theme import Text, faded, label_colour, look, units
from network.arrays import Floats
from network.explain.atlas import Atlas
from network.ink.marks import to_floats
from network.reading.reading import symbol

CROWD = 300  # fewer dots are larger, and their label stands clear of them
GLIDE_MS = 600
MARGIN, REACH, THUMBNAIL = 3, 2.5, 6


class Scatter(Surface):
    sample_picked = Signal(int)

    def __init__(self) -> None:
        super().__init__("The map")
        self.setAccessibleDescription(f"{control_key()} and the arrow keys move over it, and Enter takes a sample.")
        at_least(self, 30, 24)
        self.atlas: Atlas | None = None
        self.own: tuple[Floats, Floats] | None = None  # the drawing's place, and its frame
        self._places: Floats = np.zeros((0, 2))
        self._from: Floats = self._places
        self._pointed: int | None = None
        self._dots: tuple[tuple[object, ...], QPixmap] = (), QPixmap()
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self._move_dots)

    def show_map(self, atlas: Atlas | None, frame: Floats | None) -> None:
        if atlas is not self.atlas:
            self._from, self.atlas, self._pointed = self._places, atlas, None
            self._glide.stop()
            if atlas and len(atlas.places) == len(self._from):
                self._glide.start()
            else:
                self._places = atlas.places if atlas else np.zeros((0, 2))
        self.own = (atlas.place_of(frame), frame) if atlas and frame is not None else None
        self.update()

    def _move_dots(self, share: float) -> None:
        if self.atlas and len(self._from) == len(self.atlas.places):
            self._places = self._from + share * (self.atlas.places - self._from)
            self.update()

    def on_screen(self, places: Floats) -> Floats:
        middle = np.array([self.width(), self.height()]) / 2
        points: Floats = middle + places * (middle - units(MARGIN))
        return points

    def moved(self, start: QPointF, has_just_begun: bool) -> None:
        distances = np.hypot(*(self.on_screen(self._places) - [self.pointer.x(), self.pointer.y()]).T)
        self._pointed = int(distances.argmin()) if len(distances) and distances.min() < units(REACH) else None
        self.update()

    def pressed(self) -> None:
        self.moved(self.pointer, False)

    def released(self, start: QPointF) -> None:
        if self._pointed is not None:
            self.sample_picked.emit(self._pointed)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            self.released(self.pointer)
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        if self.atlas is None:
            return
        ratio = painter.device().devicePixelRatioF()
        if self._dots[0] != (conditions := (self._places.tobytes(), self.size(), ratio, look.colours, look.zoom)):
            self._dots = conditions, self._painted_dots(self.atlas, ratio)
        painter.drawPixmap(0, 0, self._dots[1])
        if self.is_keyed:
            pill(
                painter,
                around(self.pointer.x(), self.pointer.y(), units(2), units(2)),
                None,
                look.colours.ink,
                units(1),
            )
        if self._pointed is not None:
            self._paint_pin(
                painter, self._places[self._pointed], to_floats(self.atlas.samples.pixels[self._pointed]), False
            )
        if self.own:
            self._paint_pin(painter, *self.own, True)

    def _painted_dots(self, atlas: Atlas, ratio: float) -> QPixmap:
        pixmap, points, labels = QPixmap(self.size() * ratio), self.on_screen(self._places), atlas.samples.labels
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(look.colours.paper)
        groups = {each: points[atlas.samples.classes == each] for each in np.unique(atlas.samples.classes).tolist()}
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, own in groups.items():
                colour, side = (
                    faded(label_colour(index, len(groups)), 0.8),
                    units(0.625 if len(points) > CROWD else 1.25),
                )
                painter.setPen(QPen(colour, side, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
                painter.drawPoints(QPolygonF([QPointF(x, y) for x, y in own.tolist()]))
            for index, own in groups.items():
                name, (x, y) = symbol(labels[index]), np.median(own, axis=0).tolist()
                tag = around(x, y - units(2.5) * (len(points) <= CROWD), units(min(2 + len(name), 12)), units(3))
                tag.moveLeft(min(max(tag.left(), 0), self.width() - tag.width()))
                pill(painter, tag, faded(look.colours.paper, 0.9), label_colour(index, len(groups)), units(1.5), 1.5)
                write(painter, tag, name, look.colours.ink, Text.STRONG)
        return pixmap

    def _paint_pin(self, painter: QPainter, place: Floats, frame: Floats, is_own: bool) -> None:
        (x, y), side, colours = self.on_screen(place).tolist(), units(THUMBNAIL), look.colours
        is_below = y < side + units(2)
        square = around(
            min(max(x, side / 2), self.width() - side / 2),
            y + (side / 2 + units(1.5)) * (1 if is_below else -1),
            side,
            side,
        )
        paint_tile(painter, square, shaded(frame), colours.ink if is_own else colours.quiet)
        pill(
            painter,
            around(x, y, units(2), units(2)),
            colours.ink if is_own else None,
            colours.paper if is_own else colours.ink,
            units(1),
            2,
        )
