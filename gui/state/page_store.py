"""The folder of pages: each window's own, the corrections to the pages of files, and the recent files.

Several windows share it. Each writes its page to a file that it has locked, and merges its corrections with theirs.
"""

import os
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from gui.state.page_format import Source, StoredPage, TooNew, read_page, read_recent, write_page, write_recent
from network.errors import FileError
from network.files import delete, locked
from network.home import folder, home
from network.reading.corrections import Corrections

MAX_RECENT = 10
MAX_CORRECTED_PAGES = 2_000
MAX_CORRECTED_BYTES = 20_000_000
MAX_LEFT_PAGES = 4  # of windows that have closed


class PageStore:
    """It makes no folder until there is something to keep."""

    def __init__(self) -> None:
        self._folder = home() / "pages"
        self._recent = self._folder / "recent.json"
        self._unsaved: dict[Path, Corrections] = {}
        self._own_lock: QLockFile | None = None
        self.own = self._new_window_file()

    def _new_window_file(self) -> Path:
        return self._folder / f"window-{uuid.uuid4().hex}.json"

    def _file_for(self, source: Source, row: int) -> Path:
        return self._folder / f"corrected-{source.sha256}-{row + 1}.json"

    def corrections_for(self, source: Source, row: int) -> Corrections:
        path = self._file_for(source, row)
        if path in self._unsaved:
            return self._unsaved[path]
        if not os.path.exists(path):
            return Corrections()
        with suppress(OSError):
            os.utime(path)  # those that have gone longest without use are dropped first
        return read_page(path).corrections

    def correct(self, source: Source, row: int, before: Corrections, after: Corrections) -> None:
        """Stores a change. If that fails, this window at least goes on knowing it."""
        path = self._file_for(source, row)
        self._unsaved[path] = after
        with self._taking_turns():
            theirs = before
            with _unless_damaged():
                theirs = read_page(path).corrections
            if merged := after.merged(before, theirs):
                write_page(StoredPage(merged, source, row), path)
            else:
                delete(path)
        del self._unsaved[path]

    def recent(self) -> list[str]:
        """The paths of the files that were opened last, the latest first."""
        with suppress(FileError):
            return read_recent(self._recent)[:MAX_RECENT]
        return []

    def add_recent(self, path: str) -> None:
        with self._taking_turns():
            earlier = []
            with _unless_damaged():
                earlier = read_recent(self._recent)
            write_recent(list(dict.fromkeys([path, *earlier]))[:MAX_RECENT], self._recent)

    def _make_folder(self) -> Path:
        return folder(self._folder.name, is_private=True)

    def _taking_turns(self) -> AbstractContextManager[None]:
        return locked(self._make_folder() / "writing.lock")

    def take_over(self) -> bool:
        """Makes the page of the window that closed last this window's own. Says whether there was one."""
        for path, lock in self._left_pages():
            if os.path.exists(path):
                self.own, self._own_lock = path, lock
                return True
            lock.unlock()
        return False

    def _left_pages(self) -> Iterator[tuple[Path, QLockFile]]:
        """Those of windows that have closed or crashed, the latest first, each with its lock held."""
        files = [path for path, _ in self._latest_first("window-*") if path.suffix != ".lock"]
        for window in dict.fromkeys(path.name.partition(".")[0] for path in files):
            lock = QLockFile(str(self._folder / f"{window}.lock"))
            if lock.tryLock(0):
                yield self._folder / f"{window}.json", lock

    def claim(self) -> None:
        """Makes ready for writing this window's page, which no other window will then take over."""
        self._make_folder()
        if self._own_lock is None:
            self._own_lock = QLockFile(str(self.own.with_suffix(".lock")))
            self._own_lock.tryLock(0)

    def let_go(self) -> None:
        """Leaves this window's page to the next window that opens."""
        if self._own_lock:
            with suppress(OSError):
                os.utime(self.own)
            self._own_lock.unlock()
        self.own, self._own_lock = self._new_window_file(), None

    def delete_own(self, but: tuple[str, ...] = ()) -> None:
        """Deletes this window's page and its pictures, but for the files that are named."""
        self._delete_page(self.own, but)

    def _delete_page(self, page: Path, but: tuple[str, ...] = ()) -> None:
        for path, _ in self._latest_first(f"{page.stem}.*"):
            if path.suffix != ".lock" and path.name not in but:
                delete(path)

    def trim(self) -> None:
        """Drops the oldest of what is past the limits."""
        total = 0
        for count, (path, size) in enumerate(self._latest_first("corrected-*.json"), start=1):
            total += size
            if count > MAX_CORRECTED_PAGES or total > MAX_CORRECTED_BYTES:
                delete(path)
        for count, (path, lock) in enumerate(self._left_pages(), start=1):
            if count > MAX_LEFT_PAGES or not os.path.exists(path):  # a crash may leave a picture without its page
                self._delete_page(path)
            lock.unlock()

    def forget_all(self) -> None:
        self._unsaved.clear()
        for path, _ in self._latest_first("*"):
            if path.suffix != ".lock":
                delete(path)

    def _latest_first(self, pattern: str) -> list[tuple[Path, int]]:
        """Files with their sizes. A folder that is missing or cannot be entered has none."""
        found = {}
        for path in self._folder.glob(pattern) if os.path.isdir(self._folder) else ():
            with suppress(OSError):  # another window has just deleted it
                found[path] = path.stat()
        return [(path, found[path].st_size) for path in sorted(found, key=lambda path: -found[path].st_mtime_ns)]


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """A file that is missing or damaged may be written over, but not one of a later release."""
    try:
        yield
    except TooNew:
        raise
    except FileError:
        pass
