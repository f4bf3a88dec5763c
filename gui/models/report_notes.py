"""Lets a student write their name and what they found, for the report."""

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from gui.widgets.builders import LINE, button, column, label, named, row, sized
from gui.widgets.panels import Panel
from gui.widgets.theme import NARROW
from network.errors import SettingError

LONGEST_NAME = 80
MOST_CHARACTERS, MOST_LINES = 2_000, 20  # with more, the report's one page would be too small to read


class ReportNotes(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._student = named(QLineEdit(placeholderText="Your name", maxLength=LONGEST_NAME), "Your name")
        self._sentences = named(QPlainTextEdit(placeholderText="What do these runs show?"), "What you found")
        self._sentences.setTabChangesFocus(True)
        signing = column(label("On the report", "strong"), sized(self._student, NARROW), gap=0.5)
        self.set_parts(row(signing, sized(self._sentences, height=3 * LINE + 1.5)))
        hint = "Write your name and what you found, for the report."
        self.switch = button("Name and notes", lambda: self.setVisible(self.isHidden()), "flat", hint)
        self.hide()

    def written(self) -> tuple[str, str]:
        """Return the name and the sentences."""
        sentences = self._sentences.toPlainText().strip()
        if len(sentences) > MOST_CHARACTERS or len(sentences.splitlines()) > MOST_LINES:
            raise SettingError(f"the report has room for {MOST_CHARACTERS:,} characters in {MOST_LINES} paragraphs")
        return self._student.text().strip(), sentences
