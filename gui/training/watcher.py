"""The network as it is so far: what it makes of the drawing, what its first neurons look for, and its health."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.parts.pad import pad
from gui.parts.page_actions import PageActions
from gui.state.state import State
from gui.training.health_chart import HealthChart
from gui.widgets.bars import Bars
from gui.widgets.builders import column, label, row, text_block, tip
from gui.widgets.cards import Card, show_only
from gui.widgets.painted import CENTRED
from gui.widgets.theme import PADDING
from gui.widgets.tiles import Tiles
from network.explain.saliency import blurred

NEURONS = 9


class Watcher(QWidget):
    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self._live, self._training = state.live, state.training
        canvas = pad("training canvas", "Draw here", page.clear)
        page.serve(canvas)
        self._bars, self._weights = Bars(), Tiles("The weights of the first neurons")
        self._waiting = label("They begin as noise. Watch them find strokes.", "muted", wrap=True)
        self._waiting.setAlignment(CENTRED)
        self._health = HealthChart()
        drawing = Card(
            label("Your drawing, right now", "strong"), row(canvas, self._bars, stretch=(1, 1)), stretch=(0, 1)
        )
        title = column(label("Its first neurons", "strong"), text_block(1, "what they look for", "small"), gap=0)
        neurons = Card(title, self._weights, self._waiting, stretch=(0, 1, 1), gap=0.5)
        neurons.setToolTip(tip("The weights of each of the first neurons, smoothed."))
        health = Card(label("Health of each layer", "strong"), self._health, stretch=(0, 1), gap=0)
        self.setLayout(row(drawing, neurons, health, stretch=(8, 5, 7), gap=PADDING))
        state.training.progressed.connect(self._show_health)
        state.training.ended.connect(self._show_health)  # a run may blow up before its first report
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
        self._show_health()

    def _show_health(self) -> None:
        """Show the latest measurement, or in a replay the last one before its moment."""
        run, moment = self._training.run, self._training.moment
        until = moment.done if moment and not self._training.is_running else 1
        earlier = [each for each in run.health if each.done <= until] if run else []
        self._health.show_layers(earlier[-1].layers if earlier else [])
