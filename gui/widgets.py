"""Small builders for the parts that every view needs."""

import html
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | None  # None is a spring


def named(widget: W, name: str) -> W:
    """Gives a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", wrap: bool = False) -> QLabel:
    """Plain text always, since a file or a model may be called "<b>"."""
    made = QLabel(text, wordWrap=wrap)
    made.setTextFormat(Qt.TextFormat.PlainText)
    return made


def tip(text: str) -> str:
    """A tooltip that wraps, and shows its text as it is."""
    return f"<p>{html.escape(text)}</p>"


def button(text: str, clicked: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: clicked())
    if hint:
        made.setToolTip(tip(hint))
    return made


def action(
    parent: QWidget,
    name: str,
    text: str,
    triggered: Callable[[], object],
    keys: QKeySequence.StandardKey | Sequence[str] = (),
) -> QAction:
    made = QAction(text, parent)
    made.setObjectName(name)
    made.setIconText(text.replace("&", ""))  # or a toolbar drops the "…"
    made.setShortcuts(
        QKeySequence.keyBindings(keys) if isinstance(keys, QKeySequence.StandardKey) else list(map(QKeySequence, keys))
    )
    if shortcut := made.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
        made.setToolTip(f"{made.toolTip()} ({shortcut})")
    made.triggered.connect(lambda: triggered())
    return made


def row(*parts: Part, stretch: Sequence[int] = ()) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, stretch)


def column(*parts: Part, stretch: Sequence[int] = ()) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, stretch)


def _filled(layout: QBoxLayout, parts: Sequence[Part], stretch: Sequence[int]) -> QBoxLayout:
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    for index, factor in enumerate(stretch):
        layout.setStretch(index, factor)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    layout.setContentsMargins(0, 0, 0, 0)
    widget.setLayout(layout)
    return widget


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


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
