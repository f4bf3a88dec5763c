"""The training dialog. It does not block the window, so the user can draw while it trains."""

from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from gui.models.evaluate_page import EvaluatePage
from gui.models.models_page import ModelsPage
from gui.state.state import State
from gui.training.train_page import TrainPage
from gui.widgets.builders import column
from gui.widgets.dialogs import confirm
from gui.widgets.model_chooser import ModelChooser
from gui.widgets.notice import Notice


class Studio(QDialog):
    def __init__(self, state: State, chooser: ModelChooser, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Training studio")
        self._training, self._train, models = state.training, TrainPage(state), ModelsPage(state)
        models.further_wanted.connect(self._train.show_recipe)
        models.further_wanted.connect(lambda: self.open_at("train"))
        self._pages = {"train": self._train, "models": models, "evaluate": EvaluatePage(state, chooser)}
        self.tabs = QTabWidget()
        for name, page in self._pages.items():
            self.tabs.addTab(page, name.capitalize())
        self.setLayout(column(self.tabs, Notice()))
        self.resize(720, 500)
        self._stand_beside(window)

    def _stand_beside(self, window: QWidget) -> None:
        """Clear of the answer, which is on the window's right, and of the canvas too if the screen allows."""
        screen, frame = window.screen().availableGeometry(), window.frameGeometry()
        fits_right = frame.right() + self.width() <= screen.right()
        left = frame.right() if fits_right else max(screen.left(), frame.left() - self.width())
        self.move(left, max(screen.top(), min(frame.top() + 60, screen.bottom() - self.height() - 80)))

    def open_at(self, page: str) -> None:
        self.tabs.setCurrentWidget(self._pages[page])
        self.show()
        self.raise_()
        self.activateWindow()
        if page == "train":
            self._train.start.setFocus()

    def may_close(self) -> bool:
        question = "Stop the training? Its best epoch so far is kept under Models."
        return not self._training.is_running or confirm(self, question, "Stop training")

    def reject(self) -> None:
        """Esc and the close button both end up here, whereas Esc skips closeEvent."""
        if self.may_close():
            super().reject()

    def done(self, result: int) -> None:
        super().done(result)
        self._training.stop(wait=True)
        self._training.look_away()
