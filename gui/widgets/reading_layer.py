"""Paints a reading over its page: a tag under each mark, the doubtful cells, and a sum's result."""

from enum import Enum, auto
from statistics import median
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QTransform

from gui.widgets.outcome import Outcome, outcome_of
from gui.widgets.painted import LEFT, pill, write
from gui.widgets.tags import TAG, is_a_column, is_flat, places_for_tags
from gui.widgets.theme import Text, faded, font, look, units
from gui.widgets.viewport import Viewport
from network.ink.marks import Box
from network.reading.found import Found, Row
from network.reading.reading import Reading

TAKES_DOTS = list(".,:-÷")  # a tap of the pen at one of these is more ink
SMALLEST_TAGGED = 2.5  # lower writing would be buried under its tags, so only what needs a look gets one
SMALLEST_OUTCOME = 1.75  # a value that must be lower to stay out of other lines is left to the answer card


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
    tone: str = ""  # of a result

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
        notes = self._clear_of_ink([own for _, own in self._of_rows.values()], lines)
        notes += self._of_cells() if self.reading.cells else self._of_selection(room)
        for each in self.reading.sums:
            outcome = outcome_of(each, is_asked=self.is_chosen and self.reading.found[self.selected] in each.line.found)
            if outcome.text and not (is_writing and (each.obstacle or each.is_stated)):  # it may not be finished
                unasked = outcome_of(each, is_asked=False)
                notes += self._of_outcome(each.line, outcome, room) or self._of_outcome(each.line, unasked, room)
        changed, self._notes = set(notes) ^ set(self._notes), notes
        return [note.rect for note in changed]

    def _clear_of_ink(self, notes: list[list[Note]], lines: list[Row]) -> list[Note]:
        """Leave out the tags of a line if they would cover a neighbour. Its doubtful marks are boxed instead."""
        inks = [self._viewport.on_screen(line.box).adjusted(-1, -1, 1, 1) for line in lines]
        kept: list[Note] = []
        for place, (own, line) in enumerate(zip(notes, lines, strict=True)):
            others = inks[max(place - 1, 0) : place] + inks[place + 1 : place + 2]
            tags = (note.rect for note in own if note.kind is not Kind.DOUBTFUL_BOX)
            if any(tag.intersects(ink) for tag in tags for ink in others):
                flagged = (each for each in line.found if each.is_doubtful or each.is_unread)
                own = [_note(Kind.DOUBTFUL_BOX, self.box_of(each)) for each in flagged]
            kept += own
        return kept

    def box_of(self, found: Found) -> QRectF:
        room = units(0.5 if self.is_picture else 1.5)
        return self._viewport.on_screen(found.mark.box).adjusted(-room, -room, room, room)

    def _tags_of(self, line: Row, room: QRectF) -> list[QRectF]:
        return places_for_tags(line, list(map(self.box_of, line.found)), room, may_slope=self.is_picture)

    def _of_line(self, line: Row, room: QRectF, is_writing: bool) -> list[Note]:
        is_large = self._height_of(line) > units(SMALLEST_TAGGED)
        has_tags_close_by = is_large and is_flat(line) and not self.is_picture
        notes = []
        for found, tag in zip(line.found, self._tags_of(line, room), strict=True):
            is_flagged = (found.is_doubtful or found.is_unread) and not is_writing
            if is_flagged and not has_tags_close_by:
                notes.append(_note(Kind.DOUBTFUL_BOX, self.box_of(found)))
            if is_large:
                notes.append(_note(Kind.DOUBT if is_flagged else Kind.TAG, tag, found.text))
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

    def _of_outcome(self, line: Row, outcome: Outcome, room: QRectF) -> list[Note]:
        """Put it after the line, as tall as the writing. It goes below a column, or where there is no room.

        It is never put level with another line, where it would pass for the outcome of that one.
        """
        last = self.box_of(line.found[-1])
        digits = [self._viewport.on_screen(each.mark.box).height() for each in line.found if not each.is_sign]
        wanted = 1.25 * median(digits or [self._height_of(line)])
        metrics = QFontMetricsF(font(Text.BODY, 10))
        shape = metrics.horizontalAdvance(outcome.text) / metrics.height()
        right = max(self.box_of(found).right() for found in line.found)
        left = right + 0.12 * wanted
        beside = (self.box_of(each) for each in self.reading.found if each not in line.found)
        ends = [box.left() for box in beside if box.left() > right and box.top() < last.center().y() < box.bottom()]
        height = min(wanted, (min([room.right(), *ends]) - left - units(1)) / shape)
        is_under_a_rule = is_a_column(line) and line.found[-1].text == "="
        rect = QRectF(left, last.center().y() - height / 2, shape * height, height)
        if height <= min(wanted / 2, units(4)) or is_under_a_rule:
            tall = min(wanted if is_under_a_rule else 0.7 * wanted, (room.width() - units(4)) / shape)
            top = min(
                last.bottom() if is_under_a_rule else self._tags_of(line, room)[-1].bottom(), room.bottom() - tall
            )
            left = max(units(2), min(right - units(1.5), room.right() - units(2)) - shape * tall)
            below = QRectF(left, top, shape * tall, tall)
            if is_under_a_rule or not self._is_in_another_line(below, line):
                rect = below
            elif height < units(SMALLEST_OUTCOME):
                if len(outcome.text) > 1:
                    return []
                side = units(TAG)  # a tick or a cross still fits at the edge
                rect = QRectF(min(right, room.right()) - shape * side, last.top(), shape * side, side)
        return [_note(Kind.RESULT, rect, outcome.text)._replace(tone=outcome.tone)]

    def _is_in_another_line(self, rect: QRectF, line: Row) -> bool:
        others = (each for each in self.reading.lines if each.found and line.found[0] not in each.found)
        boxes = (self._viewport.on_screen(each.box) for each in others)
        return any(box.top() < rect.bottom() and rect.top() < box.bottom() for box in boxes)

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
                painter.setPen(Outcome(note.text, note.tone).colour)
                painter.drawText(rect, LEFT | Qt.TextFlag.TextDontClip, note.text)


def _note(kind: Kind, rect: QRectF, text: str = "") -> Note:
    return Note(kind, (round(rect.x()), round(rect.y()), round(rect.width()), round(rect.height())), text)
