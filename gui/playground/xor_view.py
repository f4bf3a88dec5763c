"""XOR on [2, 2, 1], where every weight fits on the screen and can be typed in."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QDoubleSpinBox, QGridLayout, QPushButton, QWidget

from gui.playground.surface import Surface
from gui.widgets.builders import button, column, label, named, row, text_block
from gui.widgets.number_box import NumberBox
from gui.widgets.stages import Stages
from gui.widgets.tiles import Legend
from network.explain.narration import number
from network.explain.xor import XOR_INPUTS, XorLab

STEPS_A_TICK = 12
# Each neuron with its layer, its place there, and the names of what feeds it.
_NEURONS = (("h1", 0, 0, ("x1", "x2")), ("h2", 0, 1, ("x1", "x2")), ("y", 1, 0, ("h1", "h2")))
BIAS = 2  # the place after the two weights


class XorView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lab = XorLab()
        self._timer = QTimer(self, interval=33)
        self._timer.timeout.connect(self._run_a_while)
        self.back, self.forward = button("Back", self._go_back), button("Step", self._step)
        self.run = QPushButton("Run")
        self.run.setCheckable(True)
        self.run.toggled.connect(self._set_running)
        self.restart = button("New weights", self._restart, "Start again from other random weights.")
        self.rate = NumberBox("Learning rate", 0.0001, 100, 0.1)
        self.rate.setValue(self.lab.rate)
        self.rate.valueChanged.connect(self._set_rate)
        self.sample = named(QComboBox(), "The sample that is shown")
        self.sample.addItems([f"Show {first} xor {second}" for first, second in XOR_INPUTS])
        self.sample.setCurrentIndex(2)
        self.sample.currentIndexChanged.connect(self._show)
        self.status, self.stages, self.surface = text_block(1, name="xor status"), Stages(lines=3), Surface(self.lab)
        self.stages.beside.addLayout(column(self.surface, Legend("output 0", "1"), None))

        self.boxes: dict[tuple[int, int, int], QDoubleSpinBox] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        for line, (name, layer, target, sources) in enumerate(_NEURONS):
            for source, caption in enumerate([*(f"{each} → {name}" for each in sources), f"bias of {name}"]):
                box = self.boxes[layer, source, target] = NumberBox(caption, -1000, 1000, 0.1)
                box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
                box.valueChanged.connect(partial(self._type_in, layer, source, target))
                grid.addWidget(label(caption), line, 2 * source, Qt.AlignmentFlag.AlignRight)
                grid.addWidget(box, line, 2 * source + 1)
        controls = row(self.back, self.forward, self.run, self.restart, None, label("Rate"), self.rate)
        layout = column(controls, row(self.status, self.sample, stretch=(1, 0)), self.stages, grid, stretch=(0, 0, 1))
        layout.setSpacing(4)
        layout.setContentsMargins(6, 4, 6, 4)
        self.setLayout(layout)
        self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        self.run.setChecked(False)

    def _set_running(self, running: bool) -> None:
        self.run.setText("Pause" if running else "Run")
        self._timer.start() if running else self._timer.stop()

    def _run_a_while(self) -> None:
        for _ in range(STEPS_A_TICK):
            self.lab.advance()
            if self.lab.is_solved or self.lab.is_stuck:
                self.run.setChecked(False)
                break
        self._show()

    def _step(self) -> None:
        self.lab.advance()
        self._show()

    def _go_back(self) -> None:
        self.run.setChecked(False)
        self.lab.back()
        self._show()

    def _restart(self) -> None:
        self.lab.restart(self.lab.seed + 1)
        self._show()

    def _set_rate(self, rate: float) -> None:
        self.lab.set_rate(rate)
        self._show()

    def _type_in(self, layer: int, source: int, target: int, value: float) -> None:
        net = self.lab.step.before.copy()
        (net.biases[layer] if source == BIAS else net.weights[layer][source])[target] = value
        self.lab.start_from(net)
        self._show()

    def _show(self) -> None:
        lab, net = self.lab, self.lab.step.before
        state = "Solved." if lab.is_solved else "Stuck! Try New weights." * lab.is_stuck
        self.status.setText(f"Step {lab.steps_taken:,}. Error {number(lab.step.error)}. {state}")
        self.back.setEnabled(lab.can_go_back)
        self.stages.show_step(lab.step, self.sample.currentIndex())
        self.surface.update()
        for (layer, source, target), box in self.boxes.items():
            with QSignalBlocker(box):
                box.setValue(float((net.biases[layer] if source == BIAS else net.weights[layer][source])[target]))
