"""What is on the canvas, and how to get back what was there before."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import cast

from PySide6.QtCore import QObject, Signal

from gui.state.page_format import Source
from network.data.dataset import Samples
from network.ink.drawing import Drawing, Stroke
from network.ink.eraser import Point, erase, painted
from network.ink.marks import Box, Ink
from network.reading.corrections import Correction, Corrections, TypedCell, is_the_whole_page, leave_out
from network.reading.edits import without
from network.reading.reading import Found

UNDO_STEPS = 1000
UNDO_FILES = 8  # pictures and tables are large, so fewer of those are kept
BRUSH = 1.2  # its radius in a frame's pixels, which is about that of MNIST's pens


@dataclass(frozen=True)
class Page:
    ink: Ink = field(default_factory=Drawing)
    caption: str = ""
    is_own: bool = True  # drawn by hand on a blank page, in the canvas's own coordinates
    table: Samples | None = None  # the records of which this is one
    row: int = 0
    source: Source | None = None  # the file that they came from
    corrections: Corrections = field(default_factory=Corrections)  # with their boxes on the page as it was unturned
    is_altered: bool = False  # with the pen or the eraser
    warning: str = ""  # about the file

    @property
    def is_blank(self) -> bool:
        return self.is_own and not self.ink.strokes

    @property
    def original(self) -> Ink:
        """The ink before it was turned, cropped or drawn on."""
        return self.ink if self.table is None else self.table[self.row].ink

    @cached_property
    def corrections_on_ink(self) -> Corrections:
        """With their boxes where they lie on `ink`."""
        turns = self.corrections.turns
        return self.corrections.turned(turns, self.original.box) if turns else self.corrections

    def unturned(self, on_ink: Corrections) -> Corrections:
        """The other way round from `corrections_on_ink`."""
        turns = self.corrections.turns
        return on_ink.turned(-turns, self.ink.box) if turns else on_ink

    def with_corrections(self, corrections: Corrections) -> "Page":
        """A picture is turned and cropped as they say."""
        page = replace(self, corrections=corrections)
        if not self.ink.is_picture:
            return page
        ink = self.ink
        if corrections.turns != self.corrections.turns:
            ink = self.original if corrections.turns is None else self.original.stood_up(corrections.turns)
        return replace(page, ink=ink.within(page.corrections_on_ink.part))


class Document(QObject):
    changed = Signal()
    set_aside = Signal(str)  # what was, though the user may not have meant it

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.page = Page()
        # It gives the corrections that a record of a file has had before.
        self.recall: Callable[[Source, int], Corrections] = lambda source, row: Corrections()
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
        return self.page.is_blank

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

    def start_over(self, page: Page | None = None) -> None:
        """Shows a page, or else a blank one, with no way back."""
        self._end_gesture()
        self._past.clear()
        self._future.clear()
        self._set(page or Page())

    def put_behind(self, page: Page) -> None:
        """Makes a page the last one that Undo reaches."""
        self._past.appendleft(page)

    def open(self, page: Page) -> None:
        """Shows a page with the corrections that it has had before."""
        self.show(self._with_recalled(page))

    def _with_recalled(self, page: Page) -> Page:
        return page.with_corrections(self.recall(page.source, page.row)) if page.source else page

    def _correct(self, corrections: Corrections) -> None:
        if corrections != self.page.corrections:
            self.show(self.page.with_corrections(corrections))

    def _add(self, more: Corrections) -> None:
        self._correct(self.page.corrections.followed_by(self.page.unturned(more)))

    def correct(self, correction: Correction) -> None:
        self._add(Corrections(marks=(correction,)))

    def type_into(self, cell: Box, text: str) -> None:
        self._add(Corrections(cells=(TypedCell(cell, text),)))

    def pick_part(self, part: Box | None) -> None:
        """What was said of all that was read, such as which symbol it is, does not hold for another part."""
        earlier = self.page.corrections
        part = self.page.unturned(Corrections(part=part)).part
        if part != earlier.part:
            self._correct(replace(earlier, marks=tuple(mark for mark in earlier.marks if mark.boxes), part=part))

    def turn(self, quarters: int) -> None:
        """Turns a picture clockwise from how it lies now."""
        self._correct(replace(self.page.corrections, turns=((self.page.corrections.turns or 0) + quarters) % 4))

    def discard_corrections(self) -> None:
        self._correct(Corrections())

    def delete(self, found: Found, among: Iterable[Found]) -> None:
        """A picture's ink stays, and is passed over. `among` are all the marks of the page."""
        if is_the_whole_page(found):
            self.clear()
        elif self.page.ink.is_picture:
            self.correct(leave_out(found, among))
        else:
            left = cast(list[Stroke], without(self.strokes, found))
            self.show(self._altered(Drawing(tuple(left))) if left else Page())

    def draw_over_picture(self) -> None:
        self.set_aside.emit("Your drawing replaces the picture. Undo brings it back.")
        self.clear()

    def go_to_row(self, row: int) -> None:
        """It counts as a step only if there is work on either of the two."""
        if (table := self.page.table) is not None and row != self.page.row:
            bare = replace(self.page, ink=table[row].ink, row=row, corrections=Corrections(), is_altered=False)
            page = self._with_recalled(bare)
            if self.page.corrections or self.page.is_altered or page.corrections:
                self.show(page)
            else:
                self._set(page)

    def _altered(self, ink: Ink) -> Page:
        """The page with other ink. A correction outlives more writing, but not the strokes that it is about."""
        page = self.page
        if not page.corrections.marks:
            return replace(page, ink=ink, is_altered=True)
        finished = self.strokes[:-1] if len(self._points) > 1 else self.strokes
        gone = [stroke.box for stroke in set(finished) - set(ink.strokes)]
        left = {stroke.box for stroke in ink.strokes}

        def has_gone(box: Box) -> bool:
            return box not in left and any(Box.around([box, each]) == each for each in gone)

        marks = tuple(mark for mark in page.corrections.marks if mark.boxes and not any(map(has_gone, mark.boxes)))
        return replace(page, ink=ink, corrections=Corrections(marks), is_altered=True)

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
        self._set(self._altered(ink))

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
