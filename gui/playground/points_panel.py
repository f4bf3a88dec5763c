"""Lets the user choose a problem and its noise, and shows its map with the tools that change its points."""

from PySide6.QtCore import QSignalBlocker, Signal

from gui.playground.decision_map import ADD_1, FOLLOW, TOOLS, DecisionMap
from gui.state.messages import Messages
from gui.widgets.builders import at_least, button, drop_down, label, row, sized, slider
from gui.widgets.panels import Panel, Segments, copy_button
from gui.widgets.tiles import Legend
from network.arrays import Floats
from network.explain.lab import Lab
from network.explain.problems import PROBLEMS, LabelledPoints

NOISE_STEPS = 20


class PointsPanel(Panel):
    changed = Signal()  # the lab's points

    def __init__(self, lab: Lab, messages: Messages) -> None:
        super().__init__()
        self._lab = lab
        self._messages = messages
        self.problem = drop_down("Problem", list(PROBLEMS))
        self.map = DecisionMap(lab)
        self._noise = at_least(slider("Noise", NOISE_STEPS), 6, 0)
        self._share = sized(label(role="small", name="noise share"), 4.5)
        self._tools = Segments(TOOLS)
        hint = "Take away the points that you added, and put the others back."
        self._resetting = button("Reset", self._reset, "link", hint)
        noise = label("Noise", "muted"), self._noise, self._share
        head = row(self.problem, *noise, copy_button(), stretch=(0, 0, 1), gap=0.75)
        foot = row(None, self._tools, self._resetting, None, gap=0)
        self.set_parts(head, self.map, Legend("answers 0", "answers 1"), foot, stretch=(0, 1), gap=0.5)
        self._noise.setPageStep(2)
        self._noise.valueChanged.connect(self._set_noise)
        self._tools.picked.connect(self.map.use)
        self.map.painted.connect(self._add)
        self.map.erased.connect(self._erase)

    def show_problem(self, lab: Lab) -> None:
        """Show another problem. If it has no points, the tool that adds them is chosen."""
        self._lab = lab
        self._tools.pick(FOLLOW if lab.training else ADD_1)
        self._noise.setEnabled(len(lab.problem.pattern(False)) > 0)
        with QSignalBlocker(self._noise):
            self._noise.setValue(round(lab.noise * NOISE_STEPS))

    def show_map(self, outputs: Floats, sample: int) -> None:
        self._share.setText(f"{self._lab.noise:.0%}")
        self._resetting.setEnabled(self._lab.is_edited)
        self.map.show_map(self._lab, outputs, sample)

    def _set_noise(self, steps: int) -> None:
        self._lab.set_noise(steps / NOISE_STEPS)
        self.changed.emit()

    def _add(self, points: LabelledPoints) -> None:
        with self._messages.reporting():
            self._lab.add(points)
        self.changed.emit()

    def _erase(self, place: tuple[float, float], reach: float) -> None:
        self._lab.erase(place, reach)
        self.changed.emit()

    def _reset(self) -> None:
        self._lab.reset_points()
        self.changed.emit()
