"""Where messages are shown."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QWidget

from gui.widgets.builders import action, label, row, styled, tool
from gui.widgets.theme import CONTROL, GAP, PADDING, WIDE, units

PASSING_MS = 3_000
WIDEST = 64


class Notice(QFrame):
    """Floats over the top of its parent, so that nothing shifts under the pen, and blocks nothing meanwhile."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.message = label(name="message", wrap=True)
        self.message.setIndent(units(GAP))
        dismiss = tool(action(self, "dismiss", "Dismiss", self.hide, icon="x"))
        styled(self, "popover").setLayout(row(self.message, dismiss, stretch=(1, 0), margin=0.75))
        self._timer = QTimer(self, singleShot=True, interval=PASSING_MS)
        self._timer.timeout.connect(self.hide)
        parent.installEventFilter(self)
        self.hide()

    def tell(self, text: str, is_a_problem: bool = True) -> None:
        """A problem stays until it is dismissed."""
        styled(self.message, "doubt" if is_a_problem else "").setText(text)
        self._timer.stop() if is_a_problem else self._timer.start()
        self.setVisible(bool(text))
        self._place()
        if text:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        parent = self.parentWidget()
        assert parent is not None
        width = min(self.message.fontMetrics().horizontalAdvance(self.message.text()) + units(9), units(WIDEST))
        room = max(
            parent.width() - units(WIDE + 2 * PADDING), min(parent.width(), units(WIDEST))
        )  # clear of the answer
        width = min(width, room)
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        self.move((room - width) // 2 + units(GAP) * (room < parent.width()), units(CONTROL + 2.5 * PADDING))
        self.raise_()
