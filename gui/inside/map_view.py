"""Samples laid out as one layer sees them, with the drawing as a point that moves with the pen."""

from gui.inside.scatter import Scatter
from gui.inside.view import View
from gui.parts.replay_slider import ReplaySlider
from gui.state.background import Latest
from gui.state.document import Page
from gui.state.state import State
from gui.widgets.builders import label, row, sized, slider, text_block
from gui.widgets.cards import Card, copy_button
from network.explain.atlas import Atlas

FEWEST = 3  # samples


class MapView(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._atlas, self.scatter = Latest[Atlas](state.messages), Scatter()
        self._layer, self._name = (
            sized(slider("The layer that is mapped"), 24),
            text_block(1, role="strong", name="mapped"),
        )
        self._key = text_block(1, role="small")
        head = row(
            label("Pixels", "small"),
            self._layer,
            label("Outputs  ", "small"),
            self._name,
            copy_button(),
            stretch=(0, 0, 0, 1),
        )
        self.setLayout(row(Card(head, self.scatter, self._key, ReplaySlider(state.training), stretch=(0, 1))))
        self._layer.setPageStep(1)
        self._layer.valueChanged.connect(self.outdate)
        self._atlas.arrived.connect(self.outdate)
        self.scatter.sample_picked.connect(self._put_on_canvas)

    def refresh(self) -> None:
        model, guess = self.answering.model, self.live.guess
        last = len(model.network.weights)
        if self._layer.maximum() != last:
            self._layer.setMaximum(last)
            self._layer.setValue(max(1, last - 1))
        layer = self._layer.value()
        if model.is_of_symbols and len(model.known_samples("test")) < FEWEST:
            self.scatter.show_map(None, None)
            self._key.setText("This model keeps no samples to map.")
            return
        ready = self._atlas.ask((model, layer), lambda: Atlas(model.network, layer, model.known_samples("test")))
        atlas = self._atlas.result  # the last one stays until the next can glide in
        self.scatter.show_map(atlas, guess.mark.frame if guess else None)
        seer = "the raw pixels have" if layer == 0 else "the outputs see" if layer == last else f"layer {layer} sees"
        self._name.setText(f"As {seer} them")
        what = "of its own samples" if model.is_of_symbols else "test digits"
        told = f"{len(atlas.places):,} {what}. Similar ones lie close together. Click one to try it." if atlas else ""
        self._key.setText(told if ready or (atlas and atlas.layer == layer) else "Laying them out…")

    def _put_on_canvas(self, index: int) -> None:
        if atlas := self.scatter.atlas:
            self.document.show(
                Page(atlas.samples[index].ink, "From the map", is_own=False, table=atlas.samples, row=index)
            )
