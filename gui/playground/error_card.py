"""The error step by step, on the training points and on the test points."""

import numpy as np

from gui.widgets.builders import label, row, text_block
from gui.widgets.cards import Card, copy_button
from gui.widgets.chart import Chart, Curve
from network.explain.lab import Lab
from network.explain.narration import number

CURVE_POINTS = 150


class ErrorCard(Card):
    def __init__(self) -> None:
        error = label(role="strong", name="error")
        score = text_block(1, role="small", name="right")
        chart = Chart("Error, by step", names=8)
        super().__init__(row(label("Error", "strong"), error, None, copy_button()), chart, score, gap=0.25)
        self._error = error
        self._score = score
        self._chart = chart

    def show_lab(self, lab: Lab) -> None:
        self._error.setText(number(lab.step.error))
        score = f"Right: {lab.right(lab.training)} of {len(lab.training)}"
        if lab.tests:
            score += f", and {lab.right(lab.tests)} of {len(lab.tests)} hollow test points"
        self._score.setText(score)
        steps = np.unique(np.linspace(0, len(lab.errors), CURVE_POINTS).astype(int))

        def curve(name: str, past: list[float], now: float, colour: int) -> Curve:
            errors = [*(past[step] for step in steps[:-1]), now]
            return Curve(name, steps.astype(float), np.array(errors), colour)

        curves = [curve("training" if lab.tests else "", lab.errors, lab.step.error, 0)]
        if lab.tests:
            curves.append(curve("test", lab.test_errors, lab.test_error, 1))
        highest = max(np.nan_to_num(each.y).max() for each in curves)
        self._chart.show_curves(curves, max(steps[-1], 10), 0, highest or 1)
