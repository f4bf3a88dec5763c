"""Gets pages onto the canvas by opening, dropping or pasting them, and saves a drawing as a picture."""

import hashlib
import os
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QObject, Signal
from PySide6.QtGui import QImage

from gui.state.answering import AnsweringModel
from gui.state.background import Background
from gui.state.canvas_page import CanvasPage
from gui.state.document import Document
from gui.state.messages import Messages
from gui.state.page_format import SourceFile
from gui.state.page_store import MAX_RECENT, PageStore
from gui.state.several_files import OpenedFile, SeveralFiles
from gui.widgets.builders import counted, naming_the_first
from gui.widgets.ink_painting import picture_of_strokes
from network.data.dataset import Sample
from network.data.sources import MAX_PICTURE_BYTES, bytes_of_pictures, read_file
from network.errors import FileError, InklingError
from network.evaluation.labelling import doubt_about
from network.failures import skipped_on_failure
from network.files import written_whole
from network.ink.marks import Ink
from network.stopping import stop_if_asked

MAX_FILES = 500  # that are opened at once


def local_paths(data: QMimeData) -> list[str]:
    return [url.toLocalFile() for url in data.urls() if url.isLocalFile()]


def can_take(data: QMimeData) -> bool:
    return data.hasImage() or bool(local_paths(data))


class Files(QObject):
    """Loads pages in the background. The page is replaced only if that succeeds, and Undo brings the old one back."""

    opened = Signal()

    def __init__(self, document: Document, answering: AnsweringModel, store: PageStore, messages: Messages) -> None:
        super().__init__(messages)
        self._document = document
        self._messages = messages
        self._background = Background(messages)
        self._answering = answering
        self._store = store
        # It puts pasted text into a table, and says whether one was there to take it.
        self.fill_cells: Callable[[str], bool] = lambda text: False
        document.changed.connect(self._background.cancel)  # the user has moved on

    @property
    def is_busy(self) -> bool:
        return self._background.is_busy

    def recent(self) -> list[str]:
        return self._store.recent()

    def open(self, *paths: str) -> None:
        self._load(lambda: page_of_files(paths))

    def paste(self, data: QMimeData | None) -> None:
        """Paste text into the table, or else take a picture or file. Copied cells are offered as a picture too."""
        if data is None or data.hasUrls() or not data.text().strip() or not self.fill_cells(data.text()):
            self.take(data)

    def take(self, data: QMimeData | None) -> None:
        """Open the files or the picture that were pasted or dropped.

        A browser offers a picture both as pixels and as a file, which may be gone already or not yet written. The
        pixels are used only in that case, because from Finder they are just the file's icon.
        """
        if data is None or not can_take(data):
            self._messages.tell("There is no picture or file to paste.")
            return
        paths = local_paths(data)
        offered = data.imageData()
        image = QImage(offered) if isinstance(offered, QImage) else QImage()

        def load() -> CanvasPage:
            if paths and (image.isNull() or _is_there(paths[0])):
                return page_of_files(paths)
            return page_of_picture(_picture_of(image), "Pasted picture")

        self._load(load)

    def take_dropped(self, data: QMimeData) -> None:
        """Read a dropped file before returning, because a zip program deletes it as soon as the drop is over."""
        self.take(data)
        self._background.wait()

    def show_example(self) -> None:
        """Show a random sample: a test digit of MNIST, or one that a model of symbols was trained on."""
        model = self._answering.model

        def load() -> CanvasPage:
            if not (table := model.known_samples("test")):
                raise InklingError("this model keeps no examples")
            row = random.randrange(len(table))
            source = "its training" if model.is_of_symbols else "MNIST"
            return CanvasPage(table[row].ink, f"An example from {source}", is_own=False, table=table, row=row)

        self._load(load)

    def _load(self, work: Callable[[], CanvasPage]) -> None:
        def show(page: CanvasPage) -> None:
            self._messages.tell(page.warning)
            self.show(page)
            if self._document.page.corrections and not page.warning:
                self._messages.mention("Your earlier corrections to this page are back.")
            sources = [page.source]
            if isinstance(page.table, SeveralFiles):
                sources = [file.source for file in page.table.files]
            with suppress(FileError):  # the user hears of this anyway, when the page cannot be stored
                for source in filter(None, reversed(sources[:MAX_RECENT])):
                    self._store.add_recent(source.path)

        self._background.start(work, show)

    def show(self, page: CanvasPage) -> None:
        self._document.open(page)
        self.opened.emit()

    def save(self, path: Path) -> None:
        encoded = QBuffer()
        picture_of_strokes(self._document.strokes).save(encoded, "PNG")  # type: ignore[call-overload]
        with self._messages.reporting(), written_whole(path) as file:
            file.write(encoded.data().data())


def _is_there(path: str) -> bool:
    """Return whether a path is a folder, or a file with something in it."""
    return os.path.isdir(path) or (os.path.isfile(path) and Path(path).stat().st_size > 0)


def page_of_files(paths: Sequence[str]) -> CanvasPage:
    """Return the first record of some files, without corrections. A file that cannot be read is skipped."""
    if len(paths) > MAX_FILES:
        raise InklingError(f"the limit is {MAX_FILES} files at once")
    files: list[OpenedFile] = []
    unread: list[FileError] = []
    problems: list[FileError] = []
    size = 0
    for path in paths:
        stop_if_asked()
        with skipped_on_failure(path, unread.append):
            samples = read_file(path, problems.append)
            files.append(OpenedFile(Path(path).name, source_at(Path(path)), samples))
            size += bytes_of_pictures(samples)
        if size > MAX_PICTURE_BYTES and len(files) > 1:
            raise InklingError(f"these pictures need more than {MAX_PICTURE_BYTES // 10**9} GB: open fewer at once")
    if not files:
        raise unread[0]
    warnings = [
        naming_the_first(f"{counted(len(errors), what)} could not be read", errors)
        for what, errors in (("file", unread), ("sample", problems))
        if errors
    ]
    warnings += [f"{file.name}: {doubt}." for file in files if (doubt := doubt_about(file.samples))]
    name, source, samples = files[0]
    table = SeveralFiles(files) if len(files) > 1 else samples
    return CanvasPage(samples[0].ink, name, is_own=False, table=table, source=source, warning=next(iter(warnings), ""))


def source_at(path: Path) -> SourceFile:
    try:
        with path.open("rb") as file:
            return SourceFile(str(path.absolute()), hashlib.file_digest(file, "sha256").hexdigest())
    except OSError as error:
        raise FileError(path, error) from error


def page_of_picture(picture: Ink, caption: str) -> CanvasPage:
    return CanvasPage(picture, caption, is_own=False, table=[Sample(picture)])


def _picture_of(image: QImage) -> Ink:
    from PIL import Image

    from network.data.formats.pictures import check_size, picture_of

    if image.isNull():
        raise FileError("The pasted picture", "it is damaged, or of an unknown kind")
    check_size("The pasted picture", image.width(), image.height())
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return picture_of(Image.frombytes("RGBA", (rgba.width(), rgba.height()), bytes(rgba.constBits())))
