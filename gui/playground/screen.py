"""A problem with two inputs, a network that learns it, and each step's arithmetic."""

import math
import time
from collections.abc import Mapping

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from gui.parts.page_actions import PageActions
from gui.parts.screen import Screen
from gui.playground.error_card import ErrorCard
from gui.playground.points_card import PointsCard
from gui.playground.wiring import BIAS, Wiring
from gui.state.state import State
from gui.widgets.builders import at_least, button, choice, column, holding, label, row, sized, styled, text_block
from gui.widgets.cards import Card
from gui.widgets.number_box import NumberBox
from gui.widgets.painted import LEFT
from gui.widgets.stages import GRADIENT, USUAL_HEIGHT, Stages
from gui.widgets.theme import PADDING
from network.core.activations import ACTIVATIONS
from network.explain.lab import Lab, neuron_names
from network.explain.narration import STAGES, Told, Weight, narrate, weight_to_follow
from network.explain.problems import PROBLEMS

TICK_MS, STEPS_A_TICK, SECONDS_A_TICK = 33, 12, 0.008
HIDDEN = [(1,), (2,), (3,), (4,), (6,), (8,), (2, 2), (4, 4), (6, 6), (8, 8)]
MAP_SIDE = 96
FIRST_SAMPLE = 2  # 1 xor 0, as in the lesson
NO_POINTS = Told("There is nothing to learn yet. Drag on the map to paint some 1s, and then some 0s.", "", "")


