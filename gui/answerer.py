"""Which model answers."""

import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from network import library
from network.errors import FileError
from network.model import Model


class Answerer(QObject):
    """The chosen model answers, unless its personal copy or a model in training stands in for it."""

    changed = Signal()
    chosen = Signal()
    library_changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.path = library.SHIPPED_PATH
        self.base = library.load_model()
        self.personal: Model | None = None
        self.preview: Model | None = None

    @property
    def model(self) -> Model:
        return self.preview or self.personal or self.base

    @property
    def name(self) -> str:
        if self.preview:
            return self.preview.card.name
        return self.base.card.name + " + my handwriting" * bool(self.personal)

    def choose(self, path: Path) -> None:
        try:
            self.base = library.load_digit_model(path)
        except FileError as error:
            self.failed.emit(str(error))
        else:
            self.path, self.personal, self.preview = path, None, None
            self.chosen.emit()
        self.changed.emit()

    def use_personal(self, model: Model | None) -> None:
        self.personal = model
        self.changed.emit()

    def use_preview(self, model: Model | None) -> None:
        if model is not self.preview:
            self.preview = model
            self.changed.emit()

    def notice_library(self) -> None:
        """Call when models may have been added, renamed or deleted, here or in another window."""
        card = next((entry.card for entry in library.entries() if entry.path == self.path), self.base.card)
        if not os.path.isfile(self.path):
            self.choose(library.SHIPPED_PATH)
        elif card.name != self.base.card.name:
            self.base = replace(self.base, card=card)
            self.changed.emit()
        self.library_changed.emit()
