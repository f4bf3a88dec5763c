"""A problem with two inputs, a network that learns it, and each step's arithmetic."""

import time

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from gui.parts.page_actions import PageActions
from gui.parts.screen import Screen
from gui.playground.decision_map import DecisionMap
from gui.playground.wiring import BIAS, Wiring
from gui.state.state import State
from gui.widgets.builders import button, choice, column, holding, label, row, sized, styled, text_block
from gui.widgets.cards import Card, copy_button
from gui.widgets.chart import Chart, Curve
from gui.widgets.number_box import NumberBox
from gui.widgets.painted import RIGHT
from gui.widgets.stages import GRADIENT, Stages
from gui.widgets.theme import PADDING
from gui.widgets.tiles import Legend
from network.explain.lab import Lab, neuron_names
from network.explain.narration import Weight, narrate, number, weight_to_follow
from network.explain.problems import PROBLEMS

TICK_MS, STEPS_A_TICK, SECONDS_A_TICK = 33, 12, 0.008
HIDDEN = [(1,), (2,), (3,), (4,), (6,), (8,), (2, 2), (4, 4), (6, 6), (8, 8)]
MAP_SIDE, CURVE_POINTS = 64, 150
FIRST_SAMPLE = 2  # 1 xor 0, as in the lesson


class PlaygroundScreen(Screen):
    uses_the_model = False

    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self.lab, self._sample, self._chosen = Lab(), FIRST_SAMPLE, (1, 0)
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self._run_a_while)
        self._run = sized(button("Run", lambda: self._set_running(not self._timer.isActive()), "primary"), 11)
        self._back, self._status = button("Back", self._go_back), text_block(1, role="muted", name="progress")
        self._problem = choice("Problem", list(PROBLEMS))
        self._hidden = choice("Hidden neurons", [" + ".join(map(str, each)) for each in HIDDEN])
        self._rate = sized(NumberBox("Learning rate", 0.0001, 100, 0.1), 8)
        restart = button("New weights", self._restart, hint="Start again from other random weights.")
        settings = (
            label("Problem", "muted"),
            self._problem,
            label("Hidden", "muted"),
            self._hidden,
            label("Rate", "muted"),
        )
        buttons = self._run, button("Step", self._step), self._back, restart
        self.tools = holding(row(*buttons, None, *settings, self._rate))
        self._wiring, self._map, self._stages = Wiring(self.lab), DecisionMap(), Stages()
        self._curve, self._error = Chart("Error, by step", names=1.5), text_block(1, role="strong", name="error")
        self._error.setAlignment(RIGHT)
        network = Card(self._status, self._wiring, stretch=(0, 1), gap=0.5)
        answers = Card(
            row(label("What it answers everywhere", "strong"), None, copy_button()),
            self._map,
            Legend("0", "1"),
            stretch=(0, 1),
        )
        errors = sized(
            Card(row(label("Error", "strong"), self._error, copy_button(), stretch=(0, 1)), self._curve, gap=0.5),
            height=25,
        )
        left, right = (
            column(*cards, stretch=(1, 0), gap=PADDING) for cards in ((network, self._stages), (answers, errors))
        )
        self.setLayout(row(left, right, stretch=(5, 3), gap=PADDING))
        self.main = self._wiring
        self._problem.activated.connect(self._pose)
        self._hidden.activated.connect(lambda index: self._restart(HIDDEN[index]))
        self._rate.valueChanged.connect(self._set_rate)
        self._wiring.neuron_picked.connect(self._choose)
        self._wiring.typed.connect(self._type_in)
        self._map.sample_picked.connect(self._follow_sample)
        self._stages.tabs.picked.connect(self._show)
        self._pose()

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_running(False)

    def _pose(self) -> None:
        self._set_running(False)
        self.lab = Lab(PROBLEMS[self._problem.currentText()])
        self._sample, self._chosen = FIRST_SAMPLE, (1, 0)
        self._hidden.setCurrentIndex(HIDDEN.index(self.lab.design.layers[1:-1]))
        self._rate.show_value(self.lab.design.learning_rate)
        self._show()

    def _set_running(self, running: bool) -> None:
        self._run.setText("Pause" if running else "Run")
        self._timer.start() if running else self._timer.stop()

    def _run_a_while(self) -> None:
        deadline = time.monotonic() + SECONDS_A_TICK
        for _ in range(STEPS_A_TICK):
            self.lab.advance()
            if self.lab.is_solved or self.lab.is_stuck:
                self._set_running(False)
            if not self._timer.isActive() or time.monotonic() > deadline:
                break
        self._show()

    def _step(self) -> None:
        self._set_running(False)
        self.lab.advance()
        self._show()

    def _go_back(self) -> None:
        self._set_running(False)
        self.lab.back()
        self._show()

    def _restart(self, hidden: tuple[int, ...] | None = None) -> None:
        self.lab.restart(hidden)
        self._show()

    def _set_rate(self, rate: float) -> None:
        self.lab.set_rate(rate)
        self._show()

    def _choose(self, layer: int, index: int) -> None:
        self._chosen = layer, index
        self._show()

    def _follow_sample(self, sample: int) -> None:
        self._sample = sample
        self._show()

    def _type_in(self, weight: Weight, value: float) -> None:
        (layer, source, target), net = weight, self.lab.step.before.copy()
        (net.biases[layer] if source == BIAS else net.weights[layer][source])[target] = value
        self.lab.start_from(net)
        self._show()

    def _show(self) -> None:
        lab, step, maps = self.lab, self.lab.step, self.lab.maps(MAP_SIDE)
        is_stuck = lab.is_stuck
        news = "Solved!" if lab.is_solved else "Stuck. Try new weights, or more neurons." * is_stuck
        if not lab.errors and not is_stuck:
            news = "Press Run, or click a weight to change it."
        styled(self._status, "doubt" if is_stuck else "muted").setText(f"Step {len(lab.errors):,}. {news}".strip())
        self._error.setText(number(step.error))
        self._back.setEnabled(lab.can_go_back)
        weight = weight_to_follow(step, self._chosen)._replace(source=0)  # one that holds still from step to step
        self._stages.tell(narrate(step, weight, self._sample, neuron_names(step.before.sizes)))
        self._wiring.show_lab(lab, maps, self._sample, weight, self._stages.tabs.index >= GRADIENT)
        self._map.show_map(lab.problem, maps[-1][0], self._sample)
        errors = np.nan_to_num([*lab.errors, step.error])
        steps = np.unique(np.linspace(0, len(errors) - 1, CURVE_POINTS).astype(int))
        self._curve.show_curves(
            [Curve("", steps.astype(float), errors[steps])], max(steps[-1], 10), 0, errors.max() or 1
        )
