"""What is on the canvas, and how to get back what was there before."""

from collections import deque
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject, Signal

from network.data.dataset import Samples
from network.ink.drawing import Drawing, Stroke
from network.ink.eraser import Point, erase
from network.ink.marks import Box, Ink
from network.reading.edits import Edit

UNDO_STEPS = 1000
UNDO_FILES = 8  # pictures and tables are large, so fewer of those are kept


@dataclass(frozen=True)
class Page:
    ink: Ink = field(default_factory=Drawing)
    caption: str = ""
    is_own: bool = True  # drawn here, in the canvas's own coordinates
    table: Samples | None = None  # the file whose row this is
    row: int = 0
    edits: tuple[Edit, ...] = ()  # what the user has said about its marks
    warning: str = ""  # about the file


class Document(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.page = Page()
        self._past: deque[Page] = deque(maxlen=UNDO_STEPS)
        self._future: list[Page] = []
        self._gesture_has_begun = False
        self._points: list[Point] = []

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        """What the user has drawn."""
        return self.page.ink.strokes if self.page.is_own else ()

    @property
    def growing(self) -> Stroke | None:
        """The stroke under the pen."""
        return self.strokes[-1] if self._points else None

    @property
    def is_empty(self) -> bool:
        return self.page.is_own and not self.strokes

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def show(self, page: Page) -> None:
        """Replace the page, in one step that can be undone."""
        self._end_gesture()
        self._remember(self.page)
        self._set(page)

    def clear(self) -> None:
        if not self.is_empty:
            self.show(Page())

    def start_over(self) -> None:
        """A blank page with no way back."""
        self._end_gesture()
        self._past.clear()
        self._future.clear()
        self._set(Page())

    def edit(self, edit: Edit) -> None:
        self.show(replace(self.page, edits=(*self.page.edits, edit)))

    def pick_part(self, part: Box | None) -> None:
        if (ink := self.page.ink.within(part)) is not self.page.ink:
            self.show(replace(self.page, ink=ink, edits=()))

    def go_to_row(self, row: int) -> None:
        if self.page.table is not None and row != self.page.row:
            self._set(replace(self.page, ink=self.page.table[row].ink, row=row, edits=()))

    def draw_to(self, point: Point) -> None:
        """Start a stroke, or extend the one under way."""
        finished = self.strokes[:-1] if self._points else self.strokes
        self._points.append(point)
        self._in_gesture(Drawing((*finished, Stroke(self._points))))

    def erase(self, start: Point, end: Point, radius: float) -> None:
        left = erase(Drawing(self.strokes), start, end, radius)
        if left.strokes != self.strokes:
            self._in_gesture(left)

    def _in_gesture(self, drawing: Drawing) -> None:
        if not self._gesture_has_begun:
            self._gesture_has_begun = True
            self._remember(self.page)
        self._set(Page(drawing, edits=self.page.edits if self.page.is_own else ()))

    def lift_pen(self) -> None:
        was_drawing = bool(self._points)
        self._end_gesture()
        if was_drawing:
            self.changed.emit()

    def _end_gesture(self) -> None:
        self._gesture_has_begun, self._points = False, []

    def undo(self) -> None:
        self._end_gesture()
        if self._past:
            self._future.append(self.page)
            self._set(self._past.pop())

    def redo(self) -> None:
        self._end_gesture()
        if self._future:
            self._past.append(self.page)
            self._set(self._future.pop())

    def _remember(self, page: Page) -> None:
        self._past.append(page)
        self._future.clear()
        files = [index for index, each in enumerate(self._past) if not each.is_own] if not page.is_own else []
        if len(files) > UNDO_FILES:
            del self._past[files[0]]

    def _set(self, page: Page) -> None:
        self.page = page
        self.changed.emit()
