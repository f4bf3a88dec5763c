"""Provides the PDF that the report and the handouts are printed to."""

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter


class PdfInMemory(QPdfWriter):
    """Writes A4 pages into memory."""

    def __init__(self, title: str) -> None:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        super().__init__(buffer)
        self._buffer = buffer
        self.setTitle(title)
        self.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        self.setPageMargins(QMarginsF(15, 15, 15, 15), QPageLayout.Unit.Millimeter)

    def content(self) -> bytes:
        return bytes(self._buffer.data().data())
