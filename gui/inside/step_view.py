"""One step of learning on the user's drawing. It works on a copy: the model is never changed."""

from functools import cache

import numpy as np

from gui.inside.step_scene import key_to, scene_of
from gui.inside.view import View
from gui.state.background import Background
from gui.state.state import State
from gui.widgets.builders import button, choice, column, holding, label, row, sized, text_block
from gui.widgets.cards import Card, Invitation, show_only
from gui.widgets.diagram import Diagram
from gui.widgets.number_box import NumberBox
from gui.widgets.stages import FORWARD, UPDATE, Stages
from gui.widgets.theme import PADDING
from network.core.mlp import Network
from network.explain.narration import narrate, weight_to_follow
from network.explain.step import LearningStep, learning_step, visible_rate
from network.models.library import load_model
from network.reading.reading import Guess, spoken
from network.training.recipes import recipe_of

COPIES = ("a copy", "an untrained copy")
SURE = 0.95  # of the target. From here a step hardly moves the bars.

_shipped = cache(load_model)


class StepView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._background = Background(state.messages)
        self.step: LearningStep | None = None
        self._guess: Guess | None = None
        self._labels: list[str] = []
        self._chosen: tuple[int, int] | None = None
        self._target_is_chosen = False
        self._has_stepped = False
        self._copy = choice("What learns", COPIES)
        self._target = choice("The target", characters=6)
        self._rate = sized(NumberBox("Learning rate", 0.0001, 100, 0.001), 9)
        self._next = button("Next stage", self._advance)
        self._diagram = Diagram()
        self.stages = Stages(self._next)
        self._key = text_block(1, role="small", name="key")
        reset = button("Start over", self._start_over, "link", "Take a fresh copy of the model.")
        lesson = label("Teach", "muted"), self._copy, label("that it is", "muted"), self._target
        controls = row(*lesson, label("Rate", "muted"), self._rate, None, reset, gap=0.75)
        picture = Card(controls, self._diagram, self._key, stretch=(0, 1), gap=0.5)
        self._full = holding(column(picture, self.stages, stretch=(1, 0), gap=PADDING))
        self._invitation = Invitation("One step of learning", "")
        self._empty = Card(self._invitation)
        self.setLayout(column(self._full, self._empty))
        self._copy.activated.connect(self._start_over)
        self._target.activated.connect(self._choose_target)
        self._rate.valueChanged.connect(lambda rate: self._step_from(self.step.before, rate) if self.step else None)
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
        if not self._target_is_chosen:
            self._target.setCurrentIndex(_right_answer(self._guess))
        model = self.live.model
        frame = self._guess.mark.frame
        targets = np.eye(len(self._labels))[self._target.currentIndex()]
        is_untrained = self._is_untrained

        def first_step() -> LearningStep:
            net = recipe_of(model).new_network() if is_untrained else model.network
            return learning_step(net, frame, targets, visible_rate(net, frame, targets))

        self._background.start_once_settled(first_step, self._show)

    @property
    def _is_untrained(self) -> bool:
        return self._copy.currentIndex() == 1

    def _step_from(self, net: Network, rate: float) -> None:
        assert self.step is not None
        self._show(learning_step(net, self.step.a[0], self.step.targets, rate))

    def _advance(self) -> None:
        if self.step and self.stages.tabs.index == UPDATE:
            self._has_stepped = True
            self._step_from(self.step.after, self._rate.value())
        self.stages.tabs.pick((self.stages.tabs.index + 1) % (UPDATE + 1))

    def _show(self, step: LearningStep | None) -> None:
        self.step = step
        self._invitation.words.setText(
            "Working it out…" if self._guess else "Draw something, and follow a copy of the model as it learns from it."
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
        is_known = step.a[-1][0] @ step.targets[0] > SURE and not self._has_stepped
        if is_known and stage in (FORWARD, UPDATE):
            self._key.setText(
                "It knows this already, so the step is small. Teach an untrained copy to see a large one."
            )
        else:
            self._key.setText(key_to(step, stage))
        self.stages.tell(narrate(step, weight, names=[list(map(spoken, self._labels))]))
        self._diagram.show_scene(scene_of(step, weight, stage, self._labels, self._diagram.room))
        is_changed = self.isVisible() and (stage == UPDATE or self._has_stepped or self._is_untrained)
        self.outputs_foreseen.emit((step.outputs_after if stage == UPDATE else step.a[-1])[0] if is_changed else None)


def _right_answer(guess: Guess) -> int:
    """Return the output that the mark was read or corrected as. A digit in doubt is put to the shipped model."""
    labels = guess.model.labels
    answer = guess.label
    if guess.is_doubtful and not guess.model.is_of_symbols:
        shipped = _shipped()
        answer = shipped.labels[shipped.network.predict(guess.mark.frame).argmax()]
    return labels.index(answer) if answer in labels else guess.winner
