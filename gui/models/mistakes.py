"""A model's confusion matrix. Each cell opens the samples behind it."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from gui.parts.words import called
from gui.state.background import Background
from gui.state.document import Page
from gui.state.state import State
from gui.widgets.builders import beside, counted, holding, label, named, row, text_block
from gui.widgets.cards import Card, copy_button
from gui.widgets.data_chooser import DataChooser
from gui.widgets.painted import CENTRED, LEFT
from gui.widgets.shading import shaded
from gui.widgets.theme import NARROW, PADDING, faded, follow_look, look, units
from gui.widgets.tile_list import TileList
from network.data.sets import symbol_sets
from network.data.sources import labelled_samples
from network.ink.marks import Mark
from network.models.model import Model
from network.reading.evaluation import Evaluation, evaluate
from network.reading.labelling import doubt_about

MANY_LABELS = 14
OTHER = "not found, split wrongly or beside a wrong sign"
USUAL = ""  # the data that suits the model


class Mistakes(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._background = state, Background(state.messages)
        self._evaluated: tuple[Model, str] | None = None
        self.evaluation: Evaluation | None = None
        self._marks: list[Mark] = []
        self._data = DataChooser("The data to test on", self._known_data)
        self.tools = holding(row(label(" Tested on", "muted"), self._data))
        self._score, self._count = label(role="answer"), text_block(2, role="muted", name="score")
        self.table = table = named(QTableWidget(), "Confusion matrix")
        table.setShowGrid(False)
        table.setTabKeyNavigation(False)
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        for header in (table.horizontalHeader(), table.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setHighlightSections(False)
        table.setProperty("role", "matrix")
        self._title, self._hint = label(role="strong", name="cell", wrap=True), text_block(2, role="small")
        self._samples = TileList("The samples in the chosen cell", 6.25, has_captions=False)
        key = text_block(1, "Each row is what was written. Each column is what it was read as.", "small")
        matrix = Card(
            row(self._score, self._count, copy_button(), stretch=(0, 1), gap=PADDING), table, key, stretch=(0, 1)
        )
        side = beside(Card(self._title, self._samples, self._hint, stretch=(0, 1)), NARROW)
        self.setLayout(row(matrix, side, stretch=(3, 1), gap=PADDING))
        self._count.setAlignment(LEFT)
        self._data.textChanged.connect(self._evaluate_again)
        table.currentCellChanged.connect(self._open_cell)
        self._samples.opened.connect(self._put_on_canvas)
        self._background.ended.connect(lambda: self._count.setText("It could not be tested on this."))
        state.answering.changed.connect(self._evaluate)
        follow_look(self, self._fill)

    def _known_data(self) -> dict[str, str]:
        if not self._state.answering.settled.is_of_symbols:
            return {USUAL: "MNIST's test digits"}
        return {USUAL: "Samples that it trained on"} | {str(each.path): each.name for each in symbol_sets()}

    def showEvent(self, event: QShowEvent) -> None:
        self._evaluate()

    def _evaluate_again(self) -> None:
        self._evaluated = None
        self._state.messages.tell("")
        self._evaluate()

    def _evaluate(self) -> None:
        answering = self._state.answering
        model = answering.settled if self._state.training.shown else answering.model
        if self._evaluated and self._evaluated[0].labels != model.labels and self._data.text() != USUAL:
            self._data.setText(USUAL)  # which evaluates
        data = self._data.text()
        if not self.isVisible() or self._evaluated == (model, data):
            return
        self._evaluated, self.evaluation = (model, data), None
        self._data.refill()
        self._fill()
        notes, source = list[object](), self._data.currentText()

        def work() -> Evaluation:
            samples = labelled_samples(data, notes.append, notes.append) if data else model.known_samples("test")
            if data and (doubt := doubt_about(samples)):
                notes.append(f"{source}: {doubt}.")
            return evaluate(model, samples, source, notes.append)

        def show(evaluation: Evaluation) -> None:
            self.evaluation = evaluation
            self._fill()
            if notes:
                self._state.messages.tell(f"{notes[0]}" + f" ({len(notes) - 1} more like this)" * (len(notes) > 1))

        self._background.start(work, show)

    def _fill(self) -> None:
        table, evaluation, colours = self.table, self.evaluation, look.colours
        self._truths = list(evaluation.per_class) if evaluation else []
        table.setRowCount(len(self._truths))
        table.setColumnCount(0)
        self._score.setText(f"{evaluation.accuracy:.2%}" if evaluation else "")
        if evaluation is None:
            self._count.setText("Testing…")
            self._open_cell(-1, -1)
            return
        seen = f"\nIt was trained on {evaluation.trained_on:,} of them." if evaluation.trained_on else ""
        self._count.setText(f"{sum(evaluation.right):,} of {evaluation.count:,} are read right{seen}")
        used = evaluation.columns_in_use
        table.setColumnCount(used + 1)
        table.setHorizontalHeaderLabels([*evaluation.columns[:used], "right"])
        table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        table.setVerticalHeaderLabels([evaluation.columns[truth] for truth in self._truths])
        table.horizontalHeader().setMinimumSectionSize(units(5.5 if used < MANY_LABELS else 3.5))
        table.verticalHeader().setMinimumSectionSize(units(2.75))
        for line, truth in enumerate(self._truths):
            counts = evaluation.confusion[truth, :used].tolist()
            for answer, text in enumerate(
                [
                    *(str(count or "") for count in counts),
                    f"{100 * counts[truth] // int(evaluation.confusion[truth].sum())}%",
                ]
            ):
                table.setItem(line, answer, item := QTableWidgetItem(text))
                item.setTextAlignment(CENTRED)
                if answer < used:
                    colour = colours.positive if answer == truth else colours.negative
                    item.setBackground(faded(colour, evaluation.shade_of(truth, answer)))
        wrong = np.where(np.eye(*evaluation.confusion.shape), 0, evaluation.confusion)[self._truths, :used]
        if wrong.size:  # the commonest mistake
            table.setCurrentCell(*map(int, np.unravel_index(wrong.argmax(), wrong.shape)))

    def _open_cell(self, line: int, answer: int) -> None:
        evaluation = self.evaluation
        self._marks, self._what = [], ""
        if evaluation and line >= 0 and 0 <= answer < self.table.columnCount() - 1:
            truth, labels = self._truths[line], evaluation.labels
            self._marks = evaluation.examples.get((truth, answer), [])
            verdict = OTHER if answer == len(labels) else f"read as {called(labels[answer])}"
            self._what = f"Written as {called(labels[truth])}, {verdict}"
            self._title.setText(f"{self._what}\n({counted(int(evaluation.confusion[truth, answer]), 'time')})")
        else:
            self._title.setText("Choose a cell to see its samples." * bool(evaluation))
        self._hint.setText("Click one to draw on it, and see what would put it right." * bool(self._marks))
        self._samples.show_tiles([self._what] * len(self._marks), lambda index: shaded(self._marks[index].frame))

    def _put_on_canvas(self, index: int) -> None:
        self._state.files.show(Page(self._marks[index].ink, self._what, is_own=False))
