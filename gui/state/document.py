"""What is on the canvas, and how to get back what was there before."""

from collections import deque
from dataclasses import dataclass, field, replace
from typing import cast

from PySide6.QtCore import QObject, Signal

from network.data.dataset import Samples
from network.ink.drawing import Drawing, Stroke
from network.ink.eraser import Point, erase, painted
from network.ink.marks import Box, Ink
from network.reading.edits import Edit, leave_out, without
from network.reading.reading import Found

UNDO_STEPS = 1000
UNDO_FILES = 8  # pictures and tables are large, so fewer of those are kept
BRUSH = 1.2  # its radius in a frame's pixels, which is about that of MNIST's pens


@dataclass(frozen=True)
class Page:
    ink: Ink = field(default_factory=Drawing)
    caption: str = ""
    is_own: bool = True  # drawn by hand on a blank page, in the canvas's own coordinates
    table: Samples | None = None  # the file whose row this is
    row: int = 0
    edits: tuple[Edit, ...] = ()  # what the user has said about its marks
    typed: tuple[tuple[Box, str], ...] = ()  # into the cells of its tables
    is_altered: bool = False  # with the pen or the eraser
    warning: str = ""  # about the file


class Document(QObject):
    changed = Signal()
    set_aside = Signal(str)  # what was, though the user may not have meant it

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.page = Page()
        self._past: deque[Page] = deque(maxlen=UNDO_STEPS)
        self._future: list[Page] = []
        self._gesture_has_begun = False
        self._points: list[Point] = []

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        return self.page.ink.strokes

    @property
    def growing(self) -> Stroke | None:
        """The stroke under the pen."""
        return self.strokes[-1] if self._points and self.strokes else None

    @property
    def is_in_a_gesture(self) -> bool:
        return self._gesture_has_begun

    @property
    def _is_a_frame(self) -> bool:
        return not (self.strokes or self.page.ink.is_picture or isinstance(self.page.ink, Drawing))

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

    def delete(self, found: Found) -> None:
        """A picture's ink stays, and is passed over."""
        if not found.keys:  # it is all that the page has
            self.clear()
        elif self.page.ink.is_picture:
            self.edit(leave_out(found))
        else:
            left = cast(list[Stroke], without(self.strokes, found))
            self.show(replace(self.page, ink=Drawing(tuple(left))) if left else Page())

    def type_into(self, cell: Box, text: str) -> None:
        self.show(replace(self.page, typed=(*self.page.typed, (cell, text))))

    def pick_part(self, part: Box | None) -> None:
        if (ink := self.page.ink.within(part)) is not self.page.ink:
            self._read_anew(ink)

    def turn(self, turns: int) -> None:
        self._read_anew(self.page.ink.stood_up(turns))

    def _read_anew(self, ink: Ink) -> None:
        if self.page.edits or self.page.typed:
            self.set_aside.emit("It is read anew, without your corrections. Undo brings them back.")
        self.show(self._with(ink))

    def draw_over_picture(self) -> None:
        self.set_aside.emit("Your drawing replaces the picture. Undo brings it back.")
        self.clear()

    def go_to_row(self, row: int) -> None:
        """It counts as a step only if it leaves some work behind."""
        if (table := self.page.table) is not None and row != self.page.row:
            is_untouched = not (self.page.edits or self.page.typed or self.page.is_altered)
            page = replace(self._with(table[row].ink), row=row, is_altered=False)
            self._set(page) if is_untouched else self.show(page)

    def _with(self, ink: Ink) -> Page:
        return replace(self.page, ink=ink, edits=(), typed=())

    def draw_to(self, point: Point) -> None:
        """Start a stroke, or extend the one under way."""
        finished = self.strokes[:-1] if self._points else self.strokes
        self._points.append(point)
        if self._is_a_frame:
            self._in_gesture(painted(self.page.ink.frame, self._points[-2:][0], point, BRUSH, is_ink=True))
        else:
            self._in_gesture(Drawing((*finished, Stroke(self._points))))

    def erase(self, start: Point, end: Point, radius: float) -> None:
        if self._is_a_frame:
            self._in_gesture(painted(self.page.ink.frame, start, end, max(radius, BRUSH), is_ink=False))
        elif (left := erase(Drawing(self.strokes), start, end, radius)).strokes != self.strokes:
            self._in_gesture(left)

    def _in_gesture(self, ink: Ink) -> None:
        if not self._gesture_has_begun:
            self._gesture_has_begun = True
            self._remember(self.page)
        self._set(
            replace(self.page, ink=ink, edits=tuple(edit for edit in self.page.edits if edit.keys), is_altered=True)
        )

    def lift_pen(self) -> None:
        had_begun = self._gesture_has_begun
        self._end_gesture()
        if had_begun:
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
        if not page.is_own:  # the steps of work on one file share it
            files = list(dict.fromkeys(_file_of(each) for each in self._past if not each.is_own))
            if len(files) > UNDO_FILES:
                kept = (each for each in self._past if each.is_own or _file_of(each) != files[0])
                self._past = deque(kept, maxlen=UNDO_STEPS)

    def _set(self, page: Page) -> None:
        self.page = page
        self.changed.emit()


def _file_of(page: Page) -> int:
    return id(page.table if page.ink.rgb is None else page.ink.rgb)
