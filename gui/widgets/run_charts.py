"""Accuracy and loss over a run, or over several."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QWidget

from gui.widgets.builders import label, row, text_block
from gui.widgets.cards import Card, copy_button
from gui.widgets.chart import Chart, Curve
from gui.widgets.theme import PADDING
from network.models.model import Measure

HIGHEST_LOSS = 2.5  # times the first, or the median if that is higher. One wild step must not flatten all the rest.
LONGEST_RUN = 10  # times the usual one. Beyond that a run is cut off, or it would squeeze the others flat.


class RunCharts(QWidget):
    def __init__(self, names: float = 7.5) -> None:
        super().__init__()
        self.accuracy, self.loss = Chart("Accuracy", "%", names), Chart("Loss", "", names)
        for chart in (self.accuracy, self.loss):
            chart.across = "epochs"
        self._notes = [text_block(1, role="small") for _ in range(2)]
        cards = (
            Card(
                row(label(chart.accessibleName(), "strong"), note, copy_button(), stretch=(0, 1)), chart, stretch=(0, 1)
            )
            for chart, note in zip((self.accuracy, self.loss), self._notes, strict=True)
        )
        self.setLayout(row(*cards, stretch=(1, 1), gap=PADDING))
        self.show_run([], 1)

    def show_run(self, measures: Sequence[Measure], epochs: float) -> None:
        """On the samples that it trains on, and on unseen ones."""
        x, training_loss, unseen_loss, training_share, unseen_share = np.reshape(measures, (-1, 5)).T
        self._show(
            [Curve("training", x, 100 * training_share, None), Curve("unseen", x, 100 * unseen_share)],
            [Curve("training", x, training_loss, None), Curve("unseen", x, unseen_loss)],
            epochs,
        )
        self.accuracy.hint = self.loss.hint = "No curves yet."
        self._explain("how often it is right", "how far off it is")

    def show_runs(self, runs: Sequence[tuple[str, Sequence[Measure]]], epochs: float = 0) -> None:
        """Several are compared on unseen samples alone. A single one is shown in full.

        For runs that are still growing, `epochs` is where they will end.
        """
        if len(runs) == 1:
            ((_, measures),) = runs
            self.show_run(measures, measures[-1].epoch if measures else 1)
            return
        lengths = sorted(measures[-1].epoch for _, measures in runs if measures) or [1]
        end = epochs or min(lengths[-1], LONGEST_RUN * lengths[(len(lengths) - 1) // 2])
        tables = [
            (name, np.reshape([each for each in measures if each.epoch <= end], (-1, 5)).T) for name, measures in runs
        ]
        self._show(
            [Curve(name, table[0], 100 * table[4], place) for place, (name, table) in enumerate(tables)],
            [Curve(name, table[0], table[2], place) for place, (name, table) in enumerate(tables)],
            end,
            is_close_up=not epochs,  # or the axis would jump as each run begins
        )
        has_begun = any(measures for _, measures in runs)
        hint = "These runs had too few samples to hold any back." if has_begun else "No curves yet."
        self.accuracy.hint = self.loss.hint = hint
        self._explain(*["on unseen samples" + f", up to epoch {end:g}" * (end < lengths[-1])] * 2)

    def _explain(self, *notes: str) -> None:
        for place, note in zip(self._notes, notes, strict=True):
            place.setText(note)

    def _show(self, shares: list[Curve], losses: list[Curve], epochs: float, is_close_up: bool = False) -> None:
        known = [np.nan_to_num(curve.y, nan=0) for curve in losses if len(curve.y)]
        tops = (min(each.max(), HIGHEST_LOSS * max(each[0], np.median(each))) for each in known)
        highest = float(max(tops, default=0)) or 1
        worst = min((curve.y[-1] for curve in shares if len(curve.y) and np.isfinite(curve.y[-1])), default=0)
        is_close_up |= any(len(curve.x) and curve.x[0] > 0 for curve in shares)  # it lacks the start anyway
        self.accuracy.show_curves(shares, epochs or 1, max(0, (worst - 8) // 10 * 10) * is_close_up, 100)
        self.loss.show_curves(losses, epochs or 1, 0, highest)
