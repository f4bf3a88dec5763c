"""Provides the slider that goes back through the last training run."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from gui.state.training import Training
from gui.widgets.builders import label, row, sized, slider, text_block, tooltip
from gui.widgets.painted import RIGHT


class ReplaySlider(QWidget):
    def __init__(self, training: Training) -> None:
        super().__init__()
        self._training = training
        self._slider = slider("Replay the run")
        self._epoch = sized(text_block(1, role="small"), 10)
        self._epoch.setAlignment(RIGHT)
        self._slider.setPageStep(5)
        self._slider.setToolTip(tooltip("Slide back to see the network as it was earlier in the last run."))
        self._slider.valueChanged.connect(training.show_replay_at)
        self.setLayout(row(label("Replay", "small"), self._slider, self._epoch, stretch=(0, 1)))
        for signal in (training.progressed, training.ended, training.moment_changed):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        training = self._training
        moment = self._training.moment
        moments = training.replay.moments if training.run and not training.is_running else []
        if len(moments) < 2 or training.run is None:
            self.hide()
            return
        place = next((place for place, each in enumerate(moments) if each is moment), len(moments))
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(len(moments))
            self._slider.setValue(place)
        if moment and place < len(moments):
            self._epoch.setText(f"epoch {round(moment.done * training.run.recipe.epochs, 2):.3g}")
        else:
            self._epoch.setText("the end")
        if self.parentWidget():  # until then it would open as a window of its own
            self.show()