class PlaygroundScreen(Screen):
    uses_the_model = False

    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self.lab = Lab()
        self._labs: dict[str, Lab] = {}  # the last of each problem, so that painted points are not lost
        self._sample = FIRST_SAMPLE
        self._chosen = 1, 0
        self._is_activation_chosen = False
        self._timer = QTimer(self, interval=TICK_MS)
        self._timer.timeout.connect(self._run_a_while)
        self._hidden = choice("Hidden neurons", [" + ".join(map(str, each)) for each in HIDDEN])
        self._activation = choice("Activation", [name for name in ACTIVATIONS if name != "softmax"])
        self._rate = sized(NumberBox("Learning rate", 0.0001, 100, 0.1), 9)
        self._decay = sized(NumberBox("Weight decay", 0, 10, 0.1), 9)
        self._wiring = self.main = Wiring(self.lab)
        self._points = PointsCard(self.lab, state.messages)
        self._stages = Stages()
        self._errors = at_least(ErrorCard(), 0, USUAL_HEIGHT)
        self._lay_out()
        self._points.problem.activated.connect(self._pose)
        self._points.changed.connect(self._show)
        self._points.map.sample_picked.connect(self._follow_sample)
        self._hidden.activated.connect(lambda index: self._restart(layers=(2, *HIDDEN[index], 1)))
        self._activation.activated.connect(self._choose_activation)
        self._rate.valueChanged.connect(lambda rate: self._adjust(learning_rate=rate))
        self._decay.valueChanged.connect(lambda decay: self._adjust(weight_decay=decay))
        self._wiring.neuron_picked.connect(self._choose)
        self._wiring.entered.connect(lambda: self._set_running(False))
        self._wiring.typed.connect(self._type_in)
        self._stages.tabs.picked.connect(self._show)
        self._pose()

    def _lay_out(self) -> None:
        self._run = sized(button("Run", lambda: self._set_running(not self._timer.isActive()), "primary"), 11)
        self._stepping = button("Step", self._step)
        self._back = button("Back", self._go_back)
        restart = button("New weights", self._restart, hint="Start again from other random weights.")
        self._status = text_block(2, role="muted", name="progress")
        self._status.setAlignment(LEFT)
        self._status.setIndent(4)
        self._decay.setToolTip("Shrinks every weight a little at each step, against learning by heart. 0 is off.")
        descent = label("Rate", "muted"), self._rate, label("Decay", "muted"), self._decay
        buttons = self._run, self._stepping, self._back, restart
        self.tools = holding(row(*buttons, self._status, *descent, stretch=(0, 0, 0, 0, 1)))
        shape = row(
            label("Hidden neurons", "muted"), self._hidden, label("Activation", "muted"), self._activation, None
        )
        left = column(Card(shape, self._wiring, stretch=(0, 1), gap=0.5), self._stages, stretch=(1, 0), gap=PADDING)
        right = column(self._points, self._errors, stretch=(3, 1), gap=PADDING)
        self.setLayout(row(left, right, stretch=(3, 2), gap=PADDING))

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_running(False)

    def set_up(self, settings: Mapping[str, str]) -> None:
        """Start a `problem` afresh, with any `noise` and any settings of its design."""
        name = settings["problem"]
        self._labs[name] = lab = Lab(PROBLEMS[name])
        lab.set_noise(float(settings.get("noise", 0)))
        lab.restart(**vars(lab.design.changed(settings)))
        self._is_activation_chosen = False
        self._points.problem.setCurrentText(name)
        self._pose()

    def _pose(self) -> None:
        self._set_running(False)
        name = self._points.problem.currentText()
        activation = self.lab.design.activation
        self.lab = self._labs.setdefault(name, Lab(PROBLEMS[name]))
        if self._is_activation_chosen and self.lab.design.activation != activation:
            self.lab.restart(activation=activation)
        self._sample = FIRST_SAMPLE
        self._chosen = 1, 0
        self._points.take_up(self.lab)
        self._hidden.setCurrentIndex(HIDDEN.index(self.lab.design.layers[1:-1]))
        self._activation.setCurrentText(self.lab.design.activation)
        self._show()
        if self.lab.design.activation != activation and self.lab.training and not self.lab.errors:
            self._status.setText(f"{name} starts with the activation {self.lab.design.activation}. Press Run.")

    def _set_running(self, running: bool) -> None:
        self._run.setText("Pause" if running else "Run")
        if running:
            self._wiring.take_focus_from_weights()
            self._timer.start()
        else:
            self._timer.stop()

    def _run_a_while(self) -> None:
        """Stop on reaching an end. Run then carries on past it."""
        deadline = time.monotonic() + SECONDS_A_TICK
        was_at_an_end = self.lab.is_solved or self.lab.has_settled
        for _ in range(STEPS_A_TICK):
            self.lab.advance()
            if not was_at_an_end and (self.lab.is_solved or self.lab.has_settled):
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

    def _restart(self, **changes: object) -> None:
        self.lab.restart(**changes)
        self._show()

    def _choose_activation(self) -> None:
        self._is_activation_chosen = True
        self._restart(activation=self._activation.currentText())

    def _adjust(self, **changes: float) -> None:
        self.lab.adjust(**changes)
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
        lab, step = self.lab, self.lab.step
        has_points = len(lab.training) > 0
        if not has_points:
            self._set_running(False)
        news, role = _news(lab)
        styled(self._status, role).setText(f"Step {len(lab.errors):,}. {news}".strip())
        self._run.setEnabled(has_points)
        self._stepping.setEnabled(has_points)
        self._back.setEnabled(lab.can_go_back)
        self._rate.show_value(lab.design.learning_rate)
        self._decay.show_value(lab.design.weight_decay)
        sample = min(self._sample, len(lab.training) - 1)
        weight = weight_to_follow(step, self._chosen)._replace(source=0)  # one that holds still from step to step
        names = neuron_names(step.before.sizes)
        self._stages.tell(narrate(step, weight, sample, names) if has_points else [NO_POINTS] * len(STAGES))
        maps = lab.maps(MAP_SIDE)
        self._wiring.show_lab(lab, maps, sample, weight, self._stages.tabs.index >= GRADIENT)
        self._points.show_map(maps[-1][0], sample)
        self._errors.show_lab(lab)


def _news(lab: Lab) -> tuple[str, str]:
    """Say how the learning stands, and in which style to show that."""
    if not lab.training:
        return "Paint some points on the map.", "muted"
    if math.isnan(lab.step.error):
        return "The numbers overflowed. Lower the rate, and take new weights.", "doubt"
    if (best := lab.overfitting_since) is not None:
        return f"Overfitting: the test error was lowest at step {best:,}.", "doubt"
    if lab.is_solved:
        return "Solved!", "muted"
    if lab.is_stuck and not lab.noise and not lab.design.weight_decay:
        return "Stuck. Try new weights, more neurons or a lower rate.", "doubt"
    if lab.has_settled:
        return "The error has stopped falling.", "muted"
    return "" if lab.errors else "Press Run, or click a weight to change it.", "muted"
