"""The network as it is so far: what it makes of the drawing, and what its first neurons look for."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.parts.pad import pad
from gui.parts.page_actions import PageActions
from gui.parts.replay_slider import ReplaySlider
from gui.state.state import State
from gui.widgets.bars import Bars
from gui.widgets.builders import label, row, text_block
from gui.widgets.cards import Card, Invitation, show_only
from gui.widgets.theme import PADDING
from gui.widgets.tiles import Tiles
from network.explain.saliency import blurred

NEURONS = 15


class Watcher(QWidget):
    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self._live, self._training = state.live, state.training
        canvas = pad("training canvas", "Draw here", page.clear)
        page.serve(canvas)
        self._bars, self._weights = Bars(), Tiles("The weights of the first neurons")
        self._waiting = Invitation("", "They begin as noise. Press Start, and watch them find strokes.")
        drawing = Card(
            label("Your drawing, right now", "strong"),
            row(canvas, self._bars, stretch=(1, 1), gap=PADDING),
            stretch=(0, 1),
        )
        title = row(
            label("What its first neurons look for", "strong"), text_block(1, "smoothed", "small"), stretch=(0, 1)
        )
        neurons = Card(title, self._weights, self._waiting, ReplaySlider(state.training), stretch=(0, 1, 1))
        self.setLayout(row(drawing, neurons, stretch=(1, 1), gap=PADDING))
        state.live.changed.connect(self._show_outputs)
        state.training.moment_changed.connect(self._show_moment)
        self._show_moment()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_outputs()

    def _show_outputs(self) -> None:
        moment, guess = self._training.moment, self._live.guess
        if self.isVisible():
            model = moment.model if moment else self._live.model
            self._bars.show_outputs(model, model.network.predict(guess.mark.frame)[0] if moment and guess else None)

    def _show_moment(self) -> None:
        moment = self._training.moment
        show_only(self._weights if moment else self._waiting, self._weights, self._waiting)
        if moment:
            self._weights.show_frames(blurred(moment.model.network.weights[0].T[:NEURONS]), signed=True)
        self._show_outputs()
