"""The questions that the window asks."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFile, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from network.data.sources import SUFFIXES
from network.files import delete


def throw_away(parent: QWidget, paths: Sequence[Path], what: str) -> None:
    """To the system's trash. Where there is none, as on some network drives, it asks again."""
    if not confirm(parent, f"Move {what} to the trash?", "Move to trash"):
        return
    left = [path for path in paths if not QFile(path).moveToTrash() and path.exists()]
    if left and confirm(parent, f"The trash cannot take {what}. Delete for good?", "Delete for good"):
        for path in left:
            delete(path)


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


def warn(problem: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Inkling", problem)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
