"""Keeps the page on disk as it changes, and brings it back at the next launch."""

import os
import uuid
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from gui.state.background import Background
from gui.state.document import Document, Page
from gui.state.files import Files, source_at
from gui.state.messages import Messages
from gui.state.page_format import PictureCopy, Source, StoredPage, TooNew, write_page
from gui.state.page_store import PageStore
from network.errors import FileError
from network.files import written_whole
from network.ink.marks import Ink
from network.reading.corrections import Corrections

SETTLE_MS = 150  # changes that come in a burst are written once
NOT_KEPT = "Your work on this page will not be there next time."


class PageKeeper(QObject):
    """A correction is stored as it is made. The page is written on another thread, once the pen has lifted."""

    restored = Signal()

    def __init__(self, document: Document, files: Files, store: PageStore, messages: Messages) -> None:
        super().__init__(messages)
        self._document, self._files, self._store, self._messages = document, files, store, messages
        self._writer, self._loader = Background(messages), Background(messages)
        self._timer = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._timer.timeout.connect(self._save)
        self._seen = self._written = document.page
        self._copy: tuple[Ink, PictureCopy] | None = None  # the last picture that was copied
        self._has_complained = self._is_shut = False
        document.changed.connect(self._note_change)
        document.recall = self._recall

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive() or self._writer.is_busy or self._loader.is_busy

    def _recall(self, source: Source, row: int) -> Corrections:
        try:
            return self._store.corrections_for(source, row)
        except FileError as error:
            self._messages.tell(f"Your corrections to this page cannot be brought back. {error}")
            return Corrections()

    def _note_change(self) -> None:
        before, page = self._seen, self._document.page
        self._seen = page
        if not self._document.is_in_a_gesture and not self._timer.isActive():
            self._timer.start()
        try:
            self._store_corrections(before, page)
        except FileError as error:
            self._complain(error)

    def _store_corrections(self, before: Page, page: Page) -> None:
        if page.source is None or page.is_altered:
            return
        if page.table is before.table and page.row == before.row:
            if page.corrections != before.corrections and not before.is_altered:
                self._store.correct(page.source, page.row, before.corrections, page.corrections)
        elif page.corrections and not self._store.corrections_for(page.source, page.row):
            # Undo or Redo has come from another page, and brought back corrections that had been taken away.
            self._store.correct(page.source, page.row, Corrections(), page.corrections)

    def _complain(self, problem: FileError | None) -> None:
        """Says it only once until a page is stored again, or a full disk would interrupt every stroke."""
        if problem and not self._has_complained:
            self._messages.tell(f"{NOT_KEPT} {problem}")
        if problem or not self._written.is_blank:
            self._has_complained = problem is not None

    def _save(self) -> None:
        if self._is_shut:
            return
        if self._loader.is_busy:  # the page that is on its way back must not be written over
            self._timer.start()
        elif not self._document.is_in_a_gesture:
            page = self._document.page
            self._writer.start(lambda: self._write(page), self._complain)

    def _write(self, page: Page) -> FileError | None:
        try:
            if page.is_blank:
                self._store.delete_own()
            else:
                self._store.claim()
                stored = self._as_stored(page)
                write_page(stored, self._store.own)
                self._store.delete_own(but=(self._store.own.name, stored.copy.name if stored.copy else ""))
            self._written = page
            if page.source:
                self._store.trim()
        except FileError as error:
            return error
        return None

    def _as_stored(self, page: Page) -> StoredPage:
        stored = StoredPage(page.corrections, page.source, page.row, page.caption)
        if not page.ink.is_picture:
            return replace(stored, ink=page.ink, is_altered=page.is_altered and not page.is_own)
        return stored if _has_its_file(page) else replace(stored, copy=self._copy_of(page.original))

    def _copy_of(self, picture: Ink) -> PictureCopy:
        from PIL import Image

        if self._copy and self._copy[0] is picture and os.path.isfile(self._store.own.with_name(self._copy[1].name)):
            return self._copy[1]
        assert picture.rgb is not None
        copy = PictureCopy(f"{self._store.own.stem}.{uuid.uuid4().hex}.png", round(picture.box.size))
        with written_whole(self._store.own.with_name(copy.name)) as file:
            Image.fromarray(picture.rgb).save(file, "PNG", compress_level=1)
        self._copy = picture, copy
        return copy

    def restore(self) -> None:
        """Brings back the page of the window that closed last. Nothing waits for it."""
        if self._store.take_over():
            from gui.state.last_page import last_page

            path = self._store.own
            self._loader.start(lambda: last_page(path), self._bring_back)

    def _bring_back(self, page: Page | FileError) -> None:
        if isinstance(page, FileError):
            self._messages.tell(f"The last page cannot be brought back. {page}")
            if isinstance(page, TooNew):
                self._store.let_go()
            self._timer.start()
            return
        if page.source and not page.is_altered:  # another window may have corrected it since
            page = page.with_corrections(self._recall(page.source, page.row))
        if self._document.can_undo or self._files.is_busy:
            self._document.put_behind(page)
        else:
            self._document.start_over(page)
            if page.warning:
                self._messages.tell(page.warning)
        self.restored.emit()

    def forget_all(self) -> None:
        """Clears the page too, which would otherwise be written again."""
        self._loader.cancel()
        self._writer.shut_down()
        self._document.start_over()
        with self._messages.reporting():
            self._store.forget_all()
            self._messages.mention("Pages, corrections and recent files are forgotten.")

    def shut_down(self) -> None:
        """Writes what is still unwritten, or a picture that has lost its file, and leaves it to the next window."""
        self._timer.stop()
        self._loader.shut_down()
        self._writer.shut_down()
        page = self._document.page
        has_lost_its_file = page.ink.is_picture and not _has_its_file(page)
        if not self._is_shut and (page is not self._written or has_lost_its_file):
            self._write(page)
        self._store.let_go()
        with suppress(FileError):
            self._store.trim()
        self._is_shut = True


def _has_its_file(page: Page) -> bool:
    """Whether the file is still there, with the content that the page was read from."""
    with suppress(FileError):
        return page.source is not None and source_at(Path(page.source.path)) == page.source
    return False
