"""One step of learning on the user's drawing. It works on a copy: the model is never changed."""

import numpy as np

from gui.inside.view import View
from gui.state.background import Background
from gui.state.state import State
from gui.widgets.builders import button, choice, column, holding, label, row, sized, text_block
from gui.widgets.cards import Card, Invitation, show_only
from gui.widgets.diagram import LINKS, Diagram, Scene
from gui.widgets.number_box import NumberBox
from gui.widgets.stages import DELTAS, ERROR, FORWARD, GRADIENT, UPDATE, Stages
from gui.widgets.theme import PADDING
from network.core.mlp import Network
from network.explain.narration import Weight, narrate, weight_to_follow
from network.explain.signal import standing_out, strongest_links
from network.explain.step import LearningStep, learning_step, visible_rate
from network.reading.reading import Guess, spoken

_KEYS = (
    "Circles show activity; lines show weights.",
    "The last circles show how far off each output is.",
    "Circles show each neuron's share of the blame.",
    "Lines show how much each weight should change.",
    "The network after the step. Look at the bars.",
)


class StepView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._background = Background(state.messages)
        self.step: LearningStep | None = None
        self._guess: Guess | None = None
        self._labels: list[str] = []
        self._chosen: tuple[int, int] | None = None
        self._target_is_chosen = self._has_stepped = False
        self._target, self._rate = (
            choice("The target", characters=7),
            sized(NumberBox("Learning rate", 0.0001, 100, 0.001), 9),
        )
        self._next = button("Next stage", self._advance)
        self._diagram, self.stages, self._key = Diagram(), Stages(self._next), text_block(1, role="small")
        reset = button("Start over", self._start_over, "link", "Take a fresh copy of the model.")
        controls = row(
            label("Push it towards", "muted"), self._target, label("at rate", "muted"), self._rate, None, reset
        )
        picture = Card(controls, self._diagram, self._key, stretch=(0, 1), gap=0.5)
        self._full = holding(column(picture, self.stages, stretch=(1, 0), gap=PADDING))
        self._invitation = Invitation("One step of learning", "")
        self._empty = Card(self._invitation)
        self.setLayout(column(self._full, self._empty))
        self._target.activated.connect(self._choose_target)
        self._rate.valueChanged.connect(lambda rate: self._work_out(self.step.before, rate) if self.step else None)
        self._diagram.neuron_picked.connect(self._choose)
        self._diagram.room_changed.connect(self._show_stage)
        self.stages.tabs.picked.connect(self._show_stage)

    def refresh(self) -> None:
        if self._labels != self.live.model.labels:
            self._labels, self._target_is_chosen = self.live.model.labels, False
            self._target.clear()
            self._target.addItems(list(map(spoken, self._labels)))
        if self.live.guess is not self._guess or self._guess is None:
            self._guess = self.live.guess
            self._show(None)  # an outdated step is not worth repainting under a moving pen
            self._start_over()
        self._show_stage()

    def _choose(self, layer: int, index: int) -> None:
        self._chosen = layer, index
        self._show_stage()

    def _choose_target(self) -> None:
        self._target_is_chosen = True
        self._start_over()

    def _start_over(self) -> None:
        self._has_stepped = False
        self.stages.tabs.pick(FORWARD)
        if self._guess is None:
            self._background.cancel()
            self._target_is_chosen = False
            return
        if not self._target_is_chosen:  # the runner-up: with the answer as target, there is little to learn
            self._target.setCurrentIndex(int(np.argsort(self._guess.outputs)[-2]))
        self._work_out(self.live.model.network, None)

    def _work_out(self, net: Network, rate: float | None) -> None:
        """With no rate given, find one at which the bars move visibly."""
        assert self._guess is not None
        frame, targets = self._guess.mark.frame, np.eye(net.sizes[-1])[self._target.currentIndex()]
        if rate is None:
            self._background.start_once_settled(
                lambda: learning_step(net, frame, targets, visible_rate(net, frame, targets)), self._show
            )
        else:
            self._show(learning_step(net, frame, targets, rate))

    def _advance(self) -> None:
        if self.step and self.stages.tabs.index == UPDATE:
            self._has_stepped = True
            self._work_out(self.step.after, self._rate.value())
        self.stages.tabs.pick((self.stages.tabs.index + 1) % (UPDATE + 1))

    def _show(self, step: LearningStep | None) -> None:
        self.step = step
        self._invitation.words.setText(
            "Working it out…"
            if self._guess
            else "Draw something. A copy of the model is then pushed towards another answer."
        )
        show_only(self._full if step else self._empty, self._full, self._empty)
        if step:
            self._rate.show_value(step.rate)
        self._show_stage()

    def _show_stage(self) -> None:
        step, stage = self.step, self.stages.tabs.index
        if step is None or step.before.sizes[-1] != len(self._labels):
            self.outputs_foreseen.emit(None)
            return
        weight = weight_to_follow(step, self._chosen)
        self._next.setText("Another step" if stage == UPDATE else "Next stage")
        self._key.setText(_KEYS[stage])
        self.stages.tell(narrate(step, weight, names=[list(map(spoken, self._labels))]))
        self._diagram.show_scene(self._scene(step, weight, stage))
        is_changed = self.isVisible() and (stage == UPDATE or self._has_stepped)
        self.outputs_foreseen.emit((step.outputs_after if stage == UPDATE else step.a[-1])[0] if is_changed else None)

    def _scene(self, step: LearningStep, weight: Weight, stage: int) -> Scene:
        values = [each[0] for each in (step.after.forward(step.a[0]) if stage == UPDATE else step.a)]
        if stage == ERROR:
            values[-1] = values[-1] - step.targets[0]
        elif stage in (DELTAS, GRADIENT):
            values[1:] = [each[0] for each in step.deltas]
        wanted, room = {weight.layer: [weight.source], weight.layer + 1: [weight.target]}, self._diagram.room
        # The same neurons at every stage: those that are both active and to blame.
        shown = {
            layer: standing_out(
                delta[0] * (step.a[layer][0] if layer < len(step.deltas) else 1), room, wanted.get(layer, ())
            )
            for layer, delta in enumerate(step.deltas, start=1)
        }
        lines = {GRADIENT: step.gradients.weights, UPDATE: step.after.weights}.get(stage, step.before.weights)
        links = {
            layer: strongest_links(lines[layer], shown[layer], shown[layer + 1], LINKS // (len(shown) - 1))
            for layer in range(1, len(shown))
        }
        ringed = weight.layer + 1, weight.target
        return Scene(step.before, self._labels, values, shown, links, ringed, weight if stage >= GRADIENT else None)
