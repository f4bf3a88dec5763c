"""Cards, the invitation that an empty one shows, and a row of choices."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QPainter, QPixmap
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QFrame,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QToolTip,
    QWidget,
)

from gui.widgets.builders import Item, action, by_keyboard_only, column, label, row, styled, tool
from gui.widgets.painted import Painted, pill
from gui.widgets.theme import GAP, PADDING, ROUNDING, look, units

_COPY = "Copy as a picture"


class Card(Painted):
    def __init__(self, *parts: Item, stretch: Sequence[int] = (), gap: float = GAP) -> None:
        super().__init__("")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setLayout(column(*parts, stretch=stretch, gap=gap, margin=PADDING))

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        paint_card(painter, QRectF(self.rect()), outdated)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(_COPY, self.copy_as_picture)
        menu.popup(event.globalPos())

    def copy_as_picture(self) -> None:
        """Twice as fine as a plain screen, and without its buttons."""
        buttons, picture = (
            [each for each in self.findChildren(QToolButton) if each.isVisible()],
            QPixmap(self.size() * 2),
        )
        picture.setDevicePixelRatio(2)
        picture.fill(look.colours.paper)
        self.render(picture, renderFlags=QWidget.RenderFlag.DrawChildren)
        with QPainter(picture) as painter:
            for each in buttons:
                painter.fillRect(QRect(each.mapTo(self, QPoint()), each.size()), look.colours.paper)
        QApplication.clipboard().setPixmap(picture)
        QToolTip.showText(self.mapToGlobal(self.rect().center()), "Copied as a picture")


def copy_button() -> QToolButton:
    """It copies the card that it is put on."""

    def copy() -> None:
        holder = button.parentWidget()
        while holder and not isinstance(holder, Card):
            holder = holder.parentWidget()
        if isinstance(holder, Card):
            holder.copy_as_picture()

    button = tool(copying := action(None, "copy picture", _COPY, copy, icon="copy", muted=True), "tiny")
    copying.setParent(button)
    return button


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
