"""Slides back through the last run."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from gui.state.training import Training
from gui.widgets.builders import label, row, sized, slider, text_block, tip
from gui.widgets.painted import RIGHT


class ReplaySlider(QWidget):
    def __init__(self, training: Training) -> None:
        super().__init__()
        self._training, self._slider, self._where = (
            training,
            slider("Replay the run"),
            sized(text_block(1, role="small"), 10),
        )
        self._where.setAlignment(RIGHT)
        self._slider.setPageStep(5)
        self._slider.setToolTip(tip("Slide back to see the network as it was earlier in the last run."))
        self._slider.valueChanged.connect(training.look_back)
        self.setLayout(row(label("Replay", "small"), self._slider, self._where, stretch=(0, 1)))
        for signal in (training.progressed, training.ended, training.moment_changed):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        training, moment = self._training, self._training.moment
        moments = training.replay.moments if training.run and not training.is_running else []
        if len(moments) < 2 or training.run is None:
            self.hide()
            return
        place = next((place for place, each in enumerate(moments) if each is moment), len(moments))
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(len(moments))
            self._slider.setValue(place)
        self._where.setText(
            f"epoch {round(moment.done * training.run.recipe.epochs, 2):.3g}"
            if moment and place < len(moments)
            else "the end"
        )
        if self.parentWidget():  # until then it would open as a window of its own
            self.show()
