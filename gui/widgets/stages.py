"""Walks through one learning step, a stage at a time. The digit view and the XOR view both use it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QPushButton, QWidget

from gui.widgets.builders import column, label, row, text_block
from gui.widgets.diagram import TINY, Diagram, Scene
from gui.widgets.theme import scaled_font
from gui.widgets.tiles import Legend
from network.explain.narration import STAGES, Weight, busiest_weight, narrate
from network.explain.signal import Link, largest, strongest_links
from network.explain.step import LearningStep

FORWARD, ERROR, DELTAS, GRADIENT, UPDATE = range(len(STAGES))
LINKS = 12
_KEYS = (
    "Neurons: a. Lines: w.",
    "Outputs: a − t. Lines: w.",
    "Neurons: δ. Lines: w.",
    "Neurons: δ. Lines: ∂E/∂w.",
    "Neurons: the new a. Lines: the new w.",
)


class Stages(QWidget):
    """`beside` is where a view puts its own picture, next to the diagram."""

    stage_changed = Signal()

    def __init__(self, lines: int) -> None:
        super().__init__()
        self._step: LearningStep | None = None
        self._sample = 0
        self.labels: Sequence[str] = ()  # of the outputs
        self._chosen: tuple[int, int] | None = None
        self.buttons = QButtonGroup(self)
        for stage, name in enumerate(STAGES):
            choice = QPushButton(f"{stage + 1} {name}")
            choice.setCheckable(True)
            choice.setChecked(stage == FORWARD)
            self.buttons.addButton(choice, stage)
        self.buttons.idClicked.connect(self.go_to)
        self.diagram = Diagram()
        self.diagram.neuron_picked.connect(self._choose)
        self.beside: QBoxLayout = row(self.diagram, stretch=(1,))
        self._key, self.words, self.symbols, self.numbers = (
            label(),
            text_block(2),
            text_block(1),
            text_block(lines, name="workings"),
        )
        self.symbols.setFont(scaled_font(self, 1, bold=True))
        self.numbers.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.numbers.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        legend = row(Legend("negative", "positive"), None, self._key)
        layout = column(
            row(*self.buttons.buttons()), self.beside, legend, self.words, self.symbols, self.numbers, stretch=(0, 1)
        )
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        self.setLayout(layout)

    @property
    def stage(self) -> int:
        return self.buttons.checkedId()

    def go_to(self, stage: int) -> None:
        self.buttons.button(stage).setChecked(True)
        self.show_step(self._step, self._sample)
        self.stage_changed.emit()

    def _choose(self, layer: int, index: int) -> None:
        self._chosen = layer, index
        self.show_step(self._step, self._sample)

    def show_step(self, step: LearningStep | None, sample: int = 0) -> None:
        self._step, self._sample = step, sample
        if step is None:
            self.diagram.show_scene(Scene())
            for text in (self.words, self.symbols, self.numbers, self._key):
                text.clear()
            return
        weight = self._followed(step)
        told = narrate(step, weight, sample)[self.stage]
        for text, content in zip((self.words, self.symbols, self.numbers), told, strict=True):
            text.setText(content)
        self._key.setText(_KEYS[self.stage])
        self.diagram.show_scene(self._scene(step, weight))

    def _followed(self, step: LearningStep) -> Weight:
        """The weight that changes most, into the neuron that the user has clicked if there is one."""
        sizes = step.before.sizes
        if self._chosen is None or self._chosen[0] >= len(sizes) or self._chosen[1] >= sizes[self._chosen[0]]:
            return busiest_weight(step)
        layer, target = self._chosen[0] - 1, self._chosen[1]
        return Weight(layer, int(np.abs(step.gradients.weights[layer][:, target]).argmax()), target)

    def _scene(self, step: LearningStep, weight: Weight) -> Scene:
        stage, sample = self.stage, self._sample
        values = [each[sample] for each in (step.after.forward(step.a[0]) if stage == UPDATE else step.a)]
        if stage == ERROR:
            values[-1] = values[-1] - step.targets[sample]
        elif stage in (DELTAS, GRADIENT):
            values[1:] = [each[sample] for each in step.deltas]
        shown = {GRADIENT: step.gradients.weights, UPDATE: step.after.weights}.get(stage, step.before.weights)
        links = []
        for layer, matrix in enumerate(shown):
            if max(step.before.sizes) <= TINY:
                links.append([Link(i, j, float(value)) for (i, j), value in np.ndenumerate(matrix)])
                continue
            # Of a large layer, the weights that this step is most about.
            sources, targets = largest(step.a[layer][sample], LINKS), largest(step.deltas[layer][sample], 3)
            links.append(strongest_links(matrix[np.ix_(sources, targets)], sources, targets, LINKS))
            if layer == weight.layer:
                links[-1].append(Link(weight.source, weight.target, float(matrix[weight[1:]])))
        return Scene(
            values, links, (weight.layer + 1, weight.target), weight if stage >= GRADIENT else None, self.labels
        )
