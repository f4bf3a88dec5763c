"""Lets the canvas answer with the model in training, and afterwards with any moment of that run."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QSlider, QWidget

from gui.answerer import Answerer
from gui.reader import Reader
from gui.studio.trainer import Trainer
from gui.tiles import Tile
from gui.widgets import column, label, named, row, tip
from network.model import Card, Model
from network.replay import Moment


class Follower(QWidget):
    def __init__(self, answerer: Answerer, reader: Reader) -> None:
        super().__init__()
        self._answerer, self._reader = answerer, reader
        self._trainer: Trainer | None = None
        self._shown: Moment | None = None
        self.follow = QCheckBox("&Watch it learn on the canvas")
        self.follow.setChecked(True)
        self.follow.setToolTip(tip("While it trains, the canvas and Look inside use the network as it is so far."))
        self.follow.toggled.connect(self._follow_live)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Replay the run")
        self.slider.setEnabled(False)
        self.slider.setPageStep(5)
        self.slider.setToolTip(tip("Slide back to see how the network read your drawing earlier in the run."))
        self.slider.valueChanged.connect(self._replay)
        # On a small screen the dialog covers the canvas, so the drawing and its reading are repeated here.
        self.frame, self.verdict = Tile("Your drawing", 44), label()
        self.verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        controls = row(self.follow, label("   Replay"), self.slider, stretch=(0, 0, 1))
        layout = row(self.frame, column(self.verdict, controls), stretch=(0, 1))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        answerer.chosen.connect(self.let_go)
        reader.changed.connect(self._show_reading)
        self._show_reading()

    def _show_reading(self) -> None:
        reading, digit = self._reader.reading, self._reader.digit
        self.frame.show_frame(digit.mark.frame if digit else None)
        if digit:
            words = reading.in_words(digit, self._reader.model.gives_shares)
            self.verdict.setText(f"{self._answerer.name}: reads {reading.text} ({words})")
        else:
            self.verdict.setText("Draw a digit in the main window, to see how the network reads it as it learns.")

    def attach(self, trainer: Trainer) -> None:
        self._trainer = trainer
        self.slider.setEnabled(False)
        trainer.progressed.connect(self._follow_live)
        trainer.ended.connect(self._offer_replay)
        self._follow_live()

    def let_go(self) -> None:
        """Give the canvas back to the chosen model."""
        if self._trainer and self._trainer.is_running:
            self.follow.setChecked(False)
        self.slider.setValue(self.slider.maximum())
        self._show(None, "")

    def _follow_live(self) -> None:
        if self._trainer and self._trainer.is_running:
            self._trainer.wants_snapshots = self.follow.isChecked()
            self._show(self._trainer.snapshot if self.follow.isChecked() else None, "In training")

    def _offer_replay(self) -> None:
        assert self._trainer is not None
        self.slider.setMaximum(len(self._trainer.replay.moments))
        self.slider.setEnabled(len(self._trainer.replay.moments) > 1)
        self.let_go()

    def _replay(self, position: int) -> None:
        moments = self._trainer.replay.moments if self._trainer else []
        self._show(moments[position] if position < len(moments) else None, "Replay")

    def _show(self, moment: Moment | None, title: str) -> None:
        if moment is None or self._trainer is None:
            self._answerer.use_preview(None)
        elif moment is not self._shown:
            epochs = moment.done * self._trainer.run.recipe.epochs
            self._answerer.use_preview(Model(moment.network, Card(name=f"{title}, at epoch {epochs:.3f}")))
        self._shown = moment
