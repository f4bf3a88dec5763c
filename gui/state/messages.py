"""The one way for a problem to reach the user."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from network.errors import FileError, InklingError


def explained(error: Exception) -> str:
    if isinstance(error, FileError):
        return str(error)
    if isinstance(error, InklingError):
        return str(error)[:1].upper() + str(error)[1:]
    if isinstance(error, MemoryError):
        return "There is not enough memory for this."
    traceback.print_exception(error)
    return f"Something went wrong in Inkling itself: {type(error).__name__}: {error}"


class Messages(QObject):
    told = Signal(str, bool)  # and whether it is a problem. "" withdraws the last one.

    def tell(self, text: object) -> None:
        self.told.emit(str(text), True)

    def mention(self, good_news: str) -> None:
        self.told.emit(good_news, False)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except InklingError as error:
            self.tell(explained(error))
