"""Shows the answer as large as there is room for, and tells it to a screen reader."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QSize, Qt
from PySide6.QtGui import QAccessible, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAccessibleWidget, QLabel, QSizePolicy

from gui.widgets.builders import at_least, tooltip
from gui.widgets.outcome import Outcome, with_stacks
from gui.widgets.theme import Font, font, theme, units
from gui.widgets.typesetting import Block, typeset
from network.data import notation

_SCALES = (4.5, 3.4, 2.5, 1.9, 1.5, 1.2, 1, 0.85, 0.7, 0.58, 0.47, 0.37)
HEIGHT = 6
WIDEST_GAP = 3.5  # between two lines
FULLEST = 0.9  # the share of its room that an answer in large type may take
TOOLTIP_LINES = 40


class AnswerLine(NamedTuple):
    """Holds one line of the answer: what was written, and what follows it, such as a result or a tick."""

    written: notation.Text
    result: str = ""  # if it is sure
    outcome: Outcome = Outcome()

    @property
    def in_words(self) -> str:
        return f"{notation.plain(self.shown)} {self.outcome.text}".strip()

    @property
    def shown(self) -> notation.Text:
        """Return what was written. The ≈ of a rounded result takes the place of its =."""
        is_rounded = self.outcome.text.startswith("≈") and self.written[-1] == "="
        return self.written[:-1] if is_rounded else self.written

    @property
    def is_a_column(self) -> bool:
        return isinstance(self.written[-1], notation.Column)

    def with_its_result(self) -> notation.Text:
        """Return the line with its result written in, for copying it as LaTeX."""
        *before, last = self.written
        if isinstance(last, notation.Column):
            return [*before, replace(last, answer=last.answer or with_stacks(self.result))]
        return [*(before if self.result.startswith("≈") else self.written), *with_stacks(self.result)]


class _SetLine(NamedTuple):
    """Holds one line of the answer after typesetting."""

    written: Block
    outcome: Block
    place: QPointF  # of the outcome
    whole: Block

    @staticmethod
    def of(line: AnswerLine, scale: float, room: float) -> "_SetLine":
        """Typeset a line. Its outcome follows it, or goes under it if it is a column sum or there is no room."""
        written = typeset(line.shown, scale)
        outcome = typeset(with_stacks(line.outcome.text), scale)
        gap = outcome.bottom
        is_open = notation.plain(line.written).endswith("=")
        place = QPointF(written.width + (0 if is_open else gap / 2), 0)
        if line.is_a_column and not is_open:
            place.setY(written.bottom - outcome.bottom)
        elif line.outcome.text and (line.is_a_column or (place.x() + outcome.width > room and scale == _SCALES[-1])):
            right = written.width if line.is_a_column else 0
            place = QPointF(max(right - outcome.width, 0), written.bottom + gap - outcome.top)
        whole = Block(written.width, written.top, written.bottom)
        if line.outcome.text:
            whole.add(outcome, place.x(), place.y())
        return _SetLine(written, outcome, place, whole)


class AnswerLabel(QLabel):
    """Paints the answer. A number that is cut off looks like another number, so what cannot fit ends in "…"."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Answer")
        self.setTextFormat(Qt.TextFormat.PlainText)
        at_least(self, 6, HEIGHT).setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.lines: Sequence[AnswerLine] = ()

    def sizeHint(self) -> QSize:
        """Ask for the height that the answer takes in the largest type that is not too wide."""
        fitted, gap, _ = self._largest_within(self.window().height())
        return QSize(0, math.ceil(_height_of(fitted, gap)) + 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def show_lines(self, text: str, lines: Sequence[AnswerLine]) -> None:
        if lines == self.lines and text == self.text():
            return
        self.lines = lines
        self.setText(text)
        self.setToolTip(tooltip("\n".join(line.in_words for line in lines[:TOOLTIP_LINES])) if lines else "")
        self.update()

    def _largest_within(self, height: float) -> tuple[list[_SetLine], float, float]:
        """Return the lines that there is room for, the gap between two, and their scale."""
        for scale in _SCALES:
            metrics = QFontMetrics(font(Font.ANSWER, scale))
            gap = min(metrics.height() - metrics.capHeight(), units(WIDEST_GAP))
            widest = self.width() * (FULLEST if scale > 1 else 1)
            fitted: list[_SetLine] = []
            room = height
            for line in self.lines:
                own = _SetLine.of(line, scale, self.width())
                room -= own.whole.bottom - own.whole.top + gap
                is_cramped = room < 0 or own.whole.width > widest
                if (room < 0 and fitted) or (is_cramped and scale != _SCALES[-1]):
                    break
                fitted.append(own)
            if len(fitted) == len(self.lines):
                break
        return fitted, gap, scale

    def paintEvent(self, event: QPaintEvent) -> None:
        fitted, gap, scale = self._largest_within(self.height())
        lines = list(self.lines[: len(fitted)])
        if 1 < len(lines) < len(self.lines):
            lines[-1] = AnswerLine([f"… and {len(self.lines) - len(lines) + 1} more lines"])
            fitted[-1] = _SetLine.of(lines[-1], scale, self.width())
        top = (max(0, self.height() - _height_of(fitted, gap)) + gap) / 2
        left = max(0, self.width() - max((each.whole.width for each in fitted), default=0)) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line, (written, outcome, place, whole) in zip(lines, fitted, strict=True):
                at = QPointF(left, top - whole.top)
                self._cut_short(written, notation.plain(line.shown), scale).paint(painter, at, theme.colours.ink)
                self._cut_short(outcome, line.outcome.text, scale).paint(painter, at + place, line.outcome.colour)
                top += whole.bottom - whole.top + gap

    def _cut_short(self, block: Block, text: str, scale: float) -> Block:
        """Return the block if it fits, or else as much of its text as fits, with "…" at the end."""
        if block.width <= self.width():
            return block
        metrics = QFontMetrics(font(Font.ANSWER, scale))
        return typeset([metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())], scale)


def _height_of(lines: Sequence[_SetLine], gap: float) -> float:
    return sum(each.whole.bottom - each.whole.top + gap for each in lines)


class _WithValue(QAccessibleWidget):
    """Gives a screen reader the label's text as its value. Qt alone gives either the name or the text."""

    def text(self, kind: QAccessible.Text) -> str:
        widget = self.object()
        return widget.text() if kind == QAccessible.Text.Value and isinstance(widget, QLabel) else super().text(kind)


def _interface_for(name: str, part: QObject) -> QAccessibleWidget | None:
    return _WithValue(part, QAccessible.Role.StaticText) if isinstance(part, AnswerLabel) else None


QAccessible.installFactory(_interface_for)
