"""One page of the manual, whose links can be followed."""

import re
from pathlib import Path
from urllib.parse import parse_qsl

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QTextBlock
from PySide6.QtWidgets import QTextBrowser

from gui.manual.document import SET_UP, blocks_of, document_of, for_students, text_of
from gui.widgets.theme import follow_look, units
from network.resources import linked_file


class Page(QTextBrowser):
    turned = Signal()
    set_up_wanted = Signal(str, object)  # a screen's name or "train", and its settings

    def __init__(self, name: str, path: Path, margin: float, has_answers: bool) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.path = path
        self._margin = margin
        self._has_answers = has_answers
        self.anchorClicked.connect(self._follow)
        follow_look(self, lambda: self.turn_to(self.path, self.heading_in_view()))

    def turn_to(self, path: Path, heading: str = "") -> None:
        self.path = path
        text = text_of(path)
        document = document_of(text if self._has_answers else for_students(text), path, self.devicePixelRatioF())
        document.setDocumentMargin(units(self._margin))
        document.setParent(self)
        old = self.document()
        was_ours = old.parent() is self
        self.setDocument(document)
        if was_ours:
            old.deleteLater()
        for block in blocks_of(document):
            if heading and _heading_of(block) == heading:
                self.verticalScrollBar().setValue(int(document.documentLayout().blockBoundingRect(block).top()))
        self.turned.emit()

    def heading_in_view(self) -> str:
        return _heading_above(self.cursorForPosition(self.rect().topLeft()).block())

    def heading_clicked_under(self) -> str:
        return _heading_above(self.textCursor().block())

    def _follow(self, link: QUrl) -> None:
        if link.scheme() == SET_UP:
            self.set_up_wanted.emit(link.path(), dict(parse_qsl(link.query())))
        elif link.scheme():
            QDesktopServices.openUrl(link)
        elif (path := linked_file(self.path, link.path() or self.path.name)).is_file():
            self.turn_to(path, link.fragment())


def _heading_of(block: QTextBlock) -> str:
    """Spell a heading below the title as a link does. Any other block has none."""
    return re.sub(r"\W+", "-", block.text().lower()) if block.blockFormat().headingLevel() > 1 else ""


def _heading_above(block: QTextBlock) -> str:
    while block.isValid() and not _heading_of(block):
        block = block.previous()
    return _heading_of(block)
