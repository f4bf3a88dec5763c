"""Lays out the Inside screen: a small canvas and its bars, beside one view of the network."""

from collections.abc import Mapping

from PySide6.QtGui import QShowEvent

from gui.inside.analysis import Analysis
from gui.inside.map_view import MapView
from gui.inside.neurons_view import NeuronsView
from gui.inside.signal_view import SignalView
from gui.inside.step_view import StepView
from gui.inside.view import InsideView
from gui.inside.why_view import WhyView
from gui.shared.canvas_connection import small_canvas
from gui.shared.page_actions import PageActions
from gui.shared.screen import Screen
from gui.state.state import State
from gui.widgets.bars import Bars
from gui.widgets.builders import column, container, label, row, side_column, sized, text_block
from gui.widgets.painted import LEFT
from gui.widgets.panels import Panel, Segments, show_only
from gui.widgets.theme import NARROW, PADDING
from network.arrays import Floats
from network.data.dataset import NONE
from network.reading.found import percent, symbol
from network.reading.reading import Reading

LONGEST_LARGE_LABEL = 3


class InsideScreen(Screen):
    shows_the_page = True

    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self._live = state.live
        analysis = Analysis(state)
        self._signal = SignalView(state, analysis)
        self._why = WhyView(state, analysis)
        self.views: dict[str, InsideView] = {
            "Signal": self._signal,
            "Neurons": NeuronsView(state, analysis),
            "Why?": self._why,
            "One step": StepView(state),
            "Map": MapView(state),
        }
        self._tabs = Segments(list(self.views))
        self.tools = container(row(self._tabs, None))
        self._canvas = small_canvas("inside canvas", "Draw here", page.example, page.clear)
        page.serve(self._canvas)
        self._answer = sized(label(role="answer"), height=6)
        self._words = text_block(2, role="muted", name="highest output")
        self._words.setAlignment(LEFT)
        self._bars = Bars(can_be_picked=True)
        bars = Panel(row(self._answer, self._words, stretch=(0, 1)), self._bars, stretch=(0, 1))
        side = side_column(container(column(self._canvas, bars, stretch=(2, 3), gap=PADDING)), NARROW)
        self.setLayout(row(side, *self.views.values(), stretch=(1, *[4] * len(self.views)), gap=PADDING))
        self.main = self._canvas
        self._previewed: Floats | None = None
        self._canvas.mark_picked.connect(state.live.choose)
        self._canvas.mark_stepped.connect(state.live.step)
        self._bars.picked.connect(self._ask_why_not)
        self._tabs.picked.connect(self._show_view)
        for view in self.views.values():
            view.outputs_previewed.connect(self._preview)
        state.live.changed.connect(self._refresh)
        self._show_view(0)

    def set_up(self, settings: Mapping[str, str]) -> None:
        self.show_view(settings["view"])

    def show_view(self, name: str) -> None:
        self._tabs.pick(list(self.views).index(name))

    def _show_view(self, index: int) -> None:
        self._preview(None)
        show_only(list(self.views.values())[index], *self.views.values())

    def explain(self, layer: int, index: int) -> None:
        """Show a hidden neuron among its links, or for a pixel or an output show the evidence."""
        if 0 < layer < len(self._live.model.network.weights):
            self.show_view("Signal")
            self._signal.choose(layer, index)
        else:
            self._ask_why_not(index if layer else None)

    def _ask_why_not(self, output: int | None) -> None:
        self.show_view("Why?")
        self._why.compare_with(output)

    def _preview(self, outputs: Floats | None) -> None:
        """Show the outputs of a copy that has learned in place of the model's own, or stop doing so for None."""
        if outputs is not self._previewed:
            self._previewed = outputs
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        live = self._live
        guess = self._live.guess
        is_one_of_several = guess is not None and len(live.reading.found) > 1
        shown = live.reading.found.index(guess) if guess in live.reading.found else 0
        self._canvas.show_reading(live.reading if is_one_of_several else Reading(), shown, live.is_chosen)
        outputs = None if guess is None else guess.outputs
        if self._previewed is not None and outputs is not None and len(self._previewed) == len(outputs):
            outputs = self._previewed
        self._bars.show_outputs(live.model, outputs)
        self._show_answer(outputs)

    def _show_answer(self, outputs: Floats | None) -> None:
        """Name the highest output and say how high it is. A long name is written small, above those words.

        It never says "sure". That is Draw's word for the chance that an answer is right, which no output is.
        """
        model = self._live.model
        name = ""
        words = "Its answer appears here."
        if outputs is not None:
            winner = model.labels[int(outputs.argmax())]
            name = symbol(winner)
            whose = "copy's output" if outputs is self._previewed else "output"
            height = percent(outputs.max()) if model.gives_shares else f"{outputs.max():.2f}"
            words = f"{whose} {height}"
            if winner == NONE:
                words += '\nfor "not a digit"'
        is_short = len(name) <= LONGEST_LARGE_LABEL
        self._answer.setText(name if is_short else "")
        self._answer.setVisible(bool(name) and is_short)
        self._words.setText(words if is_short else f"{name}\n{words}")
