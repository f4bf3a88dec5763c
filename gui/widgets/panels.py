"""Provides the rounded panels that the screens are made of, what an empty one shows, and a row of tabs."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QPainter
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

from gui.widgets.builders import LayoutPart, action, by_keyboard_only, column, label, row, styled, tool
from gui.widgets.painted import Painted, paint_box
from gui.widgets.theme import GAP, PADDING, ROUNDING, blank_pixmap, theme, units

_COPY = "Copy as a picture"


class Panel(Painted):
    """Shows some parts one above another, in a rounded box. A subclass calls `set_parts` once it has made them."""

    def __init__(self, *parts: LayoutPart, stretch: Sequence[int] = (), gap: float = GAP) -> None:
        super().__init__("")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        if parts:
            self.set_parts(*parts, stretch=stretch, gap=gap)

    def set_parts(self, *parts: LayoutPart, stretch: Sequence[int] = (), gap: float = GAP) -> None:
        self.setLayout(column(*parts, stretch=stretch, gap=gap, margin=PADDING))

    def paint(self, painter: QPainter, outdated: QRectF) -> None:
        paint_panel(painter, QRectF(self.rect()), outdated)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(_COPY, self.copy_as_picture)
        menu.popup(event.globalPos())

    def copy_as_picture(self) -> None:
        """Put a picture of the panel on the clipboard, at twice the usual resolution and without its buttons."""
        buttons = [each for each in self.findChildren(QToolButton) if each.isVisible()]
        picture = blank_pixmap(self.size(), 2, theme.colours.paper)
        self.render(picture, renderFlags=QWidget.RenderFlag.DrawChildren)
        with QPainter(picture) as painter:
            for each in buttons:
                painter.fillRect(QRect(each.mapTo(self, QPoint()), each.size()), theme.colours.paper)
        QApplication.clipboard().setPixmap(picture)
        QToolTip.showText(self.mapToGlobal(self.rect().center()), "Copied as a picture")


def copy_button() -> QToolButton:
    """Return a button that copies the panel that it is on."""

    def copy() -> None:
        holder = button.parentWidget()
        while holder and not isinstance(holder, Panel):
            holder = holder.parentWidget()
        if isinstance(holder, Panel):
            holder.copy_as_picture()

    copying = action(None, "copy picture", _COPY, copy, icon="copy", muted=True)
    button = tool(copying, "tiny")
    copying.setParent(button)
    return button


def paint_panel(painter: QPainter, rect: QRectF, outdated: QRectF) -> None:
    radius = units(ROUNDING)
    if rect.adjusted(radius / 3, radius / 3, -radius / 3, -radius / 3).contains(outdated):
        painter.fillRect(outdated, theme.colours.paper)  # far quicker, and it happens at each move of the pen
    else:
        paint_box(painter, rect, theme.colours.paper, theme.colours.line, radius)


class Invitation(QWidget):
    """Tells the user what to do, where there is nothing to show yet."""

    def __init__(self, title: str, words: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title = label(title, "title", wrap=True)
        self.words = label(words, "muted", wrap=True)
        for each in (self.title, self.words):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(None, self.title, self.words, row(None, *buttons, None, margin=GAP), None, margin=GAP))


class Segments(QFrame):
    """Shows a few buttons side by side, of which exactly one is chosen."""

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
    """Show one widget and hide the others. Hiding comes first, or the window would grow to hold them all."""
    for other in others:
        if other is not wanted:
            other.hide()
    wanted.show()
