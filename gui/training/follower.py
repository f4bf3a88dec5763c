"""Lets the canvas answer with the model in training, and afterwards with any moment of that run."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QSlider, QWidget

from gui.state.state import State
from gui.widgets.builders import column, label, named, row, tip
from gui.widgets.tiles import Tile


class Follower(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.follow = QCheckBox("&Watch it learn on the canvas")
        self.follow.setChecked(True)
        self.follow.setToolTip(tip("While it trains, the canvas and Look inside use the network as it is so far."))
        self.follow.clicked.connect(state.training.watch)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Replay the run")
        self.slider.setEnabled(False)
        self.slider.setPageStep(5)
        self.slider.setToolTip(tip("Slide back to see how the network read your drawing earlier in the run."))
        self.slider.valueChanged.connect(state.training.look_back)
        # On a small screen the dialog covers the canvas, so the drawing and its reading are repeated here.
        self.frame, self.verdict = Tile("Your drawing", 44), label()
        self.verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        controls = row(self.follow, label("   Replay"), self.slider, stretch=(0, 0, 1))
        layout = row(self.frame, column(self.verdict, controls), stretch=(0, 1))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        state.live.changed.connect(self._show_reading)
        for signal in (state.training.progressed, state.training.shown_changed, state.training.ended):
            signal.connect(self._follow_run)
        self._show_reading()

    def _show_reading(self) -> None:
        reading, found = self._state.live.reading, self._state.live.found
        self.frame.show_frame(found.mark.frame if found else None)
        if found:
            self.verdict.setText(f"{self._state.answering.name}: reads {reading.text} ({reading.in_words()})")
        else:
            self.verdict.setText("Draw a digit in the main window, to see how the network reads it as it learns.")

    def _follow_run(self) -> None:
        training = self._state.training
        self.follow.setChecked(training.is_watched)
        self.slider.setEnabled(not training.is_running and len(training.replay.moments) > 1)
        if not training.is_running and training.shown is None:
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(training.replay.moments))
                self.slider.setValue(self.slider.maximum())
