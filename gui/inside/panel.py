"""The "Look inside" panel: a tab for each view."""

from PySide6.QtWidgets import QTabWidget

from gui.inside.ideal_view import IdealView
from gui.inside.signal_view import SignalView
from gui.inside.step_view import StepView
from gui.inside.view import ExampleFinder
from gui.inside.why_view import WhyView
from gui.state.state import State


class InsidePanel(QTabWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setAccessibleName("Look inside")
        finder = ExampleFinder(state.messages)
        self._why = WhyView(state, finder)
        self.addTab(SignalView(state, finder), "The signal")
        self.addTab(self._why, "Why?")
        self.addTab(StepView(state), "One step")
        self.addTab(IdealView(state), "Ideal digits")

    def compare_with(self, output: int) -> None:
        if self.isVisible():
            self.setCurrentWidget(self._why)
            self._why.compare_with(output)
