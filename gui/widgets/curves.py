"""Curves of loss and validation accuracy, for one run or for several laid over each other."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from gui.widgets.builders import row
from gui.widgets.theme import colours
from network.models.model import Epoch

_MARKERS = "ostd+x"  # so that runs differ in more than colour
MARKER_SIGNS = "●■▼◆✚✖"
MAX_MARKED_EPOCHS = 30


class Curves(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.runs: Sequence[Sequence[Epoch]] = []
        self._epochs = 1
        self._loss, self._accuracy = (pg.PlotWidget(enableMenu=False) for _ in range(2))
        self._titles = {
            self._loss: "Loss: training (dashed), validation (solid)",
            self._accuracy: "Validation accuracy, %",
        }
        for plot, title in self._titles.items():
            plot.setAccessibleName(title)
            plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            plot.setMouseEnabled(False, False)
            plot.hideButtons()
            plot.setMinimumSize(200, 100)
            plot.getAxis("left").enableAutoSIPrefix(False)
            plot.getAxis("bottom").setStyle(maxTextLevel=0)
        layout = row(self._loss, self._accuracy)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._restyle()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._restyle()

    def _restyle(self) -> None:
        theme = colours(self)
        for plot, title in self._titles.items():
            plot.setBackground(theme.paper)
            plot.setTitle(title, color=theme.ink, size=f"{self.font().pointSize()}pt")
            plot.setLabel("bottom", "epoch")
            for side in ("left", "bottom"):
                plot.getAxis(side).setPen(theme.faint)
                plot.getAxis(side).setTextPen(theme.muted)
        self.show_runs(self.runs, self._epochs)

    def show_runs(self, runs: Sequence[Sequence[Epoch]], epochs: int = 1) -> None:
        self.runs, self._epochs = runs, max([epochs, *map(len, runs)])
        series = colours(self).series
        for plot in self._titles:
            plot.clear()
            plot.setXRange(0, self._epochs)
            plot.getAxis("bottom").setTickSpacing(*[max(1, round(self._epochs / 6))] * 2)
        for number, run in enumerate(runs):
            colour, x = series[number % len(series)], list(range(1, len(run) + 1))
            marker = _MARKERS[number % len(_MARKERS)] if len(run) <= MAX_MARKED_EPOCHS else None
            solid = {"pen": pg.mkPen(colour, width=2), "symbol": marker, "symbolSize": 7, "symbolPen": None}
            solid |= {"symbolBrush": colour, "antialias": len(run) < 200}
            dashed = pg.mkPen(colour, width=1.5, style=Qt.PenStyle.DashLine)
            self._loss.plot(
                x,
                [epoch.loss for epoch in run],
                pen=dashed,
                symbol="o" if len(run) == 1 else None,
                symbolSize=4,
                antialias=len(run) < 200,
            )
            self._loss.plot(x, [epoch.validation_loss for epoch in run], **solid)
            self._accuracy.plot(x, [100 * epoch.validation_accuracy for epoch in run], **solid)
