"""The answer: as large as its room allows, in its own lines, and told to a screen reader."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAccessibleWidget, QLabel, QSizePolicy

from gui.widgets.builders import LINE, at_least, tip
from gui.widgets.outcome import Outcome
from gui.widgets.theme import Text, font, look, units
from gui.widgets.typesetting import Block, typeset
from network.data import notation

_SCALES = (1, 0.85, 0.7, 0.58, 0.47, 0.37)
HEIGHT = 6
TOOLTIP_LINES = 40


class AnswerLine(NamedTuple):
    written: notation.Text
    result: str = ""  # if it is sure
    outcome: Outcome = Outcome()

    @property
    def in_words(self) -> str:
        return f"{notation.plain(self.written)} {self.outcome.text}".strip()

    @property
    def is_a_column(self) -> bool:
        return isinstance(self.written[-1], notation.Column)

    def with_its_result(self) -> notation.Text:
        *before, last = self.written
        if isinstance(last, notation.Column):
            return [*before, replace(last, answer=last.answer or [*self.result])]
        return [*(before if self.result.startswith("≈") else self.written), *self.result]


class _SetLine(NamedTuple):
    written: Block
    outcome: Block
    place: QPointF  # of the outcome
    whole: Block

    @staticmethod
    def of(line: AnswerLine, scale: float, room: float) -> "_SetLine":
        """The outcome follows the line, or goes under it where that is a column sum or there is no room."""
        written, outcome = typeset(line.written, scale), typeset([line.outcome.text], scale)
        gap = outcome.bottom
        place = QPointF(written.width + gap / 2, 0)
        if line.is_a_column and not notation.plain(line.written).endswith("="):
            place.setY(written.bottom - outcome.bottom)
        elif line.outcome.text and (line.is_a_column or (place.x() + outcome.width > room and scale == _SCALES[-1])):
            right = written.width if line.is_a_column else 0
            place = QPointF(max(right - outcome.width, 0), written.bottom + gap - outcome.top)
        whole = Block(written.width, written.top, written.bottom)
        if line.outcome.text:
            whole.add(outcome, place.x(), place.y())
        return _SetLine(written, outcome, place, whole)


class AnswerLabel(QLabel):
    """A number with its end cut off is another number. So what cannot fit ends in "…", and is in the tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Answer")
        self.setTextFormat(Qt.TextFormat.PlainText)
        at_least(self, 6, HEIGHT).setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.lines: Sequence[AnswerLine] = ()
        self._rows = 0.0

    def sizeHint(self) -> QSize:
        return QSize(0, units(max(HEIGHT, 1.4 * LINE * self._rows)))

    def show_lines(self, text: str, lines: Sequence[AnswerLine]) -> None:
        if lines == self.lines and text == self.text():
            return
        self.lines = lines
        self.setText(text)
        self.setToolTip(tip("\n".join(line.in_words for line in lines[:TOOLTIP_LINES])) if lines else "")
        self.update()
        rows = sum(_rows_in(line.written) for line in lines)
        if rows != self._rows:
            self._rows = rows
            self.updateGeometry()

    def announce(self, words: str) -> None:
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, words))

    def _fitted(self, scale: float) -> tuple[list[_SetLine], float, bool]:
        """Return the lines that there is room for at this scale, the gap between two, and whether that is all."""
        metrics = QFontMetrics(font(Text.ANSWER, scale))
        gap = metrics.height() - metrics.capHeight()
        fitted: list[_SetLine] = []
        room = float(self.height())
        for line in self.lines:
            own = _SetLine.of(line, scale, self.width())
            room -= own.whole.bottom - own.whole.top + gap
            if room < 0 and fitted:
                break
            fitted.append(own)
        return fitted, gap, room >= 0 and all(each.whole.width <= self.width() for each in fitted)

    def paintEvent(self, event: QPaintEvent) -> None:
        for scale in _SCALES:
            fitted, gap, is_all = self._fitted(scale)
            if is_all:
                break
        lines = list(self.lines[: len(fitted)])
        if len(lines) < len(self.lines) > 1 < len(lines):
            lines[-1] = AnswerLine([f"… and {len(self.lines) - len(lines) + 1} more lines"])
            fitted[-1] = _SetLine.of(lines[-1], scale, self.width())
        used = sum(each.whole.bottom - each.whole.top + gap for each in fitted)
        top = (max(0, units(HEIGHT) - used) + gap) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line, (written, outcome, place, whole) in zip(lines, fitted, strict=True):
                at = QPointF(0, top - whole.top)
                self._cut_short(written, notation.plain(line.written), scale).paint(painter, at, look.colours.ink)
                self._cut_short(outcome, line.outcome.text, scale).paint(painter, at + place, line.outcome.colour)
                top += whole.bottom - whole.top + gap

    def _cut_short(self, block: Block, text: str, scale: float) -> Block:
        if block.width <= self.width():
            return block
        return typeset(
            [QFontMetrics(font(Text.ANSWER, scale)).elidedText(text, Qt.TextElideMode.ElideRight, self.width())], scale
        )


def _rows_in(text: notation.Text) -> float:
    """Return how many lines of type a text needs."""
    columns = [len(item.rows) + 1 for item in text if isinstance(item, notation.Column)]
    stacks = [_rows_in(item.above) + _rows_in(item.below) for item in text if isinstance(item, notation.Stack)]
    return max([1, *columns, *stacks])


class _WithValue(QAccessibleWidget):
    """Qt gives a screen reader either a label's name or its text, and never a value."""

    def text(self, kind: QAccessible.Text) -> str:
        label = self.object()
        return label.text() if kind == QAccessible.Text.Value and isinstance(label, QLabel) else super().text(kind)


def _interface_for(name: str, part: QObject) -> QAccessibleWidget | None:
    return _WithValue(part, QAccessible.Role.StaticText) if isinstance(part, AnswerLabel) else None


QAccessible.installFactory(_interface_for)
