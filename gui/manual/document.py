"""Sets a page of the manual as a text document, for the screen or for paper."""

import re
from pathlib import Path

from PySide6.QtCore import QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextLength,
    QTextTable,
)

from gui.widgets.paper import Paper
from gui.widgets.theme import GAP, PADDING, Text, font, look, units

SET_UP = "inkling"  # the scheme of a link that sets the window up
FOR_THE_TEACHER = "\n## For the teacher\n"  # from here to the end of a lesson
PICTURE_WIDTH = 80
ROOM_TO_ANSWER = 8
PAPER_ZOOM = 0.85
PICTURE_DOTS = 3  # on paper, to a pixel of the page


def text_of(path: Path) -> str:
    """Return a file as Markdown. Source code is one block of it."""
    text = path.read_text("utf-8")
    return text if path.suffix == ".md" else f"````\n{text}````"


def for_students(text: str) -> str:
    return text.partition(FOR_THE_TEACHER)[0]


def blocks_of(document: QTextDocument) -> list[QTextBlock]:
    return [document.findBlockByNumber(number) for number in range(document.blockCount())]


def document_of(text: str, path: Path, dots: float) -> QTextDocument:
    """`path` is where the text is from. Its pictures get so many `dots` to a pixel."""
    document = QTextDocument()
    document.setDefaultFont(font(Text.BODY))
    document.setBaseUrl(QUrl.fromLocalFile(path))
    document.setIndentWidth(units(2.5))
    document.setMarkdown(text)
    for block in blocks_of(document):
        _dress_block(block)
        _dress_spans(block, path, dots)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            style = frame.format()
            style.setBorderBrush(look.colours.line)
            style.setCellPadding(units(0.75))
            style.setTopMargin(units(GAP))
            style.setBottomMargin(units(GAP))
            frame.setFormat(style)
    return document


def _is_a_question(block: QTextBlock) -> bool:
    """A lesson writes its questions as quotations."""
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockQuoteLevel)


def _dress_block(block: QTextBlock) -> None:
    style = block.blockFormat()
    if style.headingLevel() > 1:
        style.setTopMargin(units(1.5 * PADDING))
    if _is_a_question(block):
        style.setTopMargin(units(GAP))
        style.setLeftMargin(0)
        style.setRightMargin(0)
        style.setBackground(look.colours.tint)
    if not style.nonBreakableLines() and not QTextCursor(block).currentTable():  # Qt spaces only fonts in points
        style.setBottomMargin(units(GAP))
    style.setLineHeight(units(0.375), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    QTextCursor(block).setBlockFormat(style)


def _dress_spans(block: QTextBlock, path: Path, dots: float) -> None:
    cursor = QTextCursor(block)
    for span in block.textFormats():
        cursor.setPosition(block.position() + span.start)
        cursor.setPosition(block.position() + span.start + span.length, QTextCursor.MoveMode.KeepAnchor)
        if span.format.isImageFormat():
            picture = span.format.toImageFormat()
            image = QImage(str(path.parent / picture.name()))
            picture.setWidth(width := min(image.width(), units(PICTURE_WIDTH)))
            smooth = image.scaledToWidth(round(width * dots), Qt.TransformationMode.SmoothTransformation)
            address = block.document().baseUrl().resolved(QUrl(picture.name()))
            cursor.document().addResource(QTextDocument.ResourceType.ImageResource, address, smooth)
            picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
            cursor.setCharFormat(picture)
        elif span.format.anchorHref().startswith(f"{SET_UP}:"):
            link = cursor.charFormat()
            link.setFontWeight(QFont.Weight.DemiBold)
            link.setToolTip("Set the window up for this step")
            cursor.setCharFormat(link)


def handout(path: Path) -> QTextDocument:
    """Set a lesson for a student: with a line for a name, room under each question, and neither answers nor links."""
    title, _, body = for_students(text_of(path)).partition("\n")
    body = re.sub(r"(?<!!)\[([^\]]+)\]\([^)]+\)", r"\1", body)
    blank = "\\_" * 40
    with look.on_paper(PAPER_ZOOM):
        document = document_of(f"{title}\n\nName: {blank}\n{body}", path, PICTURE_DOTS)
        for block in filter(_is_a_question, blocks_of(document)):
            style = block.blockFormat()
            style.setBottomMargin(units(ROOM_TO_ANSWER))
            QTextCursor(block).setBlockFormat(style)
    return document


def pages_as_pdf(document: QTextDocument, title: str) -> bytes:
    paper = Paper(title)
    document.setPageSize(QSizeF(paper.pageLayout().paintRectPixels(96).size()))
    _keep_steps_whole(document)
    document.print_(paper)
    return paper.content()


def _keep_steps_whole(document: QTextDocument) -> None:
    """Begin a new page for a step whose text or room to answer would run over, unless no page holds it."""
    height = document.pageSize().height()
    heading = document.firstBlock()
    for block in blocks_of(document):
        if block.blockFormat().headingLevel():
            heading = block
        elif _is_a_question(block):
            top = document.documentLayout().blockBoundingRect(heading).top()
            bottom = document.documentLayout().blockBoundingRect(block).bottom() + block.blockFormat().bottomMargin()
            if top // height != bottom // height and bottom - top < height:
                style = heading.blockFormat()
                style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(heading).setBlockFormat(style)
