"""Shows the layers lighting up as the user draws (the forward pass), and the details of any neuron."""

import numpy as np

from gui.inside.analysis import Analysis
from gui.inside.neuron_panel import NeuronPanel
from gui.inside.view import InsideView
from gui.state.state import State
from gui.widgets.builders import button, row, text_block
from gui.widgets.diagram import LINKS, LINKS_WHILE_WRITING, Diagram, DiagramContent
from gui.widgets.panels import Panel, copy_button
from gui.widgets.theme import PADDING
from network.arrays import Floats, Integers
from network.core.mlp import Network
from network.explain.pruning import NeuronIndex
from network.explain.signal import Link, activity, leading_to, linking_all, standing_out, strongest_links
from network.models.library import BUNDLED
from network.reading.wording import CLOSE_RIVAL

FEW = 6  # neurons of each layer of a large network, so that the eye can follow their links


class SignalView(InsideView):
    def __init__(self, state: State, analysis: Analysis) -> None:
        super().__init__(state)
        analysis.arrived.connect(self.refresh_soon)
        self._chosen: NeuronIndex | None = None  # without a choice, the one of the first layer that counts most
        self.diagram = Diagram()
        self._neuron = NeuronPanel(state, analysis)
        self._caption = text_block(1, role="small")
        hint = "A model so small that every neuron fits here."
        self._tiny = button("Try Tiny", lambda: state.answering.choose(BUNDLED["tiny"]), "link", hint)
        self.diagram.neuron_picked.connect(self.choose)
        self.diagram.neuron_switched.connect(self._neuron.toggle)
        self.diagram.room_changed.connect(self.refresh_soon)
        head = row(self._caption, self._tiny, copy_button(), stretch=(1,))
        picture = Panel(head, self.diagram, stretch=(0, 1), gap=0.5)
        self.setLayout(row(picture, self._neuron, stretch=(3, 1), gap=PADDING))

    def choose(self, layer: int, index: int) -> None:
        self._chosen = layer, index
        self.refresh()

    def refresh(self) -> None:
        model = self.answering.model
        off = self.answering.off
        guess = self.live.guess
        room = self.diagram.room
        net = model.network
        last = len(model.network.weights)
        values = activity(net, guess.mark.to_frame() if guess else None, off)
        if self._chosen and not (self._chosen[0] <= last and self._chosen[1] < net.sizes[self._chosen[0]]):
            self._chosen = None
        is_large = max(net.sizes[1:-1], default=0) > room
        carried = values if guess else [np.ones_like(each) for each in values]  # then the weights alone are shown
        outputs = standing_out(values[last], room, self._chosen_in(last))
        # Lines to outputs that stay dark would say little.
        lit = [each for each in outputs.tolist() if values[last][each] >= CLOSE_RIVAL * values[last].max()]
        ends = np.union1d([*lit, *self._chosen_in(last)], [int(values[last].argmax())]).astype(int)
        count = min(FEW, room) if is_large else room
        hidden = leading_to(net, carried, ends, count)
        ringed = self._chosen or (1, int(hidden[1][0] if hidden else values[1].argmax()))
        if self._chosen and self._chosen[0] < last and self._chosen[1] not in hidden[self._chosen[0]]:
            hidden = leading_to(net, carried, ends, count, self._chosen)
        shown = {layer: np.sort(hidden[layer]) for layer in range(1, last)} | {last: outputs}
        links = self._links(net, shown | {last: ends}, carried)
        whole = self.answering.unaltered.network
        self.diagram.show_content(DiagramContent(whole, model.labels, values, shown, links, ringed, off=off))
        self._neuron.show_neuron(ringed, net.forward(guess.mark.to_frame()) if guess else None)
        self._tiny.setVisible(is_large and not model.is_of_symbols and self.answering.path != BUNDLED["tiny"])
        if guess is None:
            self._caption.setText(f"Draw a {'symbol' if model.is_of_symbols else 'digit'} to light it up.")
        elif is_large:
            self._caption.setText(f"The {count} of each layer that matter most here")
        else:
            self._caption.setText("Blue lines push a neuron up, orange ones down.")

    def _chosen_in(self, layer: int) -> list[int]:
        return [self._chosen[1]] if self._chosen and self._chosen[0] == layer else []

    def _links(self, net: Network, shown: dict[int, Integers], values: list[Floats]) -> dict[int, list[Link]]:
        """Return the strongest links, and enough others that every neuron that fires is joined up."""
        count = LINKS_WHILE_WRITING if self.document.is_in_a_gesture else LINKS
        links = {}
        for layer in range(1, len(net.weights)):
            between = net.weights[layer], shown[layer], shown[layer + 1]
            some = strongest_links(*between, count // (2 * (len(net.weights) - 1)), values[layer])
            links[layer] = sorted({*some, *linking_all(*between, values[layer])}, key=lambda link: -abs(link.value))
        return links
