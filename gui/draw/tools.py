"""The tools above the canvas. A picture has other ones than a drawing."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QToolButton, QWidget

from gui.parts.page_actions import PageActions
from gui.state.document import Document
from gui.widgets.builders import action, row, rule, tool
from gui.widgets.canvas import Canvas, Tool

_TOOLS = {
    Tool.PEN: ("Pen", "P", "pencil"),
    Tool.ERASER: ("Eraser", "E", "eraser"),
    Tool.CHOOSE: ("Choose a mark", "V", "mouse-pointer-2"),
    Tool.MOVE: ("Move the picture", "H", "hand"),
    Tool.PART: ("Read only a part: drag round it", "C", "crop"),
}
_FOR_PICTURES = (Tool.MOVE, Tool.PART)


class Tools(QWidget):
    def __init__(self, document: Document, canvas: Canvas, page: PageActions) -> None:
        super().__init__()
        self._document, self._canvas, group = document, canvas, QActionGroup(self)
        self._tools = {
            each: action(self, each.value, text, partial(self._switch_to, each), [key], icon, checkable=True)
            for each, (text, key, icon) in _TOOLS.items()
        }
        for each in self._tools.values():
            each.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            canvas.addAction(group.addAction(each))
        offer_recent = action(
            self,
            "open recent",
            "Open a recent file",
            lambda: page.recent.popup(recent.mapToGlobal(recent.rect().bottomLeft())),
            ["Ctrl+Shift+O"],
            "chevron-down",
        )
        recent: QToolButton = tool(offer_recent)
        sources = tool(page.open), recent, tool(page.example)
        history = map(tool, (page.undo, page.redo, page.clear))
        tools = map(tool, self._tools.values())  # last, so that the others stay put when these change
        self.setLayout(row(*sources, rule(), *history, rule(), *tools, None, gap=0.75))
        self._use(Tool.PEN)
        canvas.lifted.connect(self.refresh)

    def _switch_to(self, wanted: Tool) -> None:
        """A second time goes back to the usual one."""
        self._use(self._usual if wanted is self._canvas.tool else wanted)

    @property
    def _usual(self) -> Tool:
        return Tool.MOVE if self._document.page.ink.is_picture else Tool.PEN

    def _use(self, wanted: Tool) -> None:
        self._tools[wanted].setChecked(True)
        self._canvas.use(wanted)
        self._was_empty = self._document.is_empty

    def refresh(self) -> None:
        is_picture, in_use = self._document.page.ink.is_picture, self._canvas.tool
        for each, offered in self._tools.items():
            offered.setVisible((each in _FOR_PICTURES) == is_picture)
        if self._canvas.pressed_at is None:
            if (in_use in _FOR_PICTURES) != is_picture or (self._document.is_empty and not self._was_empty):
                self._use(self._usual)
            self._was_empty = self._document.is_empty
