"""Getting things onto the canvas and off it: open, drop, paste, examples, and saving a picture."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from gui.background import Background
from gui.document import Document, Page
from gui.ink_painting import picture_of_strokes
from gui.widgets import counted
from network.data.mnist import mnist
from network.data.records import FrameTable
from network.data.sources import PICTURE_SUFFIXES, TABLE_SUFFIXES, read_file
from network.errors import FileError
from network.files import Pulse, written_whole
from network.ink.marks import Box
from network.ink.picture import Picture

_PATTERNS = " ".join(f"*{suffix}" for suffix in (*PICTURE_SUFFIXES, *TABLE_SUFFIXES, "ubyte"))
DATA_FILTER = f"Pictures, tables and strokes ({_PATTERNS});;All files (*)"
_HOW_TO_SELECT = "drag a rectangle to read a part"


def ask_where_to_save(parent: QWidget, title: str, suggestion: str, kind: str) -> Path | None:
    """The suffix is added before the dialog asks about replacing a file, not after."""
    suffix = Path(suggestion).suffix
    dialog = QFileDialog(parent, title, filter=f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(suggestion)
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None


def can_take(data: QMimeData) -> bool:
    return data.hasImage() or any(url.isLocalFile() for url in data.urls())


class Files(QObject):
    """Nothing replaces the page until it has been read without error, and Undo brings the old one back."""

    failed = Signal(str)
    opened = Signal()

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._window = document, window
        self._background = Background(self)
        self._background.failed.connect(self.failed)
        document.changed.connect(self._background.cancel)  # the user has moved on

    def ask_and_open(self) -> None:
        if path := QFileDialog.getOpenFileName(self._window, "Open", filter=DATA_FILTER)[0]:
            self.open(path)

    def open(self, *paths: str) -> None:
        self._load(lambda pulse: _page_of_file(paths, pulse))

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        """A browser offers a picture both as pixels and as a file, which may be gone already."""
        if data is None or not can_take(data):
            self.failed.emit("There is no picture or file to paste.")
            return
        paths = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        offered = data.imageData()
        image = QImage(offered) if isinstance(offered, QImage) else QImage()

        def load(pulse: Pulse) -> Page:
            try:
                if paths:
                    return _page_of_file(paths, pulse)
            except FileError:
                if image.isNull():
                    raise
            return Page(_picture_of(image), f"Pasted picture · {_HOW_TO_SELECT}", is_own=False)

        self._load(load)

    def take_dropped(self, data: QMimeData) -> None:
        """An archiver deletes the file that it dropped as soon as the drop returns, so it is read first."""
        self.take(data)
        self._background.wait()

    def show_example(self) -> None:
        def load(pulse: Pulse) -> Page:
            table = FrameTable(*mnist("test", pulse))
            row = random.randrange(len(table))
            return Page(table[row].ink, "MNIST test digit", is_own=False, table=table, row=row)

        self._load(load)

    def pick_part(self, part: Box | None) -> None:
        page = self._document.page
        if isinstance(page.ink, Picture) and part != page.ink.part:
            self._document.show(replace(page, ink=replace(page.ink, part=part)))

    def _load(self, work: Callable[[Pulse], Page]) -> None:
        def show(page: Page) -> None:
            self.opened.emit()
            self._document.show(page)
            if page.warning:
                self.failed.emit(page.warning)

        self._background.start(work, show)

    def ask_and_save(self) -> None:
        if path := ask_where_to_save(self._window, "Save the drawing", "drawing.png", "PNG picture"):
            self.save(path)

    def save(self, path: Path) -> None:
        encoded = QBuffer()
        picture_of_strokes(self._document.strokes).save(encoded, "PNG")  # type: ignore[call-overload]
        try:
            with written_whole(path) as file:
                file.write(encoded.data().data())
        except FileError as error:
            self.failed.emit(str(error))


def _page_of_file(paths: Sequence[str], pulse: Pulse) -> Page:
    problems: list[FileError] = []
    records = read_file(paths[0], problems.append, pulse, search=False)
    ink, name = records[0].ink, Path(paths[0]).name + f" (the first of {len(paths)} files)" * (len(paths) > 1)
    if isinstance(ink, Picture):
        return Page(ink, f"{name} · {_HOW_TO_SELECT}", is_own=False)
    warning = f"{counted(len(problems), 'sample')} could not be read, such as {problems[0]}" if problems else ""
    return Page(ink, name, is_own=False, table=records, warning=warning)


def _picture_of(image: QImage) -> Picture:
    from PIL import Image

    from network.data.picture_files import check_size, picture_of

    if image.isNull():
        raise FileError("The pasted picture", "it cannot be decoded")
    check_size("The pasted picture", image.width(), image.height())
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return picture_of(Image.frombytes("RGBA", (rgba.width(), rgba.height()), bytes(rgba.constBits())))
