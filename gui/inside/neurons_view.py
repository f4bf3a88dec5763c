"""Shows a whole layer as pictures, with a slider that switches off the least useful neurons (pruning)."""

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QImage

from gui.inside.analysis import Analysis
from gui.inside.neuron_panel import NeuronPanel
from gui.inside.view import InsideView
from gui.state.state import State
from gui.widgets.builders import action, button, column, container, drop_down, label, row, slider, text_block
from gui.widgets.keyboard import add_shortcuts
from gui.widgets.painted import RIGHT
from gui.widgets.panels import Panel
from gui.widgets.shading import shaded, to_unit
from gui.widgets.theme import PADDING
from gui.widgets.tile_list import TileList
from network.explain.pruning import NeuronIndex
from network.ink.marks import PIXELS
from network.reading.found import symbol

BY_IMPORTANCE = 0


class NeuronsView(InsideView):
    def __init__(self, state: State, analysis: Analysis) -> None:
        super().__init__(state)
        analysis.arrived.connect(self.refresh_soon)
        self._analysis = analysis
        self._neuron = NeuronPanel(state, analysis)
        self._list = TileList("The layer's neurons", 8)
        self._layer = drop_down("Layer")
        self._sorting = drop_down("Order", ["Most useful first", "By number"])
        self._caption = text_block(1, role="small")
        self._count = text_block(1, role="strong", name="off count")
        self._count.setAlignment(RIGHT)
        self._slider = slider("How many of the least useful neurons are off")
        self._saving = button("Save as a smaller model", state.answering.save_pruned, "link")
        head = row(label("Switch off the least useful", "strong"), self._count, stretch=(0, 1))
        self._pruning = Panel(head, self._slider, row(None, self._saving), gap=0.25)
        gallery = Panel(row(self._layer, self._sorting, None), self._list, self._caption, stretch=(0, 1))
        left = container(column(gallery, self._pruning, stretch=(1, 0), gap=PADDING))
        self.setLayout(row(left, self._neuron, stretch=(3, 1), gap=PADDING))
        self._crossed_out = frozenset[NeuronIndex]()
        self._order: list[int] = []
        self._listed: tuple[object, ...] = ()
        self._chosen: int | None = None
        add_shortcuts(self._list, action(self, "switch neuron", "Switch it off or on", self._neuron.toggle, ["Space"]))
        self._list.doubleClicked.connect(self._neuron.toggle)
        self._list.selectionModel().currentChanged.connect(lambda now: self._choose(now.row()))
        self._layer.activated.connect(lambda: self._choose(-1))
        self._sorting.activated.connect(self.refresh_soon)
        self._slider.valueChanged.connect(self._prune)

    def _choose(self, row: int) -> None:
        self._chosen = self._order[row] if row >= 0 else None
        self.refresh_soon()

    def _prune(self, count: int) -> None:
        if findings := self._analysis.findings:
            self.answering.switch_off(findings.order[:count])

    def refresh(self) -> None:
        model = self.answering.unaltered
        findings = self._analysis.findings
        off = self.answering.off
        guess = self.live.guess
        sizes = model.network.sizes
        names = [*(f"Layer {number}: {size:,}" for number, size in enumerate(sizes[1:-1], start=1)), "Outputs"]
        if names != [self._layer.itemText(place) for place in range(self._layer.count())]:
            self._layer.clear()
            self._layer.addItems(names)
            self._chosen = None
        layer = self._layer.currentIndex() + 1
        if self._chosen is not None and self._chosen >= sizes[layer]:
            self._chosen = None
        self._fill(layer)
        if off != self._crossed_out:
            self._crossed_out = off
            self._list.cross_out(lambda place: (self._layer.currentIndex() + 1, self._order[place]) in off)
        a = self.answering.model.network.forward(guess.mark.to_frame()) if guess else None
        self._neuron.show_neuron((layer, self._order[0] if self._chosen is None else self._chosen), a)
        self._pruning.setVisible(len(sizes) > 2)
        self._slider.setEnabled(findings is not None)
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(sum(sizes[1:-1]) - len(sizes) + 2)
            self._slider.setPageStep(max(1, self._slider.maximum() // 10))
            self._slider.setValue(len(off))
        self._count.setText(f"{len(off):,} of {sum(sizes[1:-1]):,}")
        self._saving.setEnabled(bool(off))

    def _fill(self, layer: int) -> None:
        """List the pictures of a layer's neurons, unless they are listed already."""
        model = self.answering.unaltered
        findings = self._analysis.findings
        net = model.network
        ideals = self._analysis.ideals(layer) if layer > 1 else None
        wanted = (model, layer, id(findings), id(ideals), self._sorting.currentIndex())
        if self._listed == wanted:
            return
        self._listed = wanted
        is_output = layer == len(net.weights)
        shares = findings.importances[layer - 1] if findings and not is_output else None
        is_sorted = shares is not None and self._sorting.currentIndex() == BY_IMPORTANCE
        if shares is not None and is_sorted:
            order = np.argsort(-shares, kind="stable").tolist()
            captions = [f"{shares[index]:.1%}" for index in order]
        else:
            order = list(range(net.sizes[layer]))
            captions = list(map(symbol, model.labels)) if is_output else [f"#{index}" for index in order]
        self._order = order

        def picture(place: int) -> QImage:
            if layer == 1:
                return shaded(to_unit(net.weights[0][:, order[place]]), signed=True)
            return shaded(np.zeros(PIXELS) if ideals is None else ideals[order[place]])

        self._sorting.setVisible(not is_output)
        with QSignalBlocker(self._list.selectionModel()):
            self._list.show_tiles(captions, picture)
            self._list.choose(order.index(self._chosen) if self._chosen is not None else 0)
        if layer > 1 and ideals is None:
            self._caption.setText("Working them out…")
        else:
            what = "Its weights" if layer == 1 else "What excites it most"
            self._caption.setText(f"{what}, and its share of the layer's work" if is_sorted else what)
