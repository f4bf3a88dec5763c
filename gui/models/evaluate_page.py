"""A model's confusion matrix. Each cell opens the digits behind it."""

import math
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from gui.state.background import Background
from gui.state.document import Page
from gui.state.state import State
from gui.widgets.builders import button, column, label, named, row
from gui.widgets.dialogs import ask_for_data
from gui.widgets.model_chooser import ModelChooser
from gui.widgets.theme import colours, faded
from gui.widgets.tiles import FrameList
from network.data.sources import labelled_samples
from network.ink.marks import Mark
from network.models.model import Model
from network.reading.evaluation import Evaluation, evaluate
from network.reading.reading import spoken


class EvaluatePage(QWidget):
    def __init__(self, state: State, chooser: ModelChooser) -> None:
        super().__init__()
        self._answering, self._document = state.answering, state.document
        self._messages = state.messages
        self._data = "mnist"
        self._evaluated: tuple[Model, str] | None = None
        self.evaluation: Evaluation | None = None
        self._marks: list[Mark] = []
        self._background = Background(state.messages)
        self.status, self.caption = label(wrap=True), label(wrap=True)
        self.matrix = named(QTableWidget(), "Confusion matrix")
        self.matrix.setTabKeyNavigation(False)
        self.matrix.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.matrix.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        for header in (self.matrix.horizontalHeader(), self.matrix.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setMinimumSectionSize(self.fontMetrics().height())
        # The usual blue of a selection would pass for "right".
        self.matrix.setStyleSheet(
            "::item:selected { border: 2px solid palette(text); color: palette(text); background: transparent }"
        )
        self.matrix.currentCellChanged.connect(self._open_cell)
        self.digits = FrameList("The digits in the chosen cell", 42)
        self.digits.currentRowChanged.connect(self._put_on_canvas)
        sources = (
            button("MNIST test set", lambda: self.use_data("mnist")),
            button("File…", lambda: self.use_data(ask_for_data(self, "Labelled data"))),
            button("Folder…", lambda: self.use_data(ask_for_data(self, "", folder=True))),
        )
        heading = row(label("Model"), chooser, label("on"), *sources, None)
        self.setLayout(column(heading, self.status, self.matrix, self.caption, self.digits, stretch=(0, 0, 3, 0, 1)))
        state.answering.changed.connect(self._evaluate)

    def showEvent(self, event: QShowEvent) -> None:
        self._evaluate()

    def use_data(self, data: str) -> None:
        if data:
            self._data, self._evaluated = data, None
            self._messages.tell("")
            self._evaluate()

    def _evaluate(self) -> None:
        model, data = self._answering.settled, self._data
        if not self.isVisible() or self._evaluated == (model, data):
            return
        self._evaluated, self.evaluation = (model, data), None
        self.status.setText(f"{model.card.name}, on {Path(data).name}…")
        self.matrix.setRowCount(0)
        notes: list[object] = []

        def work() -> Evaluation:
            return evaluate(model, labelled_samples(data, notes.append, notes.append), data)

        self._background.start(work, lambda evaluation: self._show(evaluation, model, notes))

    def _show(self, evaluation: Evaluation, model: Model, notes: list[object]) -> None:
        self.evaluation, theme = evaluation, colours(self)
        source = "the MNIST test set" if self._data == "mnist" else Path(self._data).name
        more = f" ({len(notes) - 1} more like this)" * (len(notes) > 1)
        self.status.setText(
            f"{model.card.name} reads {evaluation.accuracy:.2%} of {source}: "
            f"{sum(evaluation.right):,} of {evaluation.count:,}. "
            "Rows are what a digit was, columns what it was read as. Blue is right, orange wrong."
            + (f"\n{notes[0]}{more}" if notes else "")
        )
        self._classes = list(evaluation.per_class)
        self.matrix.setColumnCount(len(evaluation.columns) + 1)
        self.matrix.setHorizontalHeaderLabels([*evaluation.columns, "right"])
        self.matrix.setRowCount(len(self._classes))
        self.matrix.setVerticalHeaderLabels([evaluation.labels[truth] for truth in self._classes])
        for line, (truth, share) in enumerate(evaluation.per_class.items()):
            counts = evaluation.confusion[truth].tolist()
            for answer, text in enumerate([*(str(count or "") for count in counts), f"{share:.1%}"]):
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if answer < len(counts):
                    depth = 0.45 * math.log1p(counts[answer]) / math.log1p(sum(counts))
                    is_right = answer == truth
                    item.setBackground(faded(theme.positive, depth) if is_right else faded(theme.negative, 2 * depth))
                self.matrix.setItem(line, answer, item)
        self._open_cell(-1, -1)

    def _open_cell(self, line: int, answer: int) -> None:
        self._marks = []
        self.caption.setText("Choose a cell to see its digits.")
        if self.evaluation and line >= 0 and answer < len(self.evaluation.columns):
            truth, names = self._classes[line], list(map(spoken, self.evaluation.labels))
            self._marks = self.evaluation.examples.get((truth, answer), [])
            verdict = "split wrongly or not found" if answer == len(names) else f"read as {names[answer]}"
            count = self.evaluation.confusion[truth, answer]
            self._title = f"Dataset {names[truth]}, {verdict}"
            self.caption.setText(
                f"{self._title}: {count:,}." + " Click one to put it on the canvas." * bool(self._marks)
            )
        self.digits.show_frames([mark.frame for mark in self._marks])

    def _put_on_canvas(self, index: int) -> None:
        if 0 <= index < len(self._marks):
            self._document.show(Page(self._marks[index].ink, self._title, is_own=False))
