"""Small builders for the parts that every screen needs. Lengths are in the theme's units."""

import html
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gui.widgets.icons import ICON, give_icon, size_icon
from gui.widgets.theme import GAP, follow_look, units

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QLayout)
Item = QWidget | QLayout | None  # None is a spring
Keys = QKeySequence.StandardKey | Sequence[str]
LINE = 2.25  # of text
TINY_ICON = 1.75


def named(widget: W, name: str) -> W:
    """Gives a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def styled(widget: W, role: str) -> W:
    """Picks one of the variants in style.qss."""
    if (old := widget.property("role")) != role:
        widget.setProperty("role", role)
        if old is not None:
            widget.style().polish(widget)
    return widget


def sized(widget: W, width: float | None = None, height: float | None = None) -> W:
    def restyle() -> None:
        if width:
            widget.setFixedWidth(units(width))
            widget.setSizePolicy(QSizePolicy.Policy.Fixed, widget.sizePolicy().verticalPolicy())
        if height:
            widget.setFixedHeight(units(height))

    follow_look(widget, restyle)
    return widget


def at_least(widget: W, width: float, height: float) -> W:
    follow_look(widget, lambda: widget.setMinimumSize(units(width), units(height)))
    return widget


def by_keyboard_only(widget: W) -> W:
    """A click leaves the focus where it is, so the canvas keeps its keys and a ring means the keyboard."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def beside(widget: W, width: float) -> W:
    """A column beside the main thing. With a stretch of 1 to that thing's 3, it grows a little in a large window."""

    def restyle() -> None:
        widget.setMinimumWidth(units(width))
        widget.setMaximumWidth(units(1.5 * width))

    follow_look(widget, restyle)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


class _OneLine(QLabel):
    """What does not fit ends in "…"."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            shortened = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), shortened)


def label(text: str = "", role: str = "", name: str = "", wrap: bool = False) -> QLabel:
    """Plain text always, since a file or a model may be called "<b>"."""
    return _plain(QLabel(text, wordWrap=wrap), role, name)


def _plain(made: QLabel, role: str, name: str) -> QLabel:
    made.setObjectName(name)
    made.setTextFormat(Qt.TextFormat.PlainText)
    return styled(made, role)


def text_block(lines: float, text: str = "", role: str = "", name: str = "") -> QLabel:
    """Room for so many lines, so that what is beside it holds still as its text changes."""
    made = label(text, role, name, wrap=True) if lines >= 2 else _plain(_OneLine(text), role, name)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    if lines >= 2:
        made.setAlignment(Qt.AlignmentFlag.AlignTop)
    return sized(made, height=lines * LINE)


def tip(text: str) -> str:
    """A tooltip that wraps, and shows its text as it is."""
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"


def button(text: str, clicked: Callable[[], object], role: str = "", hint: str = "") -> QPushButton:
    made = by_keyboard_only(styled(QPushButton(text, autoDefault=False), role))
    made.setObjectName(text.strip("…").lower())
    made.clicked.connect(lambda: clicked())
    if hint:
        made.setToolTip(tip(hint))
    return made


def action(
    parent: QWidget | None,
    name: str,
    text: str,
    effect: Callable[[], object],
    keys: Keys = (),
    icon: str = "",
    **more: bool,
) -> QAction:
    made = QAction(text, parent, checkable=more.get("checkable", False))
    made.setObjectName(name)
    is_standard = isinstance(keys, QKeySequence.StandardKey)
    made.setShortcuts(QKeySequence.keyBindings(keys) if is_standard else list(map(QKeySequence, keys)))  # type: ignore[arg-type]
    if shortcut := made.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
        made.setToolTip(f"{made.toolTip()} ({shortcut})")
    made.setIconVisibleInMenu(False)
    if icon:
        give_icon(made, icon, more.get("muted", False))
    made.triggered.connect(lambda: effect())
    return made


def tool(offered: QAction, role: str = "") -> QToolButton:
    """A button that shows an action's icon, and comes and goes with it."""
    made = by_keyboard_only(named(styled(QToolButton(), role), offered.text().strip("…")))
    made.setDefaultAction(offered)
    size_icon(made, TINY_ICON if role == "tiny" else ICON)
    offered.visibleChanged.connect(lambda: made.setVisible(offered.isVisible()))
    return made


def choice(name: str, items: Sequence[str] = (), characters: int = 0) -> QComboBox:
    """As wide as its longest item, or else as so many characters."""
    made = by_keyboard_only(named(QComboBox(minimumContentsLength=characters, maxVisibleItems=16), name))
    policy = QComboBox.SizeAdjustPolicy
    made.setSizeAdjustPolicy(policy.AdjustToMinimumContentsLengthWithIcon if characters else policy.AdjustToContents)
    made.addItems(items)
    return made


def slider(name: str, most: int = 0) -> QSlider:
    made = QSlider(Qt.Orientation.Horizontal)
    made.setMaximum(most)
    return by_keyboard_only(named(made, name))


def rule() -> QFrame:
    return styled(QFrame(), "rule")


def row(*parts: Item, stretch: Sequence[int] = (), gap: float = GAP, margin: float = 0) -> QBoxLayout:
    return spaced(_filled(QHBoxLayout(), parts, stretch), gap, margin)


def column(*parts: Item, stretch: Sequence[int] = (), gap: float = GAP, margin: float = 0) -> QBoxLayout:
    return spaced(_filled(QVBoxLayout(), parts, stretch), gap, margin)


def spaced(layout: L, gap: float, margin: float = 0) -> L:
    def restyle() -> None:
        layout.setSpacing(units(gap))
        layout.setContentsMargins(*[units(margin)] * 4)

    follow_look(layout, restyle)
    return layout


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


def holding(layout: QLayout, role: str = "") -> QFrame:
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
