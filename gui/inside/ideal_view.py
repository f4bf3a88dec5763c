"""What it thinks a 5 is: the input that most excites each output."""

from gui.inside.view import View
from gui.state.background import Background
from gui.state.state import State
from gui.widgets.builders import row, text_block
from gui.widgets.cards import Card
from gui.widgets.shading import to_unit
from gui.widgets.tiles import Tiles
from network.core.mlp import Network
from network.explain.saliency import ideal_inputs
from network.reading.reading import spoken


class IdealView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._background = Background(state.messages)
        self._net: Network | None = None
        self._tiles = Tiles("The ideal inputs")
        how = text_block(
            2, "Each picture is changed, pixel by pixel, until it excites one output as much as it can.", "muted"
        )
        self.setLayout(row(Card(how, self._tiles, stretch=(0, 1))))

    def refresh(self) -> None:
        net, names = self.live.model.network, list(map(spoken, self.live.model.labels))
        if net is not self._net:
            self._net = net
            self._tiles.show_frames([])
            self._background.start_once_settled(
                lambda: ideal_inputs(net), lambda frames: self._tiles.show_frames(list(map(to_unit, frames)), names)
            )
