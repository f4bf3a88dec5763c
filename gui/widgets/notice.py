"""Where messages are shown."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from gui.widgets.builders import button, label, row


class Notice(QFrame):
    """A message that stays until it is dismissed, and blocks nothing meanwhile."""

    def __init__(self) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.message = label(wrap=True, name="message")
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(self.message, button("Dismiss", self.hide), stretch=(1, 0))
        layout.setContentsMargins(8, 4, 4, 4)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str) -> None:
        self.message.setText(text)
        self.setVisible(bool(text))
