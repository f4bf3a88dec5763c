"""Holds the page that is on the canvas, changes it as the user draws and corrects, and can undo each change."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from gui.state.canvas_page import CanvasPage
from gui.state.page_format import SourceFile
from gui.state.several_files import SeveralFiles
from network.ink.drawing import Drawing, Stroke
from network.ink.eraser import Point, erase, painted
from network.ink.marks import Box, Ink
from network.reading.corrections import Correction, Corrections, TypedCell, leave_out
from network.reading.edits import without
from network.reading.found import Found

UNDO_STEPS = 1000
UNDO_FILES = 8  # pictures and tables are large, so fewer of those are kept
BRUSH = 1.2  # its radius in a frame's pixels, which is about that of MNIST's pens


class Document(QObject):
    changed = Signal()
    set_aside = Signal(str)  # a message: the page was replaced, perhaps by accident

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.page = CanvasPage()
        # It gives the corrections that a record of a file has had before.
        self.recall: Callable[[SourceFile, int], Corrections] = lambda source, row: Corrections()
        self._past: deque[CanvasPage] = deque(maxlen=UNDO_STEPS)
        self._future: list[CanvasPage] = []
        self.is_in_a_gesture = False  # the pen or the eraser is down, and has changed the page
        self._points: list[Point] = []

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        return self.page.ink.strokes

    @property
    def current_stroke(self) -> Stroke | None:
        """Return the stroke that is being drawn, if the pen is down."""
        return self.strokes[-1] if self._points and self.strokes else None

    @property
    def _is_a_frame(self) -> bool:
        """Return whether the ink is 28x28 pixels and not strokes, as an example from MNIST is."""
        return not (self.strokes or self.page.ink.is_picture or isinstance(self.page.ink, Drawing))

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def draw_to(self, point: Point) -> None:
        """Start a stroke at a point, or extend the stroke that is being drawn."""
        finished = self.strokes[:-1] if self._points else self.strokes
        self._points.append(point)
        if self._is_a_frame:
            previous = self._points[-2] if len(self._points) > 1 else point
            self._change_ink(painted(self.page.ink.to_frame(), previous, point, BRUSH, is_ink=True))
        else:
            self._change_ink(Drawing((*finished, Stroke(self._points))))

    def erase(self, start: Point, end: Point, radius: float) -> None:
        if self._is_a_frame:
            self._change_ink(painted(self.page.ink.to_frame(), start, end, max(radius, BRUSH), is_ink=False))
        elif (left := erase(Drawing(self.strokes), start, end, radius)).strokes != self.strokes:
            self._change_ink(left)

    def _change_ink(self, ink: Ink) -> None:
        """Change the ink. All changes from pen down to pen up are one step of Undo."""
        if not self.is_in_a_gesture:
            self.is_in_a_gesture = True
            self._remember(self.page)
        self._set(self._with_ink(ink))

    def lift_pen(self) -> None:
        had_begun = self.is_in_a_gesture
        self._end_gesture()
        if had_begun:
            self.changed.emit()

    def _end_gesture(self) -> None:
        self.is_in_a_gesture = False
        self._points = []

    def _with_ink(self, ink: Ink) -> CanvasPage:
        """Return the page with other ink. A correction is kept until the strokes that it is about are erased."""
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

    def show(self, page: CanvasPage) -> None:
        """Replace the page, in one step that can be undone."""
        self._end_gesture()
        self._remember(self.page)
        self._set(page)

    def clear(self) -> None:
        if not self.page.is_blank:
            self.show(CanvasPage())

    def start_over(self, page: CanvasPage | None = None) -> None:
        """Show a page, or else a blank one, and forget all steps of Undo."""
        self._end_gesture()
        self._past.clear()
        self._future.clear()
        self._set(page or CanvasPage())

    def put_behind(self, page: CanvasPage) -> None:
        """Make a page the last one that Undo reaches."""
        self._past.appendleft(page)

    def open(self, page: CanvasPage) -> None:
        """Show a page with the corrections that it has had before."""
        self.show(self._with_recalled(page))

    def _with_recalled(self, page: CanvasPage) -> CanvasPage:
        return page.with_corrections(self.recall(page.source, page.record)) if page.source else page

    def _set_corrections(self, corrections: Corrections) -> None:
        if corrections != self.page.corrections:
            self.show(self.page.with_corrections(corrections))

    def _add_corrections(self, more: Corrections) -> None:
        self._set_corrections(self.page.corrections.followed_by(self.page.unturned(more)))

    def correct(self, correction: Correction) -> None:
        self._add_corrections(Corrections(marks=(correction,)))

    def type_into(self, cells: Iterable[TypedCell]) -> None:
        self._add_corrections(Corrections(cells=tuple(cells)))

    def pick_part(self, part: Box | None) -> None:
        """Read only one part of a picture. A correction that was about the whole of the old part is dropped."""
        earlier = self.page.corrections
        part = self.page.unturned(Corrections(part=part)).part
        if part != earlier.part:
            marks = tuple(mark for mark in earlier.marks if mark.boxes)
            self._set_corrections(replace(earlier, marks=marks, part=part))

    def turn(self, quarters: int) -> None:
        """Turn a picture clockwise from how it lies now."""
        turns = ((self.page.corrections.turns or 0) + quarters) % 4
        self._set_corrections(replace(self.page.corrections, turns=turns))

    def discard_corrections(self) -> None:
        self._set_corrections(Corrections())

    def delete(self, found: Found, among: Iterable[Found]) -> None:
        """Delete a mark. In a picture its ink stays, and is not read. `among` are all the marks of the page."""
        if found.is_whole_page:
            self.clear()
        elif self.page.ink.is_picture:
            self.correct(leave_out(found, among))
        else:
            left = without(self.strokes, found, among)
            self.show(self._with_ink(Drawing(tuple(left))) if left else CanvasPage())

    def draw_over_picture(self) -> None:
        self.set_aside.emit("Your drawing replaces the picture. Undo brings it back.")
        self.clear()

    def page_at(self, row: int) -> CanvasPage:
        """Return another record of what is open, with the corrections that it has had before."""
        table = self.page.table
        assert table is not None
        page = replace(self.page, ink=table[row].ink, row=row, corrections=Corrections(), is_altered=False)
        if isinstance(table, SeveralFiles):
            file, _ = table.place_of(row)
            page = replace(page, caption=file.name, source=file.source)
        return self._with_recalled(page)

    def go_to_row(self, row: int) -> None:
        """Show another record. This is a step of Undo only if the user has changed either of the two."""
        if self.page.table is not None and row != self.page.row:
            page = self.page_at(row)
            if self.page.corrections or self.page.is_altered or page.corrections:
                self.show(page)
            else:
                self._set(page)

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

    def _remember(self, page: CanvasPage) -> None:
        """Keep a page for Undo. If too many files are kept, all steps of the oldest one are dropped."""
        self._past.append(page)
        self._future.clear()
        if not page.is_own:  # the steps of work on one file share it
            files = list(dict.fromkeys(_file_of(each) for each in self._past if not each.is_own))
            if len(files) > UNDO_FILES:
                kept = (each for each in self._past if each.is_own or _file_of(each) != files[0])
                self._past = deque(kept, maxlen=UNDO_STEPS)

    def _set(self, page: CanvasPage) -> None:
        self.page = page
        self.changed.emit()


def _file_of(page: CanvasPage) -> int:
    """Return a number that is the same for all pages that share one picture or table in memory."""
    return id(page.table if page.ink.rgb is None else page.ink.rgb)
