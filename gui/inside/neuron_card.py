"""One neuron: what it looks for, its sum for this drawing, the samples that it likes best, and its switch."""

from PySide6.QtGui import QResizeEvent

from gui.inside.study import Study
from gui.state.state import State
from gui.widgets.builders import at_least, beside, button, column, holding, label, row, sized, text_block
from gui.widgets.cards import Card
from gui.widgets.painted import RIGHT
from gui.widgets.theme import NARROW, PADDING, units
from gui.widgets.tiles import Tiles
from network.arrays import Floats
from network.explain.atlas import MAPPED
from network.explain.pruning import Place
from network.explain.signal import neuron
from network.ink.marks import to_floats
from network.models.model import Model
from network.reading.reading import spoken

FAVOURITES = 4


class NeuronCard(Card):
    def __init__(self, state: State, study: Study) -> None:
        title, key = text_block(1, role="strong", name="neuron"), text_block(2, role="small")
        picture = at_least(Tiles("What the neuron looks for"), 8, 8)
        favourites = sized(Tiles("The training samples that excite it most"), height=(NARROW - 4) / FAVOURITES)
        names = [label(text, "muted") for text in ("Weighted sum", "Bias", "")]
        figures = [text_block(1, role="strong", name=name) for name in ("weighted sum", "bias", "activation")]
        sums = holding(column(*(row(*pair, stretch=(0, 1)) for pair in zip(names, figures, strict=True)), gap=0.5))
        liked = holding(column(label("Excited most by", "strong"), favourites, gap=0.5))
        switch, cost = button("Switch it off", self.toggle), text_block(2, role="small", name="cost")
        super().__init__(title, picture, key, sums, liked, None, switch, cost, stretch=(0, 100))
        beside(self, NARROW)
        self._answering, self._study, self._place = state.answering, study, (1, 0)
        self._title, self._key, self._picture, self._favourites, self._liked = title, key, picture, favourites, liked
        self._sums, self._bent, self._figures, self._switch, self._cost = sums, names[-1], figures, switch, cost
        self._pictured: tuple[object, ...] = ()
        for figure in figures:
            figure.setAlignment(RIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._picture.setMaximumHeight(self.width() - units(2 * PADDING))

    def toggle(self) -> None:
        if self._place[0] < len(self._answering.model.network.weights):
            self._answering.switch_off(self._answering.off ^ {self._place})

    def show_neuron(self, place: Place, a: list[Floats] | None) -> None:
        self._place, (layer, index), model = place, place, self._answering.unaltered
        net, is_output, is_off = model.network, layer == len(model.network.weights), place in self._answering.off
        self._title.setText(
            f"The output for {spoken(model.labels[index])}" if is_output else f"Layer {layer}, neuron {index}"
        )
        activation = net.activations[layer - 1].name.replace("_", " ").replace("relu", "ReLU").replace("gelu", "GELU")
        self._bent.setText(f"After {activation}")
        self._sums.setVisible(a is not None)
        if a is not None:
            values = [
                f"{each:.2f}".replace("-", "−") for each in neuron(self._answering.model.network, a, layer, index)
            ]
            for figure, value in zip(self._figures, [*values[:2], "off" if is_off else values[2]], strict=True):
                figure.setText(value)
        self._switch.setVisible(not is_output)
        self._switch.setText("Switch it on" if is_off else "Switch it off")
        self._cost.setText(cost_in_words(self._study, model) if self._answering.off else "")
        self._show_pictures(model, layer, index)

    def _show_pictures(self, model: Model, layer: int, index: int) -> None:
        findings, ideals = self._study.findings, self._study.ideals(layer) if layer > 1 else None
        if self._pictured == (wanted := (model, id(findings), id(ideals), layer, index)):
            return
        self._pictured = wanted
        liked = findings.examples.favourites(layer, index).pixels[:FAVOURITES] if findings else ()
        self._favourites.show_frames(list(map(to_floats, liked)))
        self._liked.setVisible(len(liked) > 0)
        if layer == 1:
            self._picture.show_signed(model.network.weights[0][:, index])
            self._key.setText("Ink on blue excites it.\nInk on orange calms it.")
        else:
            self._picture.show_frame(None if ideals is None else ideals[index])
            self._key.setText("Working it out…" if ideals is None else "The picture that excites it most.")


def cost_in_words(study: Study, model: Model) -> str:
    findings, now = study.findings, study.accuracy_now
    if findings is None or findings.accuracy is None:
        return ""
    tested = "its own samples" if model.is_of_symbols else f"{MAPPED:,} test digits"
    return f"Right on {tested}:\n{findings.accuracy:.1%} → {'…' if now is None else f'{now:.1%}'}"
