"""The layers light up as the user draws, and any neuron can be asked about."""

import numpy as np

from gui.inside.neuron_card import NeuronCard
from gui.inside.study import Study
from gui.inside.view import View
from gui.parts.words import noun
from gui.state.state import State
from gui.widgets.builders import button, row, text_block
from gui.widgets.cards import Card, copy_button
from gui.widgets.diagram import LINKS, LINKS_WHILE_WRITING, Diagram, Scene
from gui.widgets.theme import PADDING
from network.explain.pruning import Place
from network.explain.signal import largest, standing_out, strongest_links
from network.ink.marks import PIXELS
from network.models.library import BUNDLED


class SignalView(View):
    def __init__(self, state: State, study: Study) -> None:
        super().__init__(state)
        study.arrived.connect(self.outdate)
        self._chosen: Place | None = None  # without a choice, the busiest of the first layer
        self.diagram, self._neuron, self._caption = Diagram(), NeuronCard(state, study), text_block(1, role="small")
        hint = "A model so small that every neuron fits here."
        self._tiny = button("Try Tiny", lambda: state.answering.choose(BUNDLED["tiny"]), "link", hint)
        self.diagram.neuron_picked.connect(self._choose)
        self.diagram.neuron_switched.connect(self._neuron.toggle)
        self.diagram.room_changed.connect(self.outdate)
        picture = Card(
            row(self._caption, self._tiny, copy_button(), stretch=(1,)), self.diagram, stretch=(0, 1), gap=0.5
        )
        self.setLayout(row(picture, self._neuron, stretch=(3, 1), gap=PADDING))

    def _choose(self, layer: int, index: int) -> None:
        self._chosen = layer, index
        self.refresh()

    def refresh(self) -> None:
        model, off, guess, room = self.answering.model, self.answering.off, self.live.guess, self.diagram.room
        net, last = model.network, len(model.network.weights)
        a = net.forward(guess.mark.frame if guess else np.zeros(PIXELS))
        values = [each[0] * (guess is not None) for each in a]  # a blank page is no digit, whatever the biases say
        if self._chosen and not (self._chosen[0] <= last and self._chosen[1] < net.sizes[self._chosen[0]]):
            self._chosen = None
        layer, index = self._chosen or (1, int(values[1].argmax()))
        for each, neuron in off:
            values[each][neuron] = 0
        shown = {each: standing_out(values[each], room, [index] * (each == layer)) for each in range(1, last + 1)}
        # Lines to outputs that stay dark would say little.
        into = shown | {last: np.intersect1d(shown[last], [*largest(values[last], 2), *[index] * (layer == last)])}
        count = LINKS_WHILE_WRITING if self.document.is_in_a_gesture else LINKS
        links = {
            each: strongest_links(net.weights[each], shown[each], into[each + 1], count // (last - 1), values[each])
            for each in range(1, last)
        }
        whole = self.answering.unaltered.network
        self.diagram.show_scene(Scene(whole, model.labels, values, shown, links, (layer, index), off=off))
        self._neuron.show_neuron((layer, index), a if guess else None)
        is_large = max(net.sizes[1:-1], default=0) > room
        self._tiny.setVisible(is_large and not model.is_of_symbols and self.answering.path != BUNDLED["tiny"])
        words = "Only the busiest neurons are shown." if is_large else "Blue lines push a neuron up, orange ones down."
        self._caption.setText(words if guess else f"Draw a {noun(model)} to light it up.")
