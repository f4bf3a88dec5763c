"""The signal: the layers light up as the user draws, and any neuron can be asked about."""

import numpy as np

from gui.inside.view import ExampleFinder, View
from gui.state.state import State
from gui.widgets.builders import column, holding, label, row, text_block
from gui.widgets.diagram import Diagram, Scene
from gui.widgets.tiles import Legend, Strip, Tile
from network.arrays import Floats
from network.core.mlp import Network
from network.explain.examples import SEARCHED
from network.explain.narration import number
from network.explain.signal import largest, neuron, signal_links
from network.ink.marks import PIXELS
from network.reading.reading import spoken

LINKS = 10  # between two layers
BUSIEST = 10  # neurons of each layer whose inputs compete for those


class SignalView(View):
    def __init__(self, state: State, finder: ExampleFinder) -> None:
        super().__init__(state)
        self._finder = finder
        finder.found.connect(self.outdate)
        self._chosen: tuple[int, int] | None = None  # without a choice, the busiest of the first layer
        self.diagram, self.details = Diagram(), text_block(3, name="neuron")
        self.diagram.neuron_picked.connect(self._choose)
        self.weights = Tile("The neuron's weights, as a picture", 84)
        self._weights_box = holding(column(label("Its weights"), self.weights, None))
        self.favourites = Strip(f"The digits that excite it most, of {SEARCHED:,} training digits", 42)
        about = column(self.details, label("Training digits that excite it most"), self.favourites)
        legend = row(Legend("negative", "positive"), None, label("Lines: the largest activation × weight"))
        self.setLayout(column(self.diagram, legend, row(about, self._weights_box, stretch=(1, 0)), stretch=(1,)))

    def _choose(self, layer: int, index: int) -> None:
        self._chosen = layer, index
        self.refresh()

    def refresh(self) -> None:
        net, guess = self.live.model.network, self.live.guess
        a = net.forward(guess.mark.frame if guess else np.zeros(PIXELS))
        if self._chosen and not (self._chosen[0] < len(a) and self._chosen[1] < net.sizes[self._chosen[0]]):
            self._chosen = None
        layer, index = self._chosen or (1, int(a[1].argmax()))
        links = []
        for source in range(len(net.weights)) if guess else ():
            is_chosen = self._chosen is not None and source + 1 == layer
            is_last = source + 1 == len(net.weights)
            into = np.array([index]) if is_chosen else largest(a[source + 1][0], 1 if is_last else BUSIEST)
            links.append(signal_links(net, a, source, into, LINKS))
        self.diagram.show_scene(Scene([each[0] for each in a], links, (layer, index), labels=self.live.model.labels))
        self._describe(net, a, layer, index)

    def _describe(self, net: Network, a: list[Floats], layer: int, index: int) -> None:
        is_output = layer == len(net.weights)
        name = (
            f"The output for {spoken(self.live.model.labels[index])}"
            if is_output
            else f"Neuron {index} of hidden layer {layer}"
        )
        total, bias, activation = neuron(net, a, layer, index)
        self.details.setText(
            f"{name}{'' if self._chosen else ', the busiest. Click any other'}.\n"
            f"weighted sum {number(total)}, bias {number(bias)}\n"
            f"activation = {net.activations[layer - 1].name}({number(total + bias)}) = {number(activation)}"
        )
        self._weights_box.setVisible(layer == 1)
        if layer == 1:
            self.weights.show_signed(net.weights[0][:, index])
        examples = self._finder.examples_for(net)
        self.favourites.show_digits(examples.favourites(layer, index) if examples else None)
