"""The questions that the window asks."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFile, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from network.data.sources import SUFFIXES
from network.files import delete
from network.stopping import stop_if_asked

Runner = Callable[
    [Callable[[], Any], Callable[[Any], object]], object
]  # does the first, and gives the second its result


def throw_away(
    parent: QWidget, paths: Iterable[Path], what: str, run: Runner = lambda work, then: then(work())
) -> bool:
    """To the system's trash, if the user agrees. Where there is none, as on some network drives, it asks again."""

    def is_trashed(path: Path) -> bool:
        stop_if_asked()
        return QFile(path).moveToTrash() or not path.exists()

    def deal_with(left: list[Path]) -> None:
        if left and confirm(parent, f"The trash cannot take {what}. Delete for good?", "Delete for good"):
            run(lambda: list(map(delete, left)), lambda _: None)

    if agreed := confirm(parent, f"Move {what} to the trash?", "Move to trash"):
        run(lambda: [path for path in paths if not is_trashed(path)], deal_with)
    return agreed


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
