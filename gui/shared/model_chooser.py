"""Shows which model answers, and lets the user choose another."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStyleOptionViewItem,
)

from gui.state.answering import AnsweringModel, ModelChoice
from gui.widgets.builders import LINE, at_least, by_keyboard_only, counted, named, styled, tooltip
from gui.widgets.painted import LEFT, paint_box, paint_text
from gui.widgets.theme import CONTROL, Font, font, theme, units
from gui.widgets.tile_list import Index

NARROWEST, WIDTH = 24, 40
ABOUT = Qt.ItemDataRole.AccessibleDescriptionRole


def in_brief(choice: ModelChoice) -> str:
    """Say what a model reads, and how well."""
    if choice.card is None:
        return "as it is at this moment of training"
    if choice.is_taught:
        return "a copy that you have taught"
    scores = choice.card.scores
    layers = choice.card.recipe.get("layers")
    if "mnist_test" in scores:
        return f"reads digits, {scores['mnist_test']:.1%} right"
    what = f"has {layers[-1]} possible answers" if isinstance(layers, list) and layers else "not tested"
    return f"{what}, {scores['validation']:.1%} right" if "validation" in scores else what


def in_full(choice: ModelChoice) -> str:
    """Say what a model reads, how well, and how many neurons it has."""
    words = in_brief(choice)
    match choice.card.recipe.get("layers") if choice.card and not choice.is_taught else None:
        case [_, *hidden, _] if all(isinstance(size, int) for size in hidden):
            words += f" · {counted(sum(hidden), 'neuron') if hidden else 'no hidden layer'}"
    return words


class _TwoLines(QStyledItemDelegate):
    """Paints an item of the list: the model's name, and a description under it."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(units(WIDTH), units(2 * LINE + 1.5))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            paint_box(painter, QRectF(option.rect), theme.colours.tint, None, units(0.75))
        line = QRectF(option.rect).adjusted(units(0.75), units(0.75), -units(0.75), 0)
        line.setHeight(units(LINE))
        paint_text(painter, line, index.data(), theme.colours.ink, Font.STRONG, LEFT)
        paint_text(painter, line.translated(0, line.height()), index.data(ABOUT), theme.colours.muted, Font.SMALL, LEFT)


class ModelChooser(QComboBox):
    def __init__(self, answering: AnsweringModel) -> None:
        super().__init__(maxVisibleItems=10)
        by_keyboard_only(at_least(named(self, "Model"), NARROWEST, CONTROL))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setItemDelegate(_TwoLines(self))
        self._answering = answering
        self._choices: list[ModelChoice] = []
        self.activated.connect(lambda index: answering.take(self._choices[index]))
        answering.library_changed.connect(self._fill)
        answering.changed.connect(self._follow)
        self._fill()

    def sizeHint(self) -> QSize:
        return QSize(units(WIDTH), units(CONTROL))

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = QRectF(self.rect()).adjusted(units(1.375), 0, -units(3.5), 0)
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            paint_text(painter, room, self.currentText(), theme.colours.ink, Font.BODY, LEFT)
            room.setLeft(room.left() + self.fontMetrics().horizontalAdvance(self.currentText()) + units(1))
            words = in_brief(self._choices[self.currentIndex()])
            for each in (words, words.rpartition(", ")[2]):  # or else the score alone
                if QFontMetrics(font(Font.SMALL)).horizontalAdvance(each) <= room.width():
                    paint_text(painter, room, each, theme.colours.muted, Font.SMALL, LEFT)
                    break

    def showPopup(self) -> None:
        self._answering.notice_library()
        super().showPopup()

    def _follow(self) -> None:
        if not self._answering.choice.is_like(self._choices[self.currentIndex()]):
            self._fill()

    def _fill(self) -> None:
        self._choices = self._answering.choices()
        current = self._answering.choice
        self.clear()
        for place, each in enumerate(self._choices):
            self.addItem(each.name)
            self.setItemData(place, in_full(each), ABOUT)
        self.setCurrentIndex(next((place for place, each in enumerate(self._choices) if each.is_like(current)), 0))
        self.setAccessibleDescription(in_full(current))
        self.setToolTip(tooltip(f"The model that answers: {current.name}\n{in_full(current)}"))


class NeuronsOffButton(QPushButton):
    """Warns on every screen that some neurons are off. A click switches them on again."""

    def __init__(self, answering: AnsweringModel) -> None:
        super().__init__()
        by_keyboard_only(styled(self, "warning")).setObjectName("altered")
        self.setToolTip("Switch them all on again")
        self._answering = answering
        self.clicked.connect(lambda: answering.switch_off(()))
        answering.changed.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        self.setText(f"{counted(len(self._answering.off), 'neuron')} off  ×")
        self.setAccessibleName(f"{counted(len(self._answering.off), 'neuron')} off. Switch all on")
        self.setVisible(bool(self._answering.off))
