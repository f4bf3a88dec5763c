"""Shows one neuron: what it looks for, its sum for this drawing, the samples that excite it most, and its switch."""

from PySide6.QtGui import QResizeEvent

from gui.inside.analysis import Analysis
from gui.state.state import State
from gui.widgets.builders import at_least, button, column, container, label, row, side_column, sized, text_block
from gui.widgets.painted import RIGHT
from gui.widgets.panels import Panel
from gui.widgets.theme import NARROW, PADDING, units
from gui.widgets.tiles import Tiles
from network.arrays import Floats
from network.explain.atlas import MAPPED
from network.explain.pruning import NeuronIndex
from network.explain.signal import neuron
from network.ink.marks import to_floats
from network.models.model import Model
from network.reading.found import spoken

FAVOURITES = 4


class NeuronPanel(Panel):
    def __init__(self, state: State, analysis: Analysis) -> None:
        super().__init__()
        self._answering = state.answering
        self._analysis = analysis
        self._place = (1, 0)
        self._pictured: tuple[object, ...] = ()
        self._title = text_block(1, role="strong", name="neuron")
        self._picture = at_least(Tiles("What the neuron looks for"), 8, 8)
        self._caption = text_block(2, role="small")
        self._activation = label(role="muted")
        self._figures = [text_block(1, role="strong", name=name) for name in ("weighted sum", "bias", "activation")]
        for figure in self._figures:
            figure.setAlignment(RIGHT)
        names = [label("Weighted sum", "muted"), label("Bias", "muted"), self._activation]
        rows = (row(name, figure, stretch=(0, 1)) for name, figure in zip(names, self._figures, strict=True))
        self._sums = container(column(*rows, gap=0.5))
        self._favourites = sized(Tiles("The training samples that excite it most"), height=(NARROW - 4) / FAVOURITES)
        self._liked = container(column(label("Excited most by", "strong"), self._favourites, gap=0.5))
        self._switch = button("Switch it off", self.toggle)
        self._cost = text_block(2, role="small", name="cost")
        about = self._title, self._picture, self._caption, self._sums, self._liked
        self.set_parts(*about, None, self._switch, self._cost, stretch=(0, 100))
        side_column(self, NARROW)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._picture.setMaximumHeight(self.width() - units(2 * PADDING))

    def toggle(self) -> None:
        """Switch the neuron off, or on again. An output cannot be switched off."""
        if self._place[0] < len(self._answering.model.network.weights):
            self._answering.switch_off(self._answering.off ^ {self._place})

    def show_neuron(self, place: NeuronIndex, a: list[Floats] | None) -> None:
        """Show one neuron. `a` has the activations of every layer, or is None if nothing is drawn."""
        self._place = place
        layer, index = place
        model = self._answering.unaltered
        net = model.network
        is_output = layer == len(model.network.weights)
        is_off = place in self._answering.off
        self._title.setText(
            f"The output for {spoken(model.labels[index])}" if is_output else f"Layer {layer}, neuron {index}"
        )
        activation = net.activations[layer - 1].name.replace("_", " ").replace("relu", "ReLU").replace("gelu", "GELU")
        self._activation.setText(f"After {activation}")
        self._sums.setVisible(a is not None)
        if a is not None:
            figures = neuron(self._answering.model.network, a, layer, index)
            values = [f"{each:.2f}".replace("-", "−") for each in figures]
            for figure, value in zip(self._figures, [*values[:2], "off" if is_off else values[2]], strict=True):
                figure.setText(value)
        self._switch.setVisible(not is_output)
        self._switch.setText("Switch it on" if is_off else "Switch it off")
        self._cost.setText(_cost_in_words(self._analysis, model) if self._answering.off else "")
        self._show_pictures(model, layer, index)

    def _show_pictures(self, model: Model, layer: int, index: int) -> None:
        findings = self._analysis.findings
        ideals = self._analysis.ideals(layer) if layer > 1 else None
        wanted = (model, id(findings), id(ideals), layer, index)
        if self._pictured == wanted:
            return
        self._pictured = wanted
        liked = findings.examples.favourites(layer, index).pixels[:FAVOURITES] if findings else ()
        self._favourites.show_frames(list(map(to_floats, liked)))
        self._liked.setVisible(len(liked) > 0)
        if layer == 1:
            self._picture.show_signed(model.network.weights[0][:, index])
            self._caption.setText("Ink on blue excites it.\nInk on orange calms it.")
        else:
            self._picture.show_frame(None if ideals is None else ideals[index])
            self._caption.setText("Working it out…" if ideals is None else "The picture that excites it most.")


def _cost_in_words(analysis: Analysis, model: Model) -> str:
    """Say how the accuracy has changed by switching neurons off."""
    findings = analysis.findings
    now = analysis.accuracy_now
    if findings is None or findings.accuracy is None:
        return ""
    tested = "its own samples" if model.is_of_symbols else f"{MAPPED:,} test digits"
    return f"Right on {tested}:\n{findings.accuracy:.1%} → {'…' if now is None else f'{now:.1%}'}"
