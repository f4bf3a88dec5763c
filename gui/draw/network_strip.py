"""Shows one mark's whole way through the network, under the canvas: its pixels, the neurons, and the bars."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.draw.layer_pictures import FirstLayer, LaterLayers, Pixels
from gui.state.state import State
from gui.widgets.bars import Bars
from gui.widgets.builders import action, counted, label, spaced, text_block, tool
from gui.widgets.panels import Panel
from gui.widgets.theme import GAP, units
from network.arrays import Floats
from network.data.dataset import NONE
from network.explain.pruning import NeuronIndex
from network.explain.saliency import evidence
from network.explain.signal import activity, receptive_field
from network.ink.marks import SIDE
from network.reading.found import Found, Guess, spoken, symbol

SHARE_OF_HEIGHT = 0.34  # of the screen: the most that the frame's side may be
SHARE_OF_WIDTH = 0.195
SMALLEST_PIXEL = 4  # on the screen
ARROW = 0.17  # of the frame's side: the room between two stages
LATER = 0.72  # of that side: the width of the later layers
TITLES, WORDS, SPACE, PICTURES = range(4)  # the rows of the layout

Caption = tuple[str, str]


class _Section:
    """Shows one picture under two lines of words. An arrow leads on from each picture but the bars."""

    def __init__(self, grid: QGridLayout, number: int, picture: QWidget, name: str) -> None:
        picture.setObjectName(name)
        self._title = text_block(1, role="strong", name=f"{name} title")
        self._words = text_block(1, role="small", name=f"{name} words")
        self._parts = [self._title, self._words, picture]
        self.column = 2 * number
        grid.addWidget(self._title, TITLES, self.column, 1, 2)
        grid.addWidget(self._words, WORDS, self.column, 1, 2)
        grid.addWidget(picture, PICTURES, self.column)
        self.arrow = label("\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}", "arrow")
        self.arrow.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if not isinstance(picture, Bars):
            grid.addWidget(self.arrow, PICTURES, self.column + 1)
            self._parts.append(self.arrow)

    def tell(self, caption: Caption | None) -> None:
        """Show a caption. Without one, the whole stage is hidden."""
        for part in self._parts:
            if part.isHidden() != (caption is None):
                part.setHidden(caption is None)
        if caption:
            self._title.setText(caption[0])
            self._words.setText(caption[1])


class NetworkStrip(Panel):
    """Shows the stages side by side, and updates them at each move of the pen."""

    picked = Signal(int, int)  # a layer, and a neuron in it. Layer 0 is the frame.
    folded = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._grid = grid = spaced(QGridLayout(), 0)
        self.set_parts(grid)
        self._pixels = Pixels()
        self._first = FirstLayer()
        self._later = LaterLayers()
        self.bars = Bars(can_be_picked=True, may_be_vertical=True)
        pictures: dict[str, QWidget] = {
            "pixels": self._pixels,
            "neurons": self._first,
            "later layers": self._later,
            "bars": self.bars,
        }
        self._sections = [
            _Section(grid, number, picture, name) for number, (name, picture) in enumerate(pictures.items())
        ]
        fold = action(self, "fold", "Hide the network", self.folded.emit, icon="chevron-down", muted=True)
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
        grid.addWidget(tool(fold, "tiny"), TITLES, self._sections[-1].column, 2, 1, corner)
        grid.setColumnStretch(self._sections[-1].column, 1)
        for picture in (self._pixels, self._first, self._later):
            picture.pointing.connect(self.refresh)
            picture.picked.connect(lambda place: self.picked.emit(*place))
        self.bars.pointing.connect(self.refresh)
        self.bars.room_changed.connect(self.refresh)
        self.bars.picked.connect(lambda output: self.picked.emit(self._depth, output))

    @property
    def _depth(self) -> int:
        return len(self._state.live.model.network.weights)

    def fit_into(self, screen: QSize) -> None:
        """Take a share of the screen, such that the frame's pixels are all of one size."""
        most = min(SHARE_OF_HEIGHT * screen.height(), SHARE_OF_WIDTH * screen.width())
        side = SIDE * max(SMALLEST_PIXEL, int(most / SIDE))
        self._pixels.setFixedSize(side, side)
        self._first.setFixedSize(side, side)
        self._later.setFixedSize(round(LATER * side), side)
        self.bars.setFixedHeight(side)
        for section in self._sections:
            section.arrow.setFixedWidth(round(ARROW * side))
        self._grid.setRowMinimumHeight(SPACE, units(GAP))
        self.refresh()

    def _mark(self) -> Found | None:
        """Return the mark to show. A sign lights nothing up, so it is shown only if it is chosen or doubtful."""
        live = self._state.live
        is_wanted = live.found and (live.is_chosen or live.found.is_doubtful)
        return live.found if is_wanted else live.guess or live.found

    def refresh(self) -> None:
        """Show the selected mark's frame, the activations of each layer, and the outputs."""
        model = self._state.live.model
        net = model.network
        found = self._mark()
        guess = found if isinstance(found, Guess) else None
        values = activity(net, guess.mark.to_frame() if guess else None, self._state.answering.off)  # the forward pass
        self._first.show_layer(net.weights[0], values[1], values[0], model.labels if self._depth == 1 else [])
        self._later.show_layers(values[2:-1])
        self.bars.show_outputs(model, guess.outputs if guess else None)
        neuron = self._neuron_pointed_at()
        pixels, first, later, bars = self._sections
        pixels.tell(self._show_frame(found, values[0], neuron))
        first.tell(self._first_layer_caption(values, neuron))
        later.tell(self._later_layers_caption(values, neuron))
        bars.tell(self._bars_caption(found))

    def _show_frame(self, found: Found | None, inputs: Floats, neuron: NeuronIndex | None) -> Caption:
        """Show the frame, with what matters to any neuron or bar that is pointed at. Return its caption."""
        model = self._state.live.model
        frame = found.mark.to_frame() if found else inputs
        output = self.bars.pointed if isinstance(found, Guess) else None
        if neuron:
            self._pixels.show_frame(frame, receptive_field(model.network, inputs, *neuron))
            return "Where it looks", "blue excites, orange calms"
        if output is not None:
            self._pixels.show_frame(frame, evidence(model.network, frame, output))
            return f"Evidence for {spoken(model.labels[output])}", "blue is for, orange against"
        self._pixels.show_frame(frame, None)
        if self._pixels.pointed:
            _, pixel = self._pixels.pointed
            return f"This pixel is {frame[pixel]:.2f}", f"row {pixel // SIDE}, column {pixel % SIDE}"
        return f"{len(frame)} pixels", self._source_of(found)

    def _neuron_pointed_at(self) -> NeuronIndex | None:
        """Return the neuron under the pointer, unless the model has changed and no longer has it."""
        sizes = self._state.live.model.network.sizes
        place = self._first.pointed or self._later.pointed
        return place if place and place[0] < len(sizes) and place[1] < sizes[place[0]] else None

    def _source_of(self, found: Found | None) -> str:
        is_one_of_several = len(self._state.live.reading.found) > 1 and not self._state.document.is_in_a_gesture
        ink = f"the {found.text}" if found and is_one_of_several else "your ink"
        return f"{ink}, shrunk and centred"

    def _first_layer_caption(self, values: list[Floats], neuron: NeuronIndex | None) -> Caption:
        count = len(values[1])
        shown = len(self._first.shown)
        noun = "neuron" if self._depth > 1 else "output"
        title = "Layer 1 finds patterns" if self._depth > 1 else "No hidden layer"
        if neuron and neuron[0] == 1:
            name = neuron[1] if self._depth > 1 else spoken(self._state.live.model.labels[neuron[1]])
            return title, f"{noun} {name} gives {values[1][neuron[1]]:.2f}"
        if shown == count:
            return title, f"the weights of {counted(count, noun)}"
        some = f"{shown} busiest" if values[1].any() else str(shown)
        return title, f"{some} of {counted(count, noun)}"

    def _later_layers_caption(self, values: list[Floats], neuron: NeuronIndex | None) -> Caption | None:
        last = self._depth - 1
        if last < 2:
            return None
        if neuron and neuron[0] > 1:
            return f"Layer {neuron[0]}", f"neuron {neuron[1]} gives {values[neuron[0]][neuron[1]]:.2f}"
        if last == 2:
            return "Layer 2", "puts them together"
        return f"Layers 2 {'and' if last == 3 else 'to'} {last}", "put them together"

    def _bars_caption(self, found: Found | None) -> Caption:
        count = len(self.bars.outputs)
        shown = len(self.bars.places())
        title = f"{count} outputs" if shown == count else f"The {shown} highest of {count} outputs"
        if found is None:
            legend = f" {symbol(NONE)} means no digit." if NONE in self._state.live.model.labels else ""
            return title, f"The highest is its answer.{legend}"
        return title, f"The finder reads signs such as {found.text}" if found.is_sign else "Click a bar to ask why."
