"""Shows the pages under docs/, with no browser and no connection."""

import re
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from gui.widgets.builders import column, holding, label, named, row, sized
from gui.widgets.theme import GAP, NARROW, PADDING, follow_look, look, units
from network import __version__
from network.resources import DOCS, linked_file

PAGES = (
    "window",
    "keys",
    "training",
    "how-it-works",
    "lesson",
    "lesson-neurons",
    "lesson-data",
    "commands",
    "python",
    "files",
    "measurements",
)
ABOUT = (
    f"Inkling {__version__}, under the MIT licence. MNIST is by Yann LeCun, Corinna Cortes and Christopher Burges "
    "(CC BY-SA 3.0). The icons are Lucide's (ISC), and the font is Inter (OFL). The window is made with Qt and "
    "PySide6, by The Qt Company and contributors (LGPL 3)."
)
PICTURE_WIDTH = 80


class Manual(QDialog):
    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Inkling's manual")
        self._paths = [DOCS / f"{name}.md" for name in PAGES]
        self._path = self._paths[PAGES.index(page)]
        self._contents, self._text = named(QListWidget(), "Pages"), named(QTextBrowser(openLinks=False), "Manual")
        self._contents.addItems([path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in self._paths])
        self._contents.setCurrentRow(PAGES.index(page))
        self._contents.currentRowChanged.connect(lambda line: self._show(self._paths[line]) if line >= 0 else None)
        self._text.anchorClicked.connect(self._follow)
        side = sized(holding(column(self._contents, label(ABOUT, "small", wrap=True), margin=GAP), "panel"), NARROW + 2)
        self.setLayout(row(side, self._text, gap=0))
        self.resize(QSize(units(120), units(80)).boundedTo(parent.screen().availableSize() - QSize(0, units(4))))
        follow_look(self, lambda: self._show(self._path))

    def open_at(self, page: str) -> None:
        self._contents.setCurrentRow(PAGES.index(page))
        self.show()
        self.raise_()
        self.activateWindow()

    def _follow(self, link: QUrl) -> None:
        if link.scheme():
            QDesktopServices.openUrl(link)
            return
        path = linked_file(self._path, link.path() or self._path.name)
        if path.is_file():
            self._contents.setCurrentRow(self._paths.index(path) if path in self._paths else -1)
            self._show(path, link.fragment())

    def _show(self, path: Path, heading: str = "") -> None:
        self._path, text, document = path, path.read_text("utf-8"), QTextDocument(self._text)
        document.setDefaultFont(self.font())
        document.setBaseUrl(QUrl.fromLocalFile(path))
        document.setDocumentMargin(units(1.5 * PADDING))
        document.setMarkdown(text if path.suffix == ".md" else f"````\n{text}````")
        blocks = [document.findBlockByNumber(number) for number in range(document.blockCount())]
        for block in blocks:
            self._dress(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                style = frame.format()
                style.setBorderBrush(look.colours.line)
                style.setCellPadding(units(0.75))
                style.setTopMargin(units(GAP))
                style.setBottomMargin(units(GAP))
                frame.setFormat(style)
        self._text.setDocument(document)
        for block in blocks:
            if block.blockFormat().headingLevel() and re.sub(r"\W+", "-", block.text().lower()) == heading:
                self._text.verticalScrollBar().setValue(int(document.documentLayout().blockBoundingRect(block).top()))

    def _dress(self, block: QTextBlock) -> None:
        cursor, style = QTextCursor(block), block.blockFormat()
        if style.headingLevel() > 1:
            style.setTopMargin(units(1.5 * PADDING))
        style.setLineHeight(units(0.375), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        cursor.setBlockFormat(style)
        for span in block.textFormats():
            if span.format.isImageFormat():
                picture = span.format.toImageFormat()
                image, ratio = QImage(str(self._path.parent / picture.name())), self.devicePixelRatioF()
                picture.setWidth(width := min(image.width(), units(PICTURE_WIDTH)))
                smooth = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
                address = block.document().baseUrl().resolved(QUrl(picture.name()))
                cursor.document().addResource(QTextDocument.ResourceType.ImageResource, address, smooth)
                picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                cursor.setPosition(block.position() + span.start)
                cursor.setPosition(block.position() + span.start + span.length, QTextCursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(picture)
