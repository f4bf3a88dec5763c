"""A whole layer as pictures, and a slider that switches off the neurons that matter least."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QImage

from gui.inside.neuron_card import NeuronCard
from gui.inside.study import Study
from gui.inside.view import View
from gui.state.state import State
from gui.widgets.builders import action, button, choice, column, holding, label, row, slider, text_block
from gui.widgets.cards import Card
from gui.widgets.painted import RIGHT
from gui.widgets.shading import shaded, to_unit
from gui.widgets.theme import PADDING
from gui.widgets.tile_list import TileList
from network.explain.pruning import Place
from network.ink.marks import PIXELS
from network.reading.reading import symbol

BY_IMPORTANCE = 0


class NeuronsView(View):
    def __init__(self, state: State, study: Study) -> None:
        super().__init__(state)
        study.arrived.connect(self.outdate)
        self._study, self._neuron, self._list = study, NeuronCard(state, study), TileList("The layer's neurons", 8)
        self._layer, self._sorting = choice("Layer"), choice("Order", ["Most useful first", "By number"])
        self._key, self._count = text_block(1, role="small"), text_block(1, role="strong", name="off count")
        self._count.setAlignment(RIGHT)
        self._slider = slider("How many of the least useful neurons are off")
        self._saving = button("Save as a smaller model", state.answering.save_pruned, "link")
        head = row(label("Switch off the least useful", "strong"), self._count, stretch=(0, 1))
        self._pruning = Card(head, self._slider, row(None, self._saving), gap=0.25)
        gallery = Card(row(self._layer, self._sorting, None), self._list, self._key, stretch=(0, 1))
        self.setLayout(
            row(
                holding(column(gallery, self._pruning, stretch=(1, 0), gap=PADDING)),
                self._neuron,
                stretch=(3, 1),
                gap=PADDING,
            )
        )
        self._crossed_out = frozenset[Place]()
        self._order: list[int] = []
        self._listed: tuple[object, ...] = ()
        self._chosen: int | None = None
        switch = action(self, "switch neuron", "Switch it off or on", self._neuron.toggle, ["Space"])
        switch.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._list.addAction(switch)
        self._list.doubleClicked.connect(self._neuron.toggle)
        self._list.selectionModel().currentChanged.connect(lambda now: self._choose(now.row()))
        self._layer.activated.connect(lambda: self._choose(-1))
        self._sorting.activated.connect(self.outdate)
        self._slider.valueChanged.connect(self._prune)

    def _choose(self, row: int) -> None:
        self._chosen = self._order[row] if row >= 0 else None
        self.outdate()

    def _prune(self, count: int) -> None:
        if findings := self._study.findings:
            self.answering.switch_off(findings.order[:count])

    def refresh(self) -> None:
        model, findings, off, guess = (
            self.answering.unaltered,
            self._study.findings,
            self.answering.off,
            self.live.guess,
        )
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
        a = self.answering.model.network.forward(guess.mark.frame) if guess else None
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
        model, findings = self.answering.unaltered, self._study.findings
        net, ideals = model.network, self._study.ideals(layer) if layer > 1 else None
        if self._listed == (wanted := (model, layer, id(findings), id(ideals), self._sorting.currentIndex())):
            return
        self._listed, is_output = wanted, layer == len(net.weights)
        shares = findings.importances[layer - 1] if findings and not is_output else None
        is_sorted = shares is not None and self._sorting.currentIndex() == BY_IMPORTANCE
        order = self._order = (
            np.argsort(-shares, kind="stable").tolist()
            if is_sorted and shares is not None
            else list(range(net.sizes[layer]))
        )
        if is_output:
            captions = list(map(symbol, model.labels))
        else:
            captions = [f"#{index}" if shares is None or not is_sorted else f"{shares[index]:.1%}" for index in order]

        def picture(place: int) -> QImage:
            if layer == 1:
                return shaded(to_unit(net.weights[0][:, order[place]]), signed=True)
            return shaded(np.zeros(PIXELS) if ideals is None else ideals[order[place]])

        self._sorting.setVisible(not is_output)
        with QSignalBlocker(self._list.selectionModel()):
            self._list.show_tiles(captions, picture)
            self._list.choose(order.index(self._chosen) if self._chosen is not None else 0)
        what = "Its weights" if layer == 1 else "Working them out…" if ideals is None else "What excites it most"
        self._key.setText(what + ", and its share of the layer's work" * (is_sorted and "…" not in what))
