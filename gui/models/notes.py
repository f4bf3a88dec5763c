"""Where a student signs the report, and says what the runs show while they are in view."""

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from gui.widgets.builders import LINE, button, column, label, named, row, sized
from gui.widgets.cards import Card
from gui.widgets.theme import NARROW
from network.errors import SettingError

LONGEST_NAME = 80
MOST_CHARACTERS, MOST_LINES = 2_000, 20  # more would shrink the report's one page past reading


class Notes(Card):
    def __init__(self) -> None:
        student = named(QLineEdit(placeholderText="Your name", maxLength=LONGEST_NAME), "Your name")
        sentences = named(QPlainTextEdit(placeholderText="What do these runs show?"), "What you found")
        sentences.setTabChangesFocus(True)
        signing = column(label("On the report", "strong"), sized(student, NARROW), gap=0.5)
        super().__init__(row(signing, sized(sentences, height=3 * LINE + 1.5)))
        self._student = student
        self._sentences = sentences
        hint = "Write your name and what you found, for the report."
        self.switch = button("Name and notes", lambda: self.setVisible(self.isHidden()), "flat", hint)
        self.hide()

    def written(self) -> tuple[str, str]:
        """Return the name and the sentences."""
        sentences = self._sentences.toPlainText().strip()
        if len(sentences) > MOST_CHARACTERS or len(sentences.splitlines()) > MOST_LINES:
            raise SettingError(f"the report has room for {MOST_CHARACTERS:,} characters in {MOST_LINES} paragraphs")
        return self._student.text().strip(), sentences
