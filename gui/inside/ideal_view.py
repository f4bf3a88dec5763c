"""What it thinks a 5 is: the input that most excites each output."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from gui.background import Background
from gui.inside.view import View, text_block
from gui.reader import Reader
from gui.theme import to_unit
from gui.tiles import Legend, Tile
from gui.widgets import column, holding, label, row
from network.arrays import Floats
from network.explain.saliency import ideal_inputs
from network.mlp import Network
from network.recognizer import SYMBOLS, class_name


class IdealView(View):
    def __init__(self, reader: Reader) -> None:
        super().__init__(reader)
        self.background = Background(self)
        self._net: Network | None = None
        self.tiles = [Tile(f"The ideal input for {class_name(output)}") for output in range(len(SYMBOLS))]
        self._cells = []
        grid = QGridLayout()
        for output, tile in enumerate(self.tiles):
            caption = label(class_name(output))
            caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            self._cells.append(holding(column(caption, tile, stretch=(0, 1))))
            grid.addWidget(self._cells[-1], *divmod(output, 4))
        how = text_block(
            3,
            "Each picture starts as the average of the training digits that one output likes best. "
            "Then its pixels climb that output's gradient, until they excite it as much as they can.",
        )
        self._status = label()
        self.setLayout(
            column(how, grid, row(Legend("paper", "most ink", signed=False), None, self._status), stretch=(0, 1))
        )

    def refresh(self) -> None:
        net = self.reader.model.network
        if net is not self._net:
            self._net = net
            self._status.setText("Working them out…")
            self._cells[-1].setVisible(net.sizes[-1] == len(self._cells))
            for tile in self.tiles:
                tile.show_frame(None)
            self.background.start_once_settled(lambda pulse: ideal_inputs(net, pulse), self._show)

    def _show(self, frames: Floats) -> None:
        self._status.clear()
        for tile, frame in zip(self.tiles, frames, strict=False):
            tile.show_frame(to_unit(frame))
