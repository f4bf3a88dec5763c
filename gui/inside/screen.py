"""A small canvas and its bars, beside one view of the network."""

from collections.abc import Mapping

from PySide6.QtGui import QShowEvent

from gui.inside.map_view import MapView
from gui.inside.neurons_view import NeuronsView
from gui.inside.signal_view import SignalView
from gui.inside.step_view import StepView
from gui.inside.study import Study
from gui.inside.view import View
from gui.inside.why_view import WhyView
from gui.parts.pad import pad
from gui.parts.page_actions import PageActions
from gui.parts.screen import Screen
from gui.state.state import State
from gui.widgets.bars import Bars
from gui.widgets.builders import beside, column, holding, label, row, sized, text_block
from gui.widgets.cards import Card, Segments, show_only
from gui.widgets.painted import LEFT
from gui.widgets.theme import NARROW, PADDING
from network.arrays import Floats
from network.data.dataset import NONE
from network.reading.reading import Reading, percent, symbol

LONGEST_LARGE_LABEL = 3


class InsideScreen(Screen):
    shows_the_page = True

    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self._live, study = state.live, Study(state)
        self._why = WhyView(state, study)
        self.views: dict[str, View] = {
            "Signal": SignalView(state, study),
            "Neurons": NeuronsView(state, study),
            "Why?": self._why,
            "One step": StepView(state),
            "Map": MapView(state),
        }
        self._tabs = Segments(list(self.views))
        self.tools = holding(row(self._tabs, None))
        self._canvas = pad("inside canvas", "Draw here", page.example, page.clear)
        page.serve(self._canvas)
        self._answer, self._sure = sized(label(role="answer"), height=6), text_block(2, role="muted", name="sure")
        self._sure.setAlignment(LEFT)
        self._bars = Bars("Ask why it is not {}")
        bars = Card(row(self._answer, self._sure, stretch=(0, 1)), self._bars, stretch=(0, 1))
        side = beside(holding(column(self._canvas, bars, stretch=(2, 3), gap=PADDING)), NARROW)
        self.setLayout(row(side, *self.views.values(), stretch=(1, *[4] * len(self.views)), gap=PADDING))
        self.main = self._canvas
        self._foreseen: Floats | None = None
        self._canvas.mark_picked.connect(state.live.choose)
        self._canvas.mark_stepped.connect(state.live.step)
        self._bars.picked.connect(self._ask_why_not)
        self._tabs.picked.connect(self._show_view)
        for view in self.views.values():
            view.outputs_foreseen.connect(self._foresee)
        state.live.changed.connect(self._refresh)
        self._show_view(0)

    def set_up(self, settings: Mapping[str, str]) -> None:
        self.show_view(settings["view"])

    def show_view(self, name: str) -> None:
        self._tabs.pick(list(self.views).index(name))

    def _show_view(self, index: int) -> None:
        self._foresee(None)
        show_only(list(self.views.values())[index], *self.views.values())

    def _ask_why_not(self, output: int) -> None:
        self.show_view("Why?")
        self._why.compare_with(output)

    def _foresee(self, outputs: Floats | None) -> None:
        if outputs is not self._foreseen:
            self._foreseen = outputs
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        live, guess = self._live, self._live.guess
        is_one_of_several = guess is not None and len(live.reading.found) > 1
        shown = live.reading.found.index(guess) if guess else 0
        self._canvas.show_reading(live.reading if is_one_of_several else Reading(), shown, live.is_chosen)
        outputs = None if guess is None else guess.outputs
        if self._foreseen is not None and outputs is not None and len(self._foreseen) == len(outputs):
            outputs = self._foreseen
        self._bars.show_outputs(live.model, outputs)
        name = "" if outputs is None else symbol(live.model.labels[int(outputs.argmax())])
        words = "Its answer appears here."
        if outputs is not None:
            words = f"{percent(outputs.max())} sure" if live.model.gives_shares else f"output {outputs.max():.2f}"
            if live.model.labels[int(outputs.argmax())] == NONE:
                words += " that\nit is no digit"
        is_short = len(name) <= LONGEST_LARGE_LABEL
        self._answer.setText(name * is_short)
        self._answer.setVisible(bool(name) and is_short)
        self._sure.setText(
            f"{name}\n" * (not is_short) + words + "\non the copy" * (outputs is self._foreseen is not None)
        )
