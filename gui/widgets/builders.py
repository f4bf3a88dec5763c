"""Small builders for the parts that every view needs."""

import html
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

W = TypeVar("W", bound=QWidget)
Item = QWidget | QLayout | None  # None is a spring


def named(widget: W, name: str) -> W:
    """Gives a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", wrap: bool = False, name: str = "") -> QLabel:
    """Plain text always, since a file or a model may be called "<b>"."""
    made = QLabel(text, wordWrap=wrap)
    made.setObjectName(name)
    made.setTextFormat(Qt.TextFormat.PlainText)
    return made


def tip(text: str) -> str:
    """A tooltip that wraps, and shows its text as it is."""
    return f"<p>{html.escape(text)}</p>"


def button(text: str, clicked: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setObjectName(text.replace("&", "").strip("…").lower())
    made.clicked.connect(lambda: clicked())
    if hint:
        made.setToolTip(tip(hint))
    return made


def row(*parts: Item, stretch: Sequence[int] = ()) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, stretch)


def column(*parts: Item, stretch: Sequence[int] = ()) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, stretch)


def _filled(layout: QBoxLayout, parts: Sequence[Item], stretch: Sequence[int]) -> QBoxLayout:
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


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def text_block(lines: int, text: str = "", name: str = "") -> QLabel:
    """Room for so many lines, so that the pictures beside it hold still as its text changes."""
    made = label(text, wrap=True, name=name)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    made.setFixedHeight(lines * made.fontMetrics().lineSpacing() + 2)
    return made
