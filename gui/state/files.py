"""Getting things onto the canvas and off it: open, drop, paste, examples, and saving a picture."""

import hashlib
import os
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QObject, Signal
from PySide6.QtGui import QImage

from gui.state.answering import AnsweringModel
from gui.state.background import Background
from gui.state.document import Document, Page
from gui.state.messages import Messages
from gui.state.page_format import Source
from gui.state.page_store import PageStore
from gui.widgets.builders import counted
from gui.widgets.ink_painting import picture_of_strokes
from network.data.dataset import Sample
from network.data.sources import read_file
from network.errors import FileError, InklingError
from network.files import written_whole
from network.ink.marks import Ink
from network.reading.labelling import doubt_about


def can_take(data: QMimeData) -> bool:
    return data.hasImage() or any(url.isLocalFile() for url in data.urls())


class Files(QObject):
    """Nothing replaces the page until it has been read without error, and Undo brings the old one back."""

    opened = Signal()

    def __init__(self, document: Document, answering: AnsweringModel, store: PageStore, messages: Messages) -> None:
        super().__init__(messages)
        self._document, self._messages, self._background = document, messages, Background(messages)
        self._answering, self._store = answering, store
        document.changed.connect(self._background.cancel)  # the user has moved on

    @property
    def is_busy(self) -> bool:
        return self._background.is_busy

    def recent(self) -> list[str]:
        return self._store.recent()

    def open(self, *paths: str) -> None:
        self._load(lambda: _page_of_first(paths))

    def take(self, data: QMimeData | None) -> None:
        """A browser offers a picture both as pixels and as a file, which may be gone already, or not yet written.

        The pixels are no stand-in for a file that is there but cannot be read: from Finder, they are its icon.
        """
        if data is None or not can_take(data):
            self._messages.tell("There is no picture or file to paste.")
            return
        paths = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        offered = data.imageData()
        image = QImage(offered) if isinstance(offered, QImage) else QImage()

        def load() -> Page:
            if paths and (image.isNull() or _is_there(paths[0])):
                return _page_of_first(paths)
            return page_of_picture(_picture_of(image), "Pasted picture")

        self._load(load)

    def take_dropped(self, data: QMimeData) -> None:
        """An archiver deletes the file that it dropped as soon as the drop returns, so it is read first."""
        self.take(data)
        self._background.wait()

    def show_example(self) -> None:
        model = self._answering.model

        def load() -> Page:
            if not (table := model.known_samples("test")):
                raise InklingError("this model keeps no examples")
            row, source = random.randrange(len(table)), "its training" if model.is_of_symbols else "MNIST"
            return Page(table[row].ink, f"An example from {source}", is_own=False, table=table, row=row)

        self._load(load)

    def _load(self, work: Callable[[], Page]) -> None:
        def show(page: Page) -> None:
            self._messages.tell(page.warning)
            self.show(page)
            if self._document.page.corrections and not page.warning:
                self._messages.mention("Your corrections to it are back.")
            if page.source:
                with suppress(FileError):  # that nothing can be stored is said when the page is
                    self._store.add_recent(page.source.path)

        self._background.start(work, show)

    def show(self, page: Page) -> None:
        self._document.open(page)
        self.opened.emit()

    def save(self, path: Path) -> None:
        encoded = QBuffer()
        picture_of_strokes(self._document.strokes).save(encoded, "PNG")  # type: ignore[call-overload]
        with self._messages.reporting(), written_whole(path) as file:
            file.write(encoded.data().data())


def _is_there(path: str) -> bool:
    return os.path.isdir(path) or (os.path.isfile(path) and Path(path).stat().st_size > 0)


def _page_of_first(paths: Sequence[str]) -> Page:
    page = page_of_file(paths[0])
    return replace(page, caption=f"{page.caption} (the first of {len(paths)} files)") if len(paths) > 1 else page


def page_of_file(path: str) -> Page:
    """The first record of a file, without corrections."""
    problems: list[FileError] = []
    samples = read_file(path, problems.append, search=False)
    name = Path(path).name
    warning = f"{counted(len(problems), 'sample')} could not be read, such as {problems[0]}" if problems else ""
    return Page(
        samples[0].ink,
        name,
        is_own=False,
        table=samples,
        source=source_at(Path(path)),
        warning=warning or (f"{name}: {doubt}." if (doubt := doubt_about(samples)) else ""),
    )


def source_at(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            return Source(str(path.absolute()), hashlib.file_digest(file, "sha256").hexdigest())
    except OSError as error:
        raise FileError(path, error) from error


def page_of_picture(picture: Ink, caption: str) -> Page:
    return Page(picture, caption, is_own=False, table=[Sample(picture)])


def _picture_of(image: QImage) -> Ink:
    from PIL import Image

    from network.data.formats.pictures import check_size, picture_of

    if image.isNull():
        raise FileError("The pasted picture", "it cannot be decoded")
    check_size("The pasted picture", image.width(), image.height())
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return picture_of(Image.frombytes("RGBA", (rgba.width(), rgba.height()), bytes(rgba.constBits())))
