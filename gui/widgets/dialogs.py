"""Asks the user questions: where to save, what to open, and whether they are sure."""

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
_DATA = f"Pictures, tables and strokes ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"

# It runs the first function, now or in the background, and gives the result to the second.
Runner = Callable[[Callable[[], Any], Callable[[Any], object]], object]


def move_to_trash(
    parent: QWidget,
    paths: Iterable[Path],
    what: str,
    run: Runner = lambda work, then: then(work()),
    pack: Callable[[list[Path]], Path] | None = None,
) -> bool:
    """Move files to the system's trash if the user agrees, and return whether they did.

    Where there is no trash, as on some network drives, it asks again before it deletes them. Where the trash cannot put
    files back, `pack` makes one file of them, which goes there instead.
    """

    def trash() -> list[Path]:
        files = list(paths)
        if HAS_PUT_BACK or pack is None:
            return [path for path in files if not _is_trashed(path)]
        bundle = pack(files)
        if not _is_trashed(bundle):
            delete(bundle)
            return files
        for path in files:
            delete(path)
        return []

    def deal_with(left: list[Path]) -> None:
        if left and confirm(
            parent, f"Inkling cannot move {what} to the trash. Delete permanently?", "Delete permanently"
        ):
            run(lambda: list(map(delete, left)), lambda _: None)

    question = f"Move {what} to the trash?"
    if not HAS_PUT_BACK:
        question += "\n\nFinder may not offer Put Back. To undo this, drag the file out of the Trash, and import it."
    if agreed := confirm(parent, question, "Move to trash"):
        run(trash, deal_with)
    return agreed


def _is_trashed(path: Path) -> bool:
    return QFile(path).moveToTrash() or not path.exists()


def ask_where_to_save(parent: QWidget, title: str, suggestion: str, kind: str, *others: str) -> Path | None:
    """Ask for a file name. The suffix is added first, so that the dialog warns before a file is replaced.

    `others` are further kinds of file, each with its pattern, such as "Text (*.txt)".
    """
    suffix = Path(suggestion).suffix
    dialog = QFileDialog(parent, title, filter=";;".join([f"{kind} (*{suffix})", *others]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(Path(chosen.rstrip(")")).suffix))
    dialog.selectFile(suggestion)
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None


def ask_for_data(parent: QWidget, title: str, folder: bool = False) -> str:
    if folder:
        return QFileDialog.getExistingDirectory(parent, "A folder with a subfolder for each label")
    return QFileDialog.getOpenFileName(parent, title, filter=_DATA)[0]


def ask_for_files(parent: QWidget, title: str) -> list[str]:
    return QFileDialog.getOpenFileNames(parent, title, filter=_DATA)[0]


def confirm(parent: QWidget, question: str, verb: str) -> bool:
    """Ask before something that cannot be undone. Enter and Esc both say no."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Inkling", question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    go_ahead = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is go_ahead


def may_stop_training(parent: QWidget, is_running: bool) -> bool:
    """Return True if no training is running, or if the user agrees to stop it."""
    question = "Stop the training? The best network so far is kept under Models."
    return not is_running or confirm(parent, question, "Stop training")


def warn(problem: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Inkling", problem)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
