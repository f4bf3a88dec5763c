"""Explains one learning step, a stage at a time. Inside and the Playground both use it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets.builders import label, row, styled
from gui.widgets.panels import Panel, Segments
from gui.widgets.theme import follow_theme, units
from network.explain.narration import STAGES, Told

FORWARD, ERROR, DELTAS, GRADIENT, UPDATE = range(len(STAGES))
ROOMY = 86  # from this width the workings are written larger
USUAL_HEIGHT = 24


class Stages(Panel):
    """Shows a tab for each stage. It grows to hold the longest text, and stays so, to keep the diagram still."""

    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self.tabs = Segments([f"{stage + 1} {name}" for stage, name in enumerate(STAGES)])
        self._workings = label(name="workings", wrap=True)
        self._workings.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._texts = [label(role="muted", wrap=True), label(role="strong", wrap=True), self._workings]
        self.set_parts(row(self.tabs, None, *controls), *self._texts, None)
        self._told: Sequence[Told] = ()
        for text in self._texts:
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.tabs.picked.connect(self._show)
        follow_theme(self, self._fit_afresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit_afresh()

    def _fit_afresh(self) -> None:
        styled(self._workings, "workings" if self.width() > units(ROOMY) else "")
        self._fit(units(USUAL_HEIGHT))

    def _fit(self, least: int) -> None:
        self.setFixedHeight(max(least, self.heightForWidth(self.width())))

    def tell(self, told: Sequence[Told]) -> None:
        self._told = told
        self._show()

    def _show(self) -> None:
        contents = self._told[self.tabs.index] if self._told else ("", "", "")
        for text, content in zip(self._texts, contents, strict=True):
            text.setText(content)
        self._fit(self.height())
