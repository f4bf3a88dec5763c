"""Shows samples laid out as one layer sees them (as in UMAP), with the drawing as a point that moves with the pen."""

from gui.inside.scatter import Scatter
from gui.inside.view import InsideView
from gui.shared.replay_slider import ReplaySlider
from gui.state.background import Latest
from gui.state.canvas_page import CanvasPage
from gui.state.state import State
from gui.widgets.builders import label, row, sized, slider, text_block
from gui.widgets.panels import Panel, copy_button
from network.explain.atlas import Atlas

FEWEST = 3  # samples


class MapView(InsideView):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._atlas = Latest[Atlas](state.messages)
        self.scatter = Scatter()
        self._layer = sized(slider("The layer that is mapped"), 24)
        self._name = text_block(1, role="strong", name="mapped")
        self._caption = text_block(1, role="small")
        layers = label("Pixels", "small"), self._layer, label("Outputs  ", "small")
        head = row(*layers, self._name, copy_button(), stretch=(0, 0, 0, 1))
        self.setLayout(row(Panel(head, self.scatter, self._caption, ReplaySlider(state.training), stretch=(0, 1))))
        self._layer.setPageStep(1)
        self._layer.valueChanged.connect(self.refresh_soon)
        self._atlas.arrived.connect(self.refresh_soon)
        self.scatter.sample_picked.connect(self._put_on_canvas)

    def refresh(self) -> None:
        model = self.answering.model
        guess = self.live.guess
        last = len(model.network.weights)
        if self._layer.maximum() != last:
            self._layer.setMaximum(last)
            self._layer.setValue(max(1, last - 1))
        layer = self._layer.value()
        if model.is_of_symbols and len(model.known_samples("test")) < FEWEST:
            self.scatter.show_map(None, None)
            self._caption.setText("This model keeps no samples to map.")
            return
        ready = self._atlas.ask((model, layer), lambda: Atlas(model.network, layer, model.known_samples("test")))
        atlas = self._atlas.result  # the last one stays until the next can glide in
        self.scatter.show_map(atlas, guess.mark.to_frame() if guess else None)
        names = {0: "As the raw pixels have them", last: "As the outputs see them"}
        self._name.setText(names.get(layer, f"As layer {layer} sees them"))
        what = "of its own samples" if model.is_of_symbols else "test digits"
        told = f"{len(atlas.places):,} {what}. Similar ones lie close together. Click one to try it." if atlas else ""
        self._caption.setText(told if ready or (atlas and atlas.layer == layer) else "Laying them out…")

    def _put_on_canvas(self, index: int) -> None:
        if atlas := self.scatter.atlas:
            page = CanvasPage(atlas.samples[index].ink, "From the map", is_own=False, table=atlas.samples, row=index)
            self.document.show(page)
