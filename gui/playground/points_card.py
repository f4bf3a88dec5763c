"""The problem: which it is, how noisy, and its map with the tools that change its points."""

from PySide6.QtCore import QSignalBlocker, Signal

from gui.playground.decision_map import ADD_1, FOLLOW, TOOLS, DecisionMap
from gui.state.messages import Messages
from gui.widgets.builders import at_least, button, choice, label, row, sized, slider
from gui.widgets.cards import Card, Segments, copy_button
from gui.widgets.tiles import Legend
from network.arrays import Floats
from network.explain.lab import Lab
from network.explain.problems import PROBLEMS, Points

NOISE_STEPS = 20


class PointsCard(Card):
    changed = Signal()  # the lab's points

    def __init__(self, lab: Lab, messages: Messages) -> None:
        problem = choice("Problem", list(PROBLEMS))
        noise = at_least(slider("Noise", NOISE_STEPS), 6, 0)
        share = sized(label(role="small", name="noise share"), 4.5)
        decisions = DecisionMap(lab)
        tools = Segments(TOOLS)
        reset = button("Reset", self._reset, "link", "Take away the points that you added, and put the others back.")
        super().__init__(
            row(problem, label("Noise", "muted"), noise, share, copy_button(), stretch=(0, 0, 1), gap=0.75),
            decisions,
            Legend("answers 0", "answers 1"),
            row(None, tools, reset, None, gap=0),
            stretch=(0, 1),
            gap=0.5,
        )
        self.problem = problem
        self.map = decisions
        self._noise = noise
        self._share = share
        self._tools = tools
        self._resetting = reset
        self._lab = lab
        self._messages = messages
        noise.setPageStep(2)
        noise.valueChanged.connect(self._scatter)
        tools.picked.connect(decisions.use)
        decisions.painted.connect(self._add)
        decisions.erased.connect(self._erase)

    def take_up(self, lab: Lab) -> None:
        """Turn to another problem. One without points begins with the brush in hand."""
        self._lab = lab
        self._tools.pick(FOLLOW if lab.training else ADD_1)
        self._noise.setEnabled(len(lab.problem.pattern(False)) > 0)
        with QSignalBlocker(self._noise):
            self._noise.setValue(round(lab.noise * NOISE_STEPS))

    def show_map(self, outputs: Floats, sample: int) -> None:
        self._share.setText(f"{self._lab.noise:.0%}")
        self._resetting.setEnabled(self._lab.is_edited)
        self.map.show_map(self._lab, outputs, sample)

    def _scatter(self, steps: int) -> None:
        self._lab.set_noise(steps / NOISE_STEPS)
        self.changed.emit()

    def _add(self, points: Points) -> None:
        with self._messages.reporting():
            self._lab.add(points)
        self.changed.emit()

    def _erase(self, place: tuple[float, float], reach: float) -> None:
        self._lab.erase(place, reach)
        self.changed.emit()

    def _reset(self) -> None:
        self._lab.reset_points()
        self.changed.emit()
