"""One step of learning on the user's drawing. It works on a copy: the model is never changed."""

import numpy as np
from PySide6.QtWidgets import QComboBox

from gui.inside.view import View
from gui.state.background import Background
from gui.state.state import State
from gui.widgets.bars import Bars
from gui.widgets.builders import button, column, label, named, row
from gui.widgets.number_box import NumberBox
from gui.widgets.stages import FORWARD, UPDATE, Stages
from network.core.mlp import Network
from network.explain.step import LearningStep, learning_step, visible_rate
from network.reading.reading import Guess, spoken


class StepView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.background = Background(state.messages)
        self.step: LearningStep | None = None
        self._guess: Guess | None = None
        self._target_is_chosen = False
        self.target = named(QComboBox(), "The target")
        self.target.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.target.activated.connect(self._choose_target)
        self.rate = NumberBox("Learning rate", 0.0001, 100, 0.001)
        self.rate.valueChanged.connect(
            lambda: self._work_out(self.step.before, self.rate.value()) if self.step else None
        )
        self.next = button("Next stage", self._advance)
        self.stages, self.bars = Stages(lines=4), Bars()
        self.stages.beside.addWidget(self.bars)
        self.bars.setMaximumWidth(self.bars.minimumSizeHint().width())
        self.stages.stage_changed.connect(self._show_stage)
        reset = button("Start over", self._start_over, "Take a fresh copy of the model.")
        controls = row(label("Target"), self.target, label("Rate"), self.rate, None, reset, self.next)
        self.setLayout(column(controls, self.stages, stretch=(0, 1)))
        self._show(None)

    def refresh(self) -> None:
        if self.stages.labels != self.live.model.labels:
            self.stages.labels = self.live.model.labels
            self.target.clear()
            self.target.addItems(list(map(spoken, self.stages.labels)))
        if self.live.guess is not self._guess or self._guess is None:
            self._guess = self.live.guess
            self._start_over()

    def _choose_target(self) -> None:
        self._target_is_chosen = True
        self._start_over()

    def _start_over(self) -> None:
        if self.step or self._guess is None:  # an outdated step is not worth repainting under a moving pen
            self._show(None)
            self.stages.go_to(FORWARD)
        if self._guess is None:
            self.background.cancel()
            self._target_is_chosen = False
            return
        if not self._target_is_chosen:  # the runner-up: with the answer as target, there is little to learn
            self.target.setCurrentIndex(int(np.argsort(self._guess.outputs)[-2]))
        self._work_out(self.live.model.network, None)

    def _work_out(self, net: Network, rate: float | None) -> None:
        """With no rate given, find one at which the bars move visibly."""
        assert self._guess is not None
        frame, targets = self._guess.mark.frame, np.eye(net.sizes[-1])[self.target.currentIndex()]
        if rate is None:
            self.background.start_once_settled(
                lambda: learning_step(net, frame, targets, visible_rate(net, frame, targets)), self._show
            )
        else:
            self._show(learning_step(net, frame, targets, rate))

    def _advance(self) -> None:
        if self.step and self.stages.stage == UPDATE:
            self._work_out(self.step.after, self.rate.value())
        self.stages.go_to((self.stages.stage + 1) % (UPDATE + 1))

    def _show(self, step: LearningStep | None) -> None:
        self.step = step
        self.next.setEnabled(step is not None)
        self.stages.show_step(step)
        if step:
            self.rate.blockSignals(True)
            self.rate.setValue(step.rate)
            self.rate.blockSignals(False)
        self._show_stage()

    def _show_stage(self) -> None:
        is_updated = self.stages.stage == UPDATE
        self.next.setText("Another step" if is_updated else "Next stage")
        if self.step is None:
            self.stages.words.setText(
                "Draw a digit, and name a target. A copy of the model then takes one step towards it."
            )
        outputs = (self.step.outputs_after if is_updated else self.step.a[-1])[0] if self.step else None
        self.bars.show_outputs(self._guess.model if self._guess else self.live.model, outputs)
