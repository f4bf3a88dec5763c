"""Describes what is on the canvas at one moment: its ink, where that came from, and the user's corrections."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from gui.state.page_format import SourceFile
from gui.state.several_files import SeveralFiles
from network.data.dataset import Samples
from network.ink.drawing import Drawing
from network.ink.marks import Ink
from network.reading.corrections import Corrections


@dataclass(frozen=True)
class CanvasPage:
    """Holds one state of the canvas. It never changes, so Undo only has to keep the earlier ones."""

    ink: Ink = field(default_factory=Drawing)
    caption: str = ""
    is_own: bool = True  # drawn by hand on a blank page, in the canvas's own coordinates
    table: Samples | None = None  # the records of which this is one
    row: int = 0
    source: SourceFile | None = None  # the file that it came from
    corrections: Corrections = field(default_factory=Corrections)  # with their boxes on the page as it was unturned
    is_altered: bool = False  # with the pen or the eraser
    warning: str = ""  # about the file

    @property
    def is_blank(self) -> bool:
        return self.is_own and not self.ink.strokes

    @property
    def record(self) -> int:
        """Return the page's row within its own file."""
        return self.table.place_of(self.row)[1] if isinstance(self.table, SeveralFiles) else self.row

    @property
    def original(self) -> Ink:
        """Return the ink as it was before it was turned, cropped or drawn on."""
        return self.ink if self.table is None else self.table[self.row].ink

    @cached_property
    def corrections_on_ink(self) -> Corrections:
        """Return the corrections with their boxes turned as `ink` is."""
        turns = self.corrections.turns
        return self.corrections.turned(turns, self.original.box) if turns else self.corrections

    def unturned(self, on_ink: Corrections) -> Corrections:
        """Turn the boxes of some corrections back. This is the opposite of `corrections_on_ink`."""
        turns = self.corrections.turns
        return on_ink.turned(-turns, self.ink.box) if turns else on_ink

    def with_corrections(self, corrections: Corrections) -> "CanvasPage":
        """Return the page with other corrections. A picture is turned and cropped as they say."""
        page = replace(self, corrections=corrections)
        if not self.ink.is_picture:
            return page
        ink = self.ink
        if corrections.turns != self.corrections.turns:
            ink = self.original if corrections.turns is None else self.original.stood_up(corrections.turns)
        return replace(page, ink=ink.within(page.corrections_on_ink.part))
