"""The questions that the window asks."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFile, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from network.data.sources import SUFFIXES
from network.files import delete

# Finder offers Put Back only for what it has moved to the Trash itself, and Qt does not go through Finder.
HAS_PUT_BACK = sys.platform != "darwin"

Runner = Callable[
    [Callable[[], Any], Callable[[Any], object]], object
]  # does the first, and gives the second its result


def throw_away(
    parent: QWidget,
    paths: Iterable[Path],
    what: str,
    run: Runner = lambda work, then: then(work()),
    pack: Callable[[list[Path]], Path] | None = None,
) -> bool:
    """To the system's trash, if the user agrees. Where there is none, as on some network drives, it asks again.

    `pack` makes one file of them, which goes in their stead to a trash that cannot put them back.
    """

    def trash() -> list[Path]:
        doomed = list(paths)
        if HAS_PUT_BACK or pack is None:
            return [path for path in doomed if not _is_trashed(path)]
        bundle = pack(doomed)
        if not _is_trashed(bundle):
            delete(bundle)
            return doomed
        for path in doomed:
            delete(path)
        return []

    def deal_with(left: list[Path]) -> None:
        if left and confirm(parent, f"The trash cannot take {what}. Delete for good?", "Delete for good"):
            run(lambda: list(map(delete, left)), lambda _: None)

    question = f"Move {what} to the trash?"
    if not HAS_PUT_BACK:
        question += "\n\nFinder may not offer Put Back. To undo this, drag the file out of the Trash, and import it."
    if agreed := confirm(parent, question, "Move to trash"):
        run(trash, deal_with)
    return agreed


def _is_trashed(path: Path) -> bool:
    return QFile(path).moveToTrash() or not path.exists()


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


def ask_for_data(parent: QWidget, title: str, folder: bool = False) -> str:
    if folder:
        return QFileDialog.getExistingDirectory(parent, "A folder with a subfolder for each label")
    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    return QFileDialog.getOpenFileName(
        parent, title, filter=f"Pictures, tables and strokes ({patterns});;All files (*)"
    )[0]


def confirm(parent: QWidget, question: str, verb: str) -> bool:
    """For what cannot be undone. Enter and Esc both say no."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Inkling", question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    go_ahead = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is go_ahead


def may_stop_training(parent: QWidget, is_running: bool) -> bool:
    question = "Stop the training? Its best epoch so far is kept under Models."
    return not is_running or confirm(parent, question, "Stop training")


def warn(problem: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Inkling", problem)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
