"""The training dialog. It does not block the window, so the user can draw while it trains."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from gui.answerer import Answerer
from gui.document import Document
from gui.reader import Reader
from gui.studio.evaluate_page import EvaluatePage
from gui.studio.models_page import ModelsPage
from gui.studio.train_page import TrainPage
from gui.widgets import column, confirm


class Studio(QDialog):
    def __init__(self, answerer: Answerer, document: Document, reader: Reader, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Training studio")
        self.train = TrainPage(answerer, reader)
        self.models = ModelsPage(answerer, self._in_training)
        self.evaluate = EvaluatePage(answerer, document)
        self.models.further_wanted.connect(self._train_further)
        self._pages = {"train": self.train, "models": self.models, "evaluate": self.evaluate}
        self.tabs = QTabWidget()
        for name, page in self._pages.items():
            self.tabs.addTab(page, name.capitalize())
        self.setLayout(column(self.tabs))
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
            self.train.start.setFocus()

    def _in_training(self) -> Path | None:
        return self.train.trainer.run.saved_to if self.train.trainer and self.train.is_running else None

    def _train_further(self, path: Path) -> None:
        self.train.train_further(path)
        self.open_at("train")

    def may_close(self) -> bool:
        question = "Stop the training? Its best epoch so far is kept under Models."
        return not self.train.is_running or confirm(self, question, "Stop training")

    def reject(self) -> None:
        """Esc and the close button both end up here, whereas Esc skips closeEvent."""
        if self.may_close():
            super().reject()

    def done(self, result: int) -> None:
        self.train.abandon()
        super().done(result)
