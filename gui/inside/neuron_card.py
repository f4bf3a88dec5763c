"""One neuron: what it looks for, its sum for this drawing, and the digits that it likes best."""

import numpy as np
from PySide6.QtWidgets import QLabel

from gui.inside.view import ExampleFinder
from gui.widgets.builders import label, row, sized, text_block
from gui.widgets.cards import Card
from gui.widgets.painted import RIGHT
from gui.widgets.theme import NARROW
from gui.widgets.tiles import Tiles
from network.arrays import Floats
from network.explain.examples import SEARCHED
from network.explain.signal import neuron
from network.ink.marks import to_floats
from network.models.model import Model
from network.reading.reading import spoken

FAVOURITES = 4
SIDE = NARROW - 4


def neuron_name(model: Model, layer: int, index: int) -> str:
    if layer == len(model.network.weights):
        return f"The output for {spoken(model.labels[index])}"
    return f"Layer {layer}, neuron {index}"


class NeuronCard(Card):
    def __init__(self, finder: ExampleFinder) -> None:
        title, key = text_block(1, role="strong", name="neuron"), text_block(2, role="small")
        picture = sized(Tiles("What the neuron looks for"), height=SIDE)
        favourites = sized(Tiles(f"The digits that excite it most, of {SEARCHED:,} training digits"), height=SIDE / 4)
        names = [label(text, "muted") for text in ("Weighted sum", "Bias", "")]
        figures = [text_block(1, role="strong", name=name) for name in ("weighted sum", "bias", "activation")]
        sums = (row(name, figure, stretch=(0, 1)) for name, figure in zip(names, figures, strict=True))
        super().__init__(
            title, picture, key, *sums, text_block(0.2), label("Excited most by", "strong"), favourites, None
        )
        sized(self, NARROW)
        self._finder, self._title, self._key, self._picture, self.favourites = finder, title, key, picture, favourites
        self._bent: QLabel = names[-1]
        self._figures = figures
        self._pictured: tuple[object, ...] = ()
        for figure in figures:
            figure.setAlignment(RIGHT)

    def show_neuron(self, model: Model, a: list[Floats] | None, layer: int, index: int) -> None:
        net, examples = model.network, self._finder.examples_for(model.network)
        self._title.setText(neuron_name(model, layer, index))
        self._bent.setText(f"After {net.activations[layer - 1].name.replace('relu', 'ReLU')}")
        values = [f"{each:.2f}".replace("-", "−") for each in neuron(net, a, layer, index)] if a else [""] * 3
        for figure, value in zip(self._figures, values, strict=True):
            figure.setText(value)
        if self._pictured != (net, examples, layer, index):
            self._pictured = net, examples, layer, index
            liked = to_floats(examples.favourites(layer, index).pixels) if examples else None
            self.favourites.show_frames([] if liked is None else liked[:FAVOURITES])
            if layer == 1:
                self._picture.show_signed(net.weights[0][:, index])
            else:
                self._picture.show_frame(None if liked is None else np.mean(liked, axis=0))
            self._key.setText(
                "Ink on blue excites it; ink on orange quiets it."
                if layer == 1
                else "The digits that excite it most, laid over each other."
            )
