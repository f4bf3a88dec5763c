"""What can be said about the chosen mark. It floats under that mark."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout

from gui.parts.words import close_rival
from gui.state.state import State
from gui.widgets.builders import button, named, row, rule, spaced, styled
from gui.widgets.canvas import Canvas
from gui.widgets.theme import GAP, units
from network.data.dataset import NONE, SIGNS
from network.reading import corrections
from network.reading.edits import can_split
from network.reading.reading import Found, spoken, symbol

KEYED_SIGNS = {"x": "×", "*": "×"}
COLUMNS = 6


class MarkMenu(QFrame):
    def __init__(self, state: State, canvas: Canvas, delete: QAction) -> None:
        super().__init__(canvas)
        self._live, self._document, self._canvas = state.live, state.document, canvas
        self._likely: list[str] = []
        self._offers = [button("", partial(self._take_offer, place), "flat") for place in range(2)]
        self._other = button("Other…", self._offer_all, "flat", "Or just type what it is.")
        self._split = button("Split", self._split_it, "flat", "This is more than one mark.")
        self._join = button("Join", self._join_it, "flat", "This and the mark nearest to it are one.")
        parts = (*self._offers, self._other, rule(), self._split, self._join, button("Delete", delete.trigger, "flat"))
        named(styled(self, "popover"), "Fix this mark").setLayout(row(*parts, gap=0.25, margin=0.5))
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        canvas.typed.connect(self._type)
        canvas.view_changed.connect(self.refresh)
        self.hide()

    def refresh(self) -> None:
        found = self._live.found
        if not (found and self._live.is_chosen and self._canvas.marks.reading is self._live.reading):
            if self.isVisible():
                self._canvas.setFocus()
            self.hide()
            return
        rival = found.rival if found.is_doubtful else close_rival(found)
        self._likely = [found.text] * (found.is_doubtful and found.text != "?")
        self._likely += [rival] if rival and rival != NONE else []
        for place, offer in enumerate(self._offers):
            offer.setVisible(place < len(self._likely))
            offer.setText("".join(f"It is {text[:12]}".replace("&", "&&") for text in self._likely[place : place + 1]))
        self._other.setText("Other…" if self._likely else "It is…")
        self._split.setVisible(can_split(found))
        self._join.setVisible(self._neighbour(found) is not None)
        self.show()
        self.adjustSize()
        self._place(found)

    def _place(self, found: Found) -> None:
        room, marks, gap = QRectF(self._canvas.rect()), self._canvas.marks, units(GAP)
        tag = marks.selected_tag(room)
        top = tag.bottom() + gap
        if top + self.height() > room.bottom() - gap:
            top = max(marks.box_of(found).top() - self.height() - gap, gap)
        left = max(gap, min(tag.center().x() - self.width() / 2, room.right() - self.width() - gap))
        self.move(round(left), round(top))

    def _neighbour(self, found: Found) -> Found | None:
        line = next(each.found for each in self._live.reading.lines if found in each.found)
        place, box = line.index(found), found.mark.upright
        beside = [*line[place + 1 : place + 2], *line[max(place - 1, 0) : place]]
        return min(
            beside,
            key=lambda each: max(each.mark.upright.left - box.right, box.left - each.mark.upright.right),
            default=None,
        )

    def _texts(self) -> dict[str, str]:
        """Each with its name."""
        model = self._live.model
        return {symbol(each): spoken(each) for each in (*model.labels, *[*SIGNS, NONE] * (not model.is_of_symbols))}

    def _offer_all(self) -> None:
        popup, grid = styled(QFrame(self, Qt.WindowType.Popup), "popover"), spaced(QGridLayout(), 0.25, 0.5)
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
        room, below = self.screen().availableGeometry(), self._other.mapToGlobal(QPoint(0, self.height()))
        popup.move(min(below.x(), room.right() - popup.width()), min(below.y(), room.bottom() - popup.height()))
        popup.show()
        popup.focusNextChild()

    def _take_offer(self, place: int) -> None:
        self._say(self._likely[place])

    def _type(self, key: str) -> None:
        if (text := key if key in self._texts() else KEYED_SIGNS.get(key)) is not None:
            self._say(text)

    def _say(self, text: str) -> None:
        if found := self._live.found:
            self._live.choose(None)
            self._document.correct(corrections.relabel(found, text, self._live.reading.found))

    def _split_it(self) -> None:
        if found := self._live.found:
            self._document.correct(corrections.split(found, self._live.reading.found))

    def _join_it(self) -> None:
        if (found := self._live.found) and (other := self._neighbour(found)):
            self._live.choose(min(map(self._live.reading.found.index, (found, other))))
            self._document.correct(corrections.join(found, other, among=self._live.reading.found))
