"""The manual's window: its contents, one page, and what a lesson's links do."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QDialog, QListWidget, QMainWindow

from gui.manual.document import FOR_THE_TEACHER, handout, pages_as_pdf, text_of
from gui.manual.page import Page
from gui.manual.side import Side
from gui.state.state import State
from gui.widgets.builders import button, column, holding, label, named, row, sized
from gui.widgets.dialogs import ask_where_to_save
from gui.widgets.notice import Notice
from gui.widgets.theme import GAP, NARROW, PADDING, units
from network import __version__
from network.files import written_whole
from network.models import library
from network.resources import DOCS

PAGES = (
    "window",
    "keys",
    "training",
    "how-it-works",
    "lesson",
    "lesson-neurons",
    "lesson-data",
    "lesson-deep",
    "commands",
    "python",
    "files",
    "measurements",
)
ABOUT = (
    f"Inkling {__version__}, under the MIT licence. MNIST is by Yann LeCun, Corinna Cortes and Christopher Burges "
    "(CC BY-SA 3.0). The icons are Lucide's (ISC), and the font is Inter (OFL). The window is made with Qt and "
    "PySide6, by The Qt Company and contributors (LGPL 3)."
)


class Manual(QDialog):
    set_up_wanted = Signal(str, object)  # a screen's name or "train", and its settings

    def __init__(self, window: QMainWindow, state: State) -> None:
        super().__init__(window)
        self.setWindowTitle("Inkling's manual")
        self._window = window
        self._state = state
        self._paths = [DOCS / f"{name}.md" for name in PAGES]
        self._contents = named(QListWidget(), "Pages")
        self._contents.setWordWrap(True)
        self._contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._contents.addItems([text_of(path).partition("\n")[0].lstrip("# ") for path in self._paths])
        self._page = Page("Manual", self._paths[0], 1.5 * PADDING, has_answers=True)
        self.side = Side(window, self._paths[0], button("All pages", self._come_back, "link"))
        self._printing = button("Handout…", self._save_handout, hint="Save this lesson as a PDF, without its answers.")
        beside = button("Keep beside the window", lambda: self._go_beside(self._page.heading_in_view()))
        contents = holding(column(self._contents, label(ABOUT, "small", wrap=True), margin=GAP), "panel")
        reading = column(self._page, row(None, self._printing, beside, margin=GAP), gap=0)
        self.setLayout(row(sized(contents, NARROW + 2), reading, gap=0))
        Notice(self)
        self._contents.currentRowChanged.connect(lambda line: self._page.turn_to(self._paths[line]))
        self._page.turned.connect(self._follow_page)
        self._page.set_up_wanted.connect(self._begin_step)
        self.side.page.set_up_wanted.connect(self._set_up)
        self._follow_page()
        self.resize(QSize(units(120), units(80)).boundedTo(window.screen().availableSize() - QSize(0, units(4))))

    def open_at(self, page: str | None) -> None:
        """With no page, it opens where it was left."""
        self.show()
        if page:
            self._page.turn_to(DOCS / f"{page}.md")
        self.raise_()
        self.activateWindow()

    def _follow_page(self) -> None:
        path = self._page.path
        with QSignalBlocker(self._contents):
            self._contents.setCurrentRow(self._paths.index(path) if path in self._paths else -1)
        self._printing.setVisible(FOR_THE_TEACHER in text_of(path))

    def _go_beside(self, heading: str) -> None:
        self.hide()
        self.side.open()
        self.side.page.turn_to(self._page.path, heading)
        self._window.activateWindow()

    def _come_back(self) -> None:
        self.open_at(None)
        self._page.turn_to(self.side.page.path, self.side.page.heading_in_view())

    def _begin_step(self, place: str, settings: Mapping[str, str]) -> None:
        """Get out of the way of what is about to be shown."""
        if self.side.has_room or self.side.isVisible():
            self._go_beside(self._page.heading_clicked_under())
        else:
            self.hide()
            self._state.messages.mention("Help brings the lesson back.")
        self._set_up(place, settings)

    def _set_up(self, place: str, settings: Mapping[str, str]) -> None:
        """Set the `model` and the `page`, which all screens share, and leave the rest to the window."""
        if "model" in settings:
            self._choose(settings["model"])
        if settings.get("page") == "blank":
            self._state.document.clear()
        self.set_up_wanted.emit(place, settings)

    def _choose(self, model: str) -> None:
        """Let a bundled model answer, or the `newest` of the user's: plain, and with all of its neurons on."""
        paths = [entry.path for entry in library.entries()] if model == "newest" else [library.BUNDLED[model]]
        if not paths:
            self._state.messages.tell("This step needs the model from the step before. Train that first.")
            return
        self._state.answering.choose(paths[0])
        self._state.answering.switch_off(())
        self._state.handwriting.use(False)

    def _save_handout(self) -> None:
        path = self._page.path
        if target := ask_where_to_save(self, "Save the handout", f"{path.stem}.pdf", "PDF"):
            with self._state.messages.reporting():
                with written_whole(target) as file:
                    file.write(pages_as_pdf(handout(path), self._contents.currentItem().text()))
                self._state.messages.mention(f"Saved as {target.name}, ready to print.")
