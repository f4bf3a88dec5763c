"""Builds the small widgets and layouts that every screen needs. Lengths are in the theme's units."""

import html
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSlider,
    QToolButton,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from gui.widgets.icons import ICON, give_icon, size_icon
from gui.widgets.theme import GAP, follow_theme, units

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QLayout)
LayoutPart = QWidget | QLayout | None  # None is empty space that stretches
Keys = QKeySequence.StandardKey | Sequence[str]
LINE = 2.25  # the height of a line of text
TINY_ICON = 1.75


def named(widget: W, name: str) -> W:
    """Give a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def styled(widget: W, role: str) -> W:
    """Give a widget one of the roles that style.qss has a style for."""
    if (old := widget.property("role")) != role:
        widget.setProperty("role", role)
        if old is not None:
            widget.style().polish(widget)
    return widget


def sized(widget: W, width: float | None = None, height: float | None = None) -> W:
    """Give a widget a fixed width, a fixed height or both, which follow the zoom."""

    def restyle() -> None:
        if width:
            widget.setFixedWidth(units(width))
            widget.setSizePolicy(QSizePolicy.Policy.Fixed, widget.sizePolicy().verticalPolicy())
        if height:
            widget.setFixedHeight(units(height))

    follow_theme(widget, restyle)
    return widget


def at_least(widget: W, width: float, height: float) -> W:
    """Give a widget a minimum size, which follows the zoom."""
    follow_theme(widget, lambda: widget.setMinimumSize(units(width), units(height)))
    return widget


def by_keyboard_only(widget: W) -> W:
    """Let only Tab give a widget the focus. After a click on it, the canvas then still gets the keys."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def side_column(widget: W, width: float) -> W:
    """Make a widget a column beside a screen's main part. It grows a little in a large window."""

    def restyle() -> None:
        widget.setMinimumWidth(units(width))
        widget.setMaximumWidth(units(1.5 * width))

    follow_theme(widget, restyle)
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return widget


class _OneLine(QLabel):
    """Shows one line of text, which ends in "…" if it does not fit."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            shortened = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), self.alignment(), shortened)


def label(text: str = "", role: str = "", name: str = "", wrap: bool = False) -> QLabel:
    """Return a label. It never treats its text as HTML, since a file or a model may be called "<b>"."""
    return _plain(QLabel(text, wordWrap=wrap), role, name)


def _plain(made: QLabel, role: str, name: str) -> QLabel:
    made.setObjectName(name)
    made.setTextFormat(Qt.TextFormat.PlainText)
    return styled(made, role)


def text_block(lines: float, text: str = "", role: str = "", name: str = "") -> QLabel:
    """Return a label with room for so many lines, so that its neighbours do not move when its text changes."""
    made = label(text, role, name, wrap=True) if lines >= 2 else _plain(_OneLine(text), role, name)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    if lines >= 2:
        made.setAlignment(Qt.AlignmentFlag.AlignTop)
    return sized(made, height=lines * LINE)


def tooltip(text: str) -> str:
    """Return a text as a tooltip that wraps its lines and is never treated as HTML."""
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"


def announce(widget: QWidget, words: str) -> None:
    """Have a screen reader say some words."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))


def button(text: str, clicked: Callable[[], object], role: str = "", hint: str = "") -> QPushButton:
    """Return a button. Its object name, which tests use, is its text in lower case."""
    made = by_keyboard_only(styled(QPushButton(text, autoDefault=False), role))
    made.setObjectName(text.strip("…").lower())
    made.clicked.connect(lambda: clicked())
    if hint:
        made.setToolTip(tooltip(hint))
    return made


def action(
    parent: QWidget | None,
    name: str,
    text: str,
    effect: Callable[[], object],
    keys: Keys = (),
    icon: str = "",
    checkable: bool = False,
    muted: bool = False,
) -> QAction:
    """Return a command that a menu, a button or some keys can trigger. A `muted` one has a grey icon."""
    made = QAction(text, parent, checkable=checkable)
    made.setObjectName(name)
    is_standard = isinstance(keys, QKeySequence.StandardKey)
    made.setShortcuts(QKeySequence.keyBindings(keys) if is_standard else list(map(QKeySequence, keys)))  # type: ignore[arg-type]
    if shortcut := made.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
        made.setToolTip(f"{made.toolTip()} ({shortcut})")
    made.setIconVisibleInMenu(False)
    if icon:
        give_icon(made, icon, muted)
    made.triggered.connect(lambda: effect())
    return made


def tool(offered: QAction, role: str = "") -> QToolButton:
    """Return a button that shows an action's icon. It is visible only while the action is."""
    made = by_keyboard_only(named(styled(QToolButton(), role), offered.text().strip("…")))
    made.setDefaultAction(offered)
    size_icon(made, TINY_ICON if role == "tiny" else ICON)
    offered.visibleChanged.connect(lambda: made.setVisible(offered.isVisible()))
    return made


def drop_down(name: str, items: Sequence[str] = (), characters: int = 0) -> QComboBox:
    """Return a drop-down list that is as wide as so many characters, or else as its longest item."""
    made = by_keyboard_only(named(QComboBox(minimumContentsLength=characters, maxVisibleItems=16), name))
    policy = QComboBox.SizeAdjustPolicy
    made.setSizeAdjustPolicy(policy.AdjustToMinimumContentsLengthWithIcon if characters else policy.AdjustToContents)
    made.addItems(items)
    return made


def slider(name: str, most: int = 0) -> QSlider:
    made = QSlider(Qt.Orientation.Horizontal)
    made.setMaximum(most)
    return by_keyboard_only(named(made, name))


def divider() -> QFrame:
    return styled(QFrame(), "rule")


def row(*parts: LayoutPart, stretch: Sequence[int] = (), gap: float = GAP, margin: float = 0) -> QBoxLayout:
    return spaced(_filled(QHBoxLayout(), parts, stretch), gap, margin)


def column(*parts: LayoutPart, stretch: Sequence[int] = (), gap: float = GAP, margin: float = 0) -> QBoxLayout:
    return spaced(_filled(QVBoxLayout(), parts, stretch), gap, margin)


def spaced(layout: L, gap: float, margin: float = 0) -> L:
    """Give a layout a gap and a margin, which follow the zoom."""

    def restyle() -> None:
        layout.setSpacing(units(gap))
        layout.setContentsMargins(*[units(margin)] * 4)

    follow_theme(layout, restyle)
    return layout


def _filled(layout: QBoxLayout, parts: Sequence[LayoutPart], stretch: Sequence[int]) -> QBoxLayout:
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


def container(layout: QLayout, role: str = "") -> QFrame:
    """Return a widget that holds a layout, so that its parts can be shown, hidden or styled together."""
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def stretch_first_column(tree: QTreeWidget) -> None:
    """Show a tree as a flat table, in which the first column takes the width that the others leave."""
    tree.setRootIsDecorated(False)
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)


def counted(count: int, noun: str) -> str:
    """Return a number with its noun, such as "1 row" or "2,000 rows"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def naming_the_first(statement: str, problems: Sequence[Exception]) -> str:
    """Follow a statement about some problems with the only one, or with the first as an example."""
    return f"{statement}: {problems[0]}" if len(problems) == 1 else f"{statement}, such as {problems[0]}"
