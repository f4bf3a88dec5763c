"""Lets the user correct the chosen mark, with a row of buttons that floats under it."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout

from gui.draw.popover import Popover
from gui.state.state import State
from gui.widgets.builders import button, divider, named, row, spaced, styled
from gui.widgets.canvas import Canvas
from network.data.dataset import NONE, SIGNS
from network.reading import corrections
from network.reading.edits import can_split
from network.reading.found import Found, spoken, symbol
from network.reading.wording import close_rival

KEYED_SIGNS = {"x": "×", "*": "×"}
COLUMNS = 6
HIGH = 0.4  # of a digit's height, from its top: a sign that ends above this may be part of its power


class MarkMenu(Popover):
    said = Signal(object)  # the box of a mark, once the user has said what it is

    def __init__(self, state: State, canvas: Canvas, delete: QAction) -> None:
        super().__init__(canvas, "Fix this mark")
        self._live = state.live
        self._document = state.document
        self._likely: list[str] = []
        self._offers = [button("", partial(self._take_offer, place), "flat") for place in range(2)]
        self._other = button("Other…", self._offer_all, "flat", "Or just type what it is.")
        self._split = button("Split", self._split_it, "flat", "Read this as more than one mark.")
        self._join = button("Join", self._join_it, "flat", "Read this and the nearest mark as one.")
        self._power = button("", self._toggle_power, "flat", "Say whether this is a power, like the 2 in 5².")
        fixes = self._split, self._join, self._power, button("Delete", delete.trigger, "flat")
        parts = (*self._offers, self._other, divider(), *fixes)
        self.setLayout(row(*parts, gap=0.25, margin=0.5))
        canvas.typed.connect(self._type)

    def refresh(self) -> None:
        found = self._live.found
        if not (found and self._live.is_chosen and self._canvas.marks.reading is self._live.reading):
            self.put_away()
            return
        rival = found.rival if found.is_doubtful else close_rival(found)
        self._likely = [found.text] if found.is_doubtful and found.text != "?" else []
        if rival and rival != NONE:
            self._likely.append(rival)
        for offer, text in zip_longest(self._offers, self._likely):
            offer.setVisible(text is not None)
            offer.setText(f"It is {text[:12]}".replace("&", "&&") if text else "")
        self._other.setText("Other…" if self._likely else "It is…")
        self._split.setVisible(can_split(found) and not self._live.model.is_of_symbols)
        self._join.setVisible(self._neighbour(found) is not None)
        self._power.setText("Not a power" if found.is_raised else "Power")
        self._power.setVisible(found.is_raised or self._may_be_a_power(found))
        self.show_at(found)

    def _line_of(self, found: Found) -> tuple[Found, ...]:
        return next(each.found for each in self._live.reading.lines if found in each.found)

    def _may_be_a_power(self, found: Found) -> bool:
        """Return whether a mark could be a power. It must follow a digit or a bracket, and a sign must stand high."""
        line = self._line_of(found)
        if found is line[0] or self._live.model.is_of_symbols:
            return False
        base = line[line.index(found) - 1]
        is_high = found.mark.upright.bottom < base.mark.upright.top + HIGH * base.mark.upright.height
        if base.is_raised:
            return found.text.isdigit() or found.mark.upright.bottom < base.mark.upright.bottom
        return (base.text.isdigit() or base.text == ")") and (found.text.isdigit() or is_high)

    def _neighbour(self, found: Found) -> Found | None:
        """Return the nearer of the marks before and after a mark in its line."""
        line = self._line_of(found)
        place = line.index(found)
        box = found.mark.upright

        def gap_to(other: Found) -> float:
            return max(other.mark.upright.left - box.right, box.left - other.mark.upright.right)

        return min([*line[place + 1 : place + 2], *line[max(place - 1, 0) : place]], key=gap_to, default=None)

    def _texts(self) -> dict[str, str]:
        """Return each text that a mark may be corrected to, with the name that a screen reader says."""
        model = self._live.model
        labels = model.labels if model.is_of_symbols else [*model.labels, *SIGNS, NONE]
        return {symbol(each): spoken(each) for each in labels}

    def _offer_all(self) -> None:
        """Open a popup with a button for everything that the mark could be."""
        popup = styled(QFrame(self, Qt.WindowType.Popup), "popover")
        grid = spaced(QGridLayout(), 0.25, 0.5)
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        popup.setLayout(grid)
        for place, (text, name) in enumerate(self._texts().items()):
            offer = named(button(text.replace("&", "&&"), partial(self._say, text), "flat"), f"It is {name}")
            offer.clicked.connect(popup.close)
            offer.setAutoDefault(True)  # so that Enter presses it
            if len(text) == 1:
                offer.setShortcut(text)
            grid.addWidget(offer, *divmod(place, COLUMNS))
        popup.adjustSize()
        room = self.screen().availableGeometry()
        below = self._other.mapToGlobal(QPoint(0, self.height()))
        popup.move(min(below.x(), room.right() - popup.width()), min(below.y(), room.bottom() - popup.height()))
        popup.show()
        popup.focusNextChild()

    def _take_offer(self, place: int) -> None:
        self._say(self._likely[place])

    def _type(self, key: str) -> None:
        text = key if key in self._texts() else KEYED_SIGNS.get(key)
        if text is not None:
            self._say(text)

    def _say(self, text: str) -> None:
        if found := self._live.found:
            self._live.choose(None)
            self._document.correct(corrections.relabel(found, text, self._live.reading.found))
            self.said.emit(found.mark.box)

    def _split_it(self) -> None:
        if found := self._live.found:
            self._document.correct(corrections.split(found, self._live.reading.found))

    def _toggle_power(self) -> None:
        if found := self._live.found:
            self._document.correct(corrections.set_level(found, not found.is_raised, self._live.reading.found))

    def _join_it(self) -> None:
        if (found := self._live.found) and (other := self._neighbour(found)):
            self._live.choose(min(map(self._live.reading.found.index, (found, other))))
            self._document.correct(corrections.join(found, other, among=self._live.reading.found))
