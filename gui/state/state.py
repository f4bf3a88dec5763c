"""All that the screens share."""

from PySide6.QtCore import QObject

from gui.state.answering import AnsweringModel
from gui.state.background import Background
from gui.state.document import Document
from gui.state.files import Files
from gui.state.handwriting import Handwriting
from gui.state.live_reading import LiveReading
from gui.state.messages import Messages
from gui.state.page_keeper import PageKeeper
from gui.state.page_store import PageStore
from gui.state.training import Training


class State(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.messages, self.document, self.training = Messages(self), Document(self), Training(self)
        self.document.set_aside.connect(self.messages.mention)
        self.handwriting = Handwriting(self.messages)
        self.answering = AnsweringModel(self.handwriting, self.training, self.messages)
        self.live = LiveReading(self.document, self.answering, self.messages)
        store = PageStore()
        self.files = Files(self.document, self.answering, store, self.messages)
        self.keeper = PageKeeper(self.document, self.files, store, self.messages)

    def shut_down(self) -> None:
        """Stop and await every thread. A run under way keeps its best epoch."""
        self.keeper.shut_down()
        self.training.stop(wait=True)
        for background in self.findChildren(Background):
            background.shut_down()
