"""Names the model that answers, and offers the others."""

from PySide6.QtWidgets import QComboBox, QPushButton

from gui.state.answering import AnsweringModel, Choice
from gui.widgets.builders import by_keyboard_only, counted, named, sized, styled, tip


class ModelChooser(QComboBox):
    def __init__(self, answering: AnsweringModel) -> None:
        super().__init__(maxVisibleItems=16)
        by_keyboard_only(sized(named(self, "Model"), width=29))
        self._answering = answering
        self._choices: list[Choice] = []
        self.activated.connect(lambda index: answering.take(self._choices[index]))
        answering.library_changed.connect(self._fill)
        answering.changed.connect(self._follow)
        self._fill()

    def showPopup(self) -> None:
        self._answering.notice_library()
        super().showPopup()

    def _follow(self) -> None:
        if self._answering.choice != self._choices[self.currentIndex()]:
            self._fill()

    def _fill(self) -> None:
        self._choices, current = self._answering.choices(), self._answering.choice
        self.clear()
        self.addItems([each.name for each in self._choices])
        self.setCurrentIndex(self._choices.index(current) if current in self._choices else 0)
        self.setToolTip(tip(f"The model that answers: {current.name}"))


class AlteredSign(QPushButton):
    """Shows on every screen that neurons are off, and switches them on again."""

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
