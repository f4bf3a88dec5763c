"""Paints a reading over its page: a tag under each mark, the doubtful cells, and a sum's result."""

import math
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QTransform

from gui.widgets.painted import LEFT, around, pill, write
from gui.widgets.theme import Text, faded, font, look, units
from gui.widgets.viewport import Viewport
from network.ink.marks import Box
from network.reading.reading import Found, Reading, Row

TAG = 3.25
TAKES_DOTS = list(".,:-÷")  # a tap of the pen at one of these is more ink
SMALLEST_TAGGED = 2.5  # lower writing would be buried under its tags, so only what needs a look gets one


class Kind(Enum):
    TAG = auto()
    DOUBT = auto()
    SELECTED = auto()
    DOUBTFUL_BOX = auto()
    CHOSEN_BOX = auto()
    RESULT = auto()


class Note(NamedTuple):
    kind: Kind
    place: tuple[float, float, float, float]
    text: str = ""

    @property
    def rect(self) -> QRectF:
        return QRectF(*self.place)


class ReadingLayer:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self.reading, self.selected, self.is_chosen, self.is_picture = Reading(), 0, False, False
        self.cell: Box | None = None
        self._notes: list[Note] = []
        self._of_rows: dict[int, tuple[Row, list[Note]]] = {}
        self._laid_out_for: tuple[object, ...] = ()

    def lay_out(self, room: QRectF, is_writing: bool) -> list[QRectF]:
        """Gives the places that have changed. Doubts wait until the pen lifts."""
        conditions = QTransform(self._viewport.view), room, look.zoom, is_writing
        earlier = self._of_rows if conditions == self._laid_out_for else {}
        lines = [] if self.reading.cells else [line for line in self.reading.lines if line.found]
        self._laid_out_for = conditions
        self._of_rows = {
            id(line): earlier.get(id(line)) or (line, self._of_line(line, room, is_writing)) for line in lines
        }
        notes = [note for _, own in self._of_rows.values() for note in own]
        notes += self._of_cells() if self.reading.cells else self._of_selection(room)
        for line, result, _ in self.reading.sums:
            notes += self._of_result(line, result, room) if result and not self.is_picture else []
        changed, self._notes = set(notes) ^ set(self._notes), notes
        return [note.rect for note in changed]

    def box_of(self, found: Found) -> QRectF:
        room = units(0.5 if self.is_picture else 1.5)
        return self._viewport.on_screen(found.mark.box).adjusted(-room, -room, room, room)

    def _tags_of(self, line: Row, room: QRectF) -> list[QRectF]:
        """In a drawing they stand in a row. A photographed line may slope."""
        boxes, side = list(map(self.box_of, line.found)), units(TAG)
        lowest, metrics = max(box.bottom() for box in boxes), QFontMetricsF(font(Text.STRONG))
        tags, free = [], -math.inf
        for found, box in zip(line.found, boxes, strict=True):
            top = min(box.bottom() if self.is_picture else lowest + units(0.75), room.bottom() - side - 2)
            width = side if len(found.text) == 1 else metrics.horizontalAdvance(found.text) + units(2)
            middle = min(max(box.center().x(), free), box.right() + side)  # marks may overlap, but tags should not
            tags.append(around(middle, top + side / 2, width, side))
            free = middle + 0.75 * side
        return tags

    def _of_line(self, line: Row, room: QRectF, is_writing: bool) -> list[Note]:
        is_large = self._height_of(line) > units(SMALLEST_TAGGED)
        notes = []
        for found, tag in zip(line.found, self._tags_of(line, room), strict=True):
            if (found.is_doubtful or found.is_unread) and not is_writing:
                notes += [_note(Kind.DOUBTFUL_BOX, self.box_of(found))] * (self.is_picture or not is_large)
                notes += [_note(Kind.DOUBT, tag, found.text)] * is_large
            elif is_large:
                notes.append(_note(Kind.TAG, tag, found.text))
        return notes

    def _height_of(self, line: Row) -> float:
        return max(self._viewport.on_screen(found.mark.box).height() for found in line.found)

    def selected_tag(self, room: QRectF) -> QRectF:
        found = self.reading.found[self.selected]
        line = next(line for line in self.reading.lines if found in line.found)
        return self._tags_of(line, room)[line.found.index(found)]

    def _of_selection(self, room: QRectF) -> list[Note]:
        if not self.is_chosen or not self.reading.found:
            return []
        found = self.reading.found[self.selected]
        return [_note(Kind.CHOSEN_BOX, self.box_of(found)), _note(Kind.SELECTED, self.selected_tag(room), found.text)]

    def _of_cells(self) -> list[Note]:
        cells = (cell for table in self.reading.cells for row in table for cell in row if cell.is_doubtful)
        notes = [_note(Kind.DOUBTFUL_BOX, self._viewport.on_screen(cell.box)) for cell in cells]
        return notes + ([_note(Kind.CHOSEN_BOX, self._viewport.on_screen(self.cell))] if self.cell else [])

    def _of_result(self, line: Row, result: str, room: QRectF) -> list[Note]:
        """After the =, as tall as the writing. Where there is no room for that, it goes under the line."""
        sign, wanted = self.box_of(line.found[-1]), self._height_of(line)
        metrics = QFontMetricsF(font(Text.BODY, 10))
        shape, left = metrics.horizontalAdvance(result) / metrics.height(), sign.right() + 0.12 * wanted
        height = min(wanted, (room.right() - left - units(1)) / shape)
        if height > min(wanted / 2, units(4)):
            return [_note(Kind.RESULT, QRectF(left, sign.center().y() - height / 2, shape * height, height), result)]
        height = min(0.7 * wanted, (room.width() - units(4)) / shape)
        top = min(self._tags_of(line, room)[-1].bottom(), room.bottom() - height)
        left = max(units(2), min(sign.right(), room.right() - units(2)) - shape * height)
        return [_note(Kind.RESULT, QRectF(left, top, shape * height, height), result)]

    def tag_at(self, point: QPointF, room: QRectF) -> int | None:
        shown = {note.place for note in self._notes if note.rect.contains(point)}
        tags = (tag for line in self.reading.lines if line.found for tag in self._tags_of(line, room))
        hits = {index: tag for index, tag in enumerate(tags) if _note(Kind.TAG, tag).place in shown}
        return min(hits, key=lambda index: abs(hits[index].center().x() - point.x()), default=None)

    def mark_at(self, point: QPointF, with_a_pen: bool) -> int | None:
        """With `with_a_pen`, only a point right within one counts."""
        inset = units(1) * with_a_pen
        hits = [
            index
            for index, found in enumerate(self.reading.found)
            if self.box_of(found).adjusted(inset, inset, -inset, -inset).contains(point)
            and not (with_a_pen and found.text in TAKES_DOTS)
        ]
        return min(hits, key=lambda index: self.reading.found[index].mark.box.size, default=None)

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        colours, radius = look.colours, units(0.875)
        for note in self._notes:
            if not (rect := note.rect).intersects(outdated):
                continue
            if note.kind is Kind.TAG:
                if self.is_picture:
                    pill(painter, rect.adjusted(3, 3, -3, -3), faded(colours.paper, 0.85), None, radius)
                write(painter, rect, note.text, colours.muted, Text.STRONG)
            elif note.kind is Kind.DOUBT:
                pill(painter, rect, colours.doubt_tint, colours.doubt, radius, 1.5)
                write(painter, rect, note.text, colours.doubt_text, Text.STRONG)
            elif note.kind is Kind.SELECTED:
                pill(painter, rect, colours.positive, None, radius)
                write(painter, rect, note.text, colours.on_positive, Text.STRONG)
            elif note.kind is Kind.DOUBTFUL_BOX:
                pill(painter, rect, faded(colours.doubt, 0.14), colours.doubt, radius / 2, 2)
            elif note.kind is Kind.CHOSEN_BOX:
                pill(painter, rect, None, colours.positive, radius, 2)
            else:
                painter.setFont(font(Text.BODY, rect.height() / QFontMetricsF(font(Text.BODY, 10)).height() * 9.8))
                painter.setPen(colours.positive)
                painter.drawText(rect, LEFT | Qt.TextFlag.TextDontClip, note.text)


def _note(kind: Kind, rect: QRectF, text: str = "") -> Note:
    return Note(kind, (round(rect.x()), round(rect.y()), round(rect.width()), round(rect.height())), text)
