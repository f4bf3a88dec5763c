"""What the report and the handouts are printed on."""

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter


class Paper(QPdfWriter):
    """A PDF of A4 pages, in memory."""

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
