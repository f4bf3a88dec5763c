"""Tells one learning step, a stage at a time. Inside and the Playground both use it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.widgets.builders import row, styled, text_block
from gui.widgets.cards import Card, Segments
from gui.widgets.theme import units
from network.explain.narration import STAGES, Told

FORWARD, ERROR, DELTAS, GRADIENT, UPDATE = range(len(STAGES))
ROOMY = 86  # from this width the workings are written larger


class Stages(Card):
    def __init__(self, *controls: QWidget) -> None:
        tabs = Segments([f"{stage + 1} {name}" for stage, name in enumerate(STAGES)])
        texts = text_block(2, role="muted"), text_block(1, role="strong"), text_block(3, name="workings")
        super().__init__(row(tabs, None, *controls), *texts)
        self.tabs, self._texts = tabs, texts
        self._told: Sequence[Told] = ()
        texts[-1].setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        tabs.picked.connect(self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        styled(self._texts[-1], "workings" if self.width() > units(ROOMY) else "")

    def tell(self, told: Sequence[Told]) -> None:
        self._told = told
        self._show()

    def _show(self) -> None:
        for text, content in zip(self._texts, self._told[self.tabs.index] if self._told else ("",) * 3, strict=True):
            text.setText(content)
