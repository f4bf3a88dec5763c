"""Tells one learning step, a stage at a time. Inside and the Playground both use it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets.builders import label, row, styled
from gui.widgets.cards import Card, Segments
from gui.widgets.theme import follow_look, units
from network.explain.narration import STAGES, Told

FORWARD, ERROR, DELTAS, GRADIENT, UPDATE = range(len(STAGES))
ROOMY = 86  # from this width the workings are written larger
USUAL_HEIGHT = 24


class Stages(Card):
    """It grows to hold the longest working, and shrinks only with a new width, so that the picture holds still."""

    def __init__(self, *controls: QWidget) -> None:
        tabs = Segments([f"{stage + 1} {name}" for stage, name in enumerate(STAGES)])
        texts = label(role="muted", wrap=True), label(role="strong", wrap=True), label(name="workings", wrap=True)
        super().__init__(row(tabs, None, *controls), *texts, None)
        self.tabs = tabs
        self._texts = texts
        self._told: Sequence[Told] = ()
        for text in texts:
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        texts[-1].setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        tabs.picked.connect(self._show)
        follow_look(self, self._fit_afresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit_afresh()

    def _fit_afresh(self) -> None:
        styled(self._texts[-1], "workings" if self.width() > units(ROOMY) else "")
        self._fit(units(USUAL_HEIGHT))

    def _fit(self, least: int) -> None:
        self.setFixedHeight(max(least, self.heightForWidth(self.width())))

    def tell(self, told: Sequence[Told]) -> None:
        self._told = told
        self._show()

    def _show(self) -> None:
        for text, content in zip(self._texts, self._told[self.tabs.index] if self._told else ("",) * 3, strict=True):
            text.setText(content)
        self._fit(self.height())
