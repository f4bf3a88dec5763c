"""The layers light up as the user draws, and any neuron can be asked about."""

import numpy as np

from gui.inside.neuron_card import NeuronCard
from gui.inside.view import ExampleFinder, View
from gui.state.state import State
from gui.widgets.builders import row, text_block
from gui.widgets.cards import Card
from gui.widgets.diagram import LINKS, Diagram, Scene
from gui.widgets.theme import PADDING
from network.explain.signal import largest, standing_out, strongest_links
from network.ink.marks import PIXELS


class SignalView(View):
    def __init__(self, state: State, finder: ExampleFinder) -> None:
        super().__init__(state)
        finder.found.connect(self.outdate)
        self._chosen: tuple[int, int] | None = None  # without a choice, the busiest of the first layer
        self.diagram, self._neuron, self._caption = Diagram(), NeuronCard(finder), text_block(1, role="small")
        self.diagram.neuron_picked.connect(self._choose)
        self.diagram.room_changed.connect(self.outdate)
        self.setLayout(
            row(Card(self._caption, self.diagram, stretch=(0, 1)), self._neuron, stretch=(1, 0), gap=PADDING)
        )

    def _choose(self, layer: int, index: int) -> None:
        self._chosen = layer, index
        self.refresh()

    def refresh(self) -> None:
        model, guess, room = self.live.model, self.live.guess, self.diagram.room
        net = model.network
        a = net.forward(guess.mark.frame if guess else np.zeros(PIXELS))
        values = [each[0] * (guess is not None) for each in a]  # a blank page is no digit, whatever the biases say
        if self._chosen and not (self._chosen[0] < len(a) and self._chosen[1] < net.sizes[self._chosen[0]]):
            self._chosen = None
        layer, index = self._chosen or (1, int(values[1].argmax()))
        shown = {each: standing_out(values[each], room, [index] * (each == layer)) for each in range(1, len(a))}
        # Lines to outputs that stay dark would say little.
        into = shown | {
            len(a) - 1: np.intersect1d(shown[len(a) - 1], [*largest(values[-1], 2), *[index] * (layer == len(a) - 1)])
        }
        links = {
            each: strongest_links(net.weights[each], shown[each], into[each + 1], LINKS // (len(a) - 2), values[each])
            for each in range(1, len(a) - 1)
        }
        self.diagram.show_scene(Scene(net, model.labels, values, shown, links, (layer, index)))
        self._neuron.show_neuron(model, a if guess else None, layer, index)
        which = "The busiest neurons" if max(net.sizes[1:]) > room else "Every neuron"
        self._caption.setText(
            f"{which}. Blue lines excite, and orange lines quiet."
            if guess
            else "Draw a digit, and watch the neurons light up."
        )
