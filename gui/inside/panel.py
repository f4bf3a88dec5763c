"""The "Look inside" panel: a tab for each view."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from gui.inside.ideal_view import IdealView
from gui.inside.signal_view import SignalView
from gui.inside.step_view import StepView
from gui.inside.view import ExampleFinder
from gui.inside.why_view import WhyView
from gui.inside.xor_view import XorView
from gui.reader import Reader


class InsidePanel(QTabWidget):
    failed = Signal(str)

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.setAccessibleName("Look inside")
        finder = ExampleFinder(self)
        self.signal, self.why = SignalView(reader, finder), WhyView(reader, finder)
        self.step, self.xor, self.ideal = StepView(reader), XorView(), IdealView(reader)
        self.addTab(self.signal, "The signal")
        self.addTab(self.why, "Why?")
        self.addTab(self.step, "One step")
        self.addTab(self.xor, "XOR")
        self.addTab(self.ideal, "Ideal digits")
        for source in (finder, self.step.background, self.ideal.background):
            source.failed.connect(self.failed)

    def compare_with(self, output: int) -> None:
        if self.isVisible():
            self.setCurrentWidget(self.why)
            self.why.compare_with(output)
