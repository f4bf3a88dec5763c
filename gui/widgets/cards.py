"""Cards, the invitation that an empty one shows, and a row of choices."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QSizePolicy, QWidget

from gui.widgets.builders import Item, by_keyboard_only, column, label, row, styled
from gui.widgets.painted import Painted, pill
from gui.widgets.theme import GAP, PADDING, ROUNDING, look, units


class Card(Painted):
    def __init__(self, *parts: Item, stretch: Sequence[int] = (), gap: float = GAP, margin: float = PADDING) -> None:
        super().__init__("")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setLayout(column(*parts, stretch=stretch, gap=gap, margin=margin))

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        paint_card(painter, QRectF(self.rect()), outdated)


def paint_card(painter: QPainter, rect: QRectF, outdated: QRectF) -> None:
    radius = units(ROUNDING)
    if rect.adjusted(radius / 3, radius / 3, -radius / 3, -radius / 3).contains(outdated):
        painter.fillRect(outdated, look.colours.paper)  # far quicker, and it happens at each move of the pen
    else:
        pill(painter, rect, look.colours.paper, look.colours.line, radius)


class Invitation(QWidget):
    """What to do, where there is nothing to show yet."""

    def __init__(self, title: str, words: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.words = label(title, "title", wrap=True), label(words, "muted", wrap=True)
        for each in (self.title, self.words):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(None, self.title, self.words, row(None, *buttons, None, margin=GAP), None, margin=GAP))


class Segments(QFrame):
    """One of a few, side by side."""

    picked = Signal(int)

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        styled(self, "segments").setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._group = QButtonGroup(self)
        for index, name in enumerate(names):
            segment = by_keyboard_only(styled(QPushButton(name, autoDefault=False), "segment"))
            segment.setCheckable(True)
            self._group.addButton(segment, index)
        self._group.button(0).setChecked(True)
        self._group.idToggled.connect(lambda index, is_on: self.picked.emit(index) if is_on else None)
        self.setLayout(row(*self._group.buttons(), gap=0, margin=0.375))

    @property
    def index(self) -> int:
        return self._group.checkedId()

    def pick(self, index: int) -> None:
        self._group.button(index).setChecked(True)


def show_only(wanted: QWidget, *others: QWidget) -> None:
    """Hiding comes first, or for a moment they would all need room and the window would grow."""
    for other in others:
        if other is not wanted:
            other.hide()
    wanted.show()
