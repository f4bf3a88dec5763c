"""What it thinks a 5 is: the input that most excites each output."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from gui.inside.view import View
from gui.state.background import Background
from gui.state.state import State
from gui.widgets.builders import column, holding, label, row, text_block
from gui.widgets.theme import to_unit
from gui.widgets.tiles import Legend, Tile
from network.arrays import Floats
from network.core.mlp import Network
from network.explain.saliency import ideal_inputs
from network.reading.reading import spoken


class IdealView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.background = Background(state.messages)
        self._net: Network | None = None
        self._tiles: list[Tile] = []
        self._grid = QGridLayout()
        how = text_block(
            3,
            "Each picture starts as the average of the training digits that one output likes best. "
            "Then its pixels climb that output's gradient, until they excite it as much as they can.",
        )
        self._status = label()
        self.setLayout(
            column(how, self._grid, row(Legend("paper", "most ink", signed=False), None, self._status), stretch=(0, 1))
        )

    def refresh(self) -> None:
        net = self.live.model.network
        if net is not self._net:
            self._net = net
            self._status.setText("Working them out…")
            while (item := self._grid.takeAt(0)) and (cell := item.widget()):
                cell.setParent(None)
            self._tiles = [self._tile(*each) for each in enumerate(map(spoken, self.live.model.labels))]
            self.background.start_once_settled(lambda: ideal_inputs(net), self._show)

    def _tile(self, output: int, name: str) -> Tile:
        caption, tile = label(name), Tile(f"The ideal input for {name}")
        caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._grid.addWidget(holding(column(caption, tile, stretch=(0, 1))), *divmod(output, 4))
        return tile

    def _show(self, frames: Floats) -> None:
        self._status.clear()
        for tile, frame in zip(self._tiles, frames, strict=False):
            tile.show_frame(to_unit(frame))
