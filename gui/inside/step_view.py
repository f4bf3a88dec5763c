"""Shows one step of backpropagation and gradient descent on the user's drawing. Only a copy of the model learns."""

from dataclasses import replace
from functools import cache

import numpy as np

from gui.inside.step_diagram import caption_for, content_for
from gui.inside.view import InsideView
from gui.state.background import Background
from gui.state.state import State
from gui.widgets.builders import button, column, container, drop_down, label, row, sized, text_block
from gui.widgets.diagram import Diagram
from gui.widgets.number_box import NumberBox
from gui.widgets.panels import Invitation, Panel, show_only
from gui.widgets.stages import FORWARD, UPDATE, Stages
from gui.widgets.theme import PADDING
from network.core.mlp import Network
from network.explain.narration import narrate, weight_to_follow
from network.explain.step import LearningStep, learning_step, visible_rate
from network.models.library import load_model
from network.models.model import Model
from network.reading.found import Guess, spoken
from network.training.recipes import recipe_of

COPIES = ("a copy", "an untrained copy")
SURE = 0.95  # of the target. From here a step hardly moves the bars.

_shipped = cache(load_model)


class StepView(InsideView):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._background = Background(state.messages)
        self.step: LearningStep | None = None
        self._guess: Guess | None = None
        self._labels: list[str] = []
        self._chosen: tuple[int, int] | None = None
        self._target_is_chosen = False
        self._has_stepped = False
        self._copy = drop_down("What learns", COPIES)
        self._target = drop_down("The target", characters=6)
        self._rate = sized(NumberBox("Learning rate", 0.0001, 100, 0.001), 9)
        self._next = button("Next stage", self._advance)
        self._diagram = Diagram()
        self.stages = Stages(self._next)
        self._caption = text_block(1, role="small", name="diagram caption")
        reset = button("Start over", self._start_over, "link", "Take a fresh copy of the model.")
        sentence = label("Teach", "muted"), self._copy, label("that it is", "muted"), self._target
        controls = row(*sentence, label("Rate", "muted"), self._rate, None, reset, gap=0.75)
        picture = Panel(controls, self._diagram, self._caption, stretch=(0, 1), gap=0.5)
        self._full = container(column(picture, self.stages, stretch=(1, 0), gap=PADDING))
        self._invitation = Invitation("One step of learning", "")
        self._empty = Panel(self._invitation)
        self.setLayout(column(self._full, self._empty))
        self._copy.activated.connect(self._start_over)
        self._target.activated.connect(self._choose_target)
        self._rate.valueChanged.connect(lambda rate: self._step_from(self.step.before, rate) if self.step else None)
        self._diagram.neuron_picked.connect(self._choose)
        self._diagram.room_changed.connect(self._show_stage)
        self.stages.tabs.picked.connect(self._show_stage)

    def refresh(self) -> None:
        if self._labels != self.live.model.labels:
            self._labels = self.live.model.labels
            self._target_is_chosen = False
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
        """Take a fresh copy of the model, and work out its first step in the background."""
        self._has_stepped = False
        self.stages.tabs.pick(FORWARD)
        if self._guess is None:
            self._background.cancel()
            self._target_is_chosen = False
            return
        if not self._target_is_chosen:
            self._target.setCurrentIndex(_right_answer(self._guess))
        model = self.live.model
        frame = self._guess.mark.to_frame()
        targets = np.eye(len(self._labels))[self._target.currentIndex()]
        is_untrained = self._is_untrained

        def first_step() -> LearningStep:
            net = _untrained_copy(model) if is_untrained else model.network
            return learning_step(net, frame, targets, visible_rate(net, frame, targets))

        self._background.start_after_pause(first_step, self._show)

    @property
    def _is_untrained(self) -> bool:
        return self._copy.currentIndex() == 1

    def _step_from(self, net: Network, rate: float) -> None:
        assert self.step is not None
        self._show(learning_step(net, self.step.a[0], self.step.targets, rate))

    def _advance(self) -> None:
        """Go to the next stage. After the last one, begin another step from the new weights."""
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
        step = self.step
        stage = self.stages.tabs.index
        if step is None or step.before.sizes[-1] != len(self._labels):
            self.outputs_previewed.emit(None)
            return
        weight = weight_to_follow(step, self._chosen)
        self._next.setText("Another step" if stage == UPDATE else "Next stage")
        is_known = step.a[-1][0] @ step.targets[0] > SURE and not self._has_stepped
        if is_known and stage in (FORWARD, UPDATE):
            self._caption.setText(
                "It knows this already, so the step is small. Teach an untrained copy to see a large one."
            )
        else:
            self._caption.setText(caption_for(step, stage))
        self.stages.tell(narrate(step, weight, names=[list(map(spoken, self._labels))]))
        self._diagram.show_content(content_for(step, weight, stage, self._labels, self._diagram.room))
        is_changed = self.isVisible() and (stage == UPDATE or self._has_stepped or self._is_untrained)
        self.outputs_previewed.emit((step.outputs_after if stage == UPDATE else step.a[-1])[0] if is_changed else None)


def _untrained_copy(model: Model) -> Network:
    """Return a model's network with random weights. With stroke detectors it would already favour some answer."""
    return replace(recipe_of(model), detectors=False).new_network()


def _right_answer(guess: Guess) -> int:
    """Return the output that the mark was read or corrected as. For a doubtful digit, ask the shipped model."""
    labels = guess.model.labels
    answer = guess.label
    if guess.is_doubtful and not guess.model.is_of_symbols:
        shipped = _shipped()
        answer = shipped.labels[shipped.network.predict(guess.mark.to_frame()).argmax()]
    return labels.index(answer) if answer in labels else guess.winner
