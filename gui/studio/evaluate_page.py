"""A model's confusion matrix. Each cell opens the digits behind it."""

import math
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from gui.answerer import Answerer
from gui.background import Background
from gui.document import Document, Page
from gui.files import DATA_FILTER
from gui.model_chooser import ModelChooser
from gui.theme import colours, faded
from gui.tiles import FrameList
from gui.widgets import button, column, label, named, row
from network.data.records import CLASS_LABELS, FrameTable
from network.data.sources import labelled_records
from network.errors import FileError
from network.evaluation import COLUMNS, OTHER, Evaluation, evaluate
from network.files import Pulse
from network.ink.drawing import Drawing
from network.ink.marks import Frame, Mark, to_bytes
from network.model import Model
from network.recognizer import class_name


class EvaluatePage(QWidget):
    def __init__(self, answerer: Answerer, document: Document) -> None:
        super().__init__()
        self._answerer, self._document = answerer, document
        self._data = "mnist"
        self._evaluated: tuple[Model, str] | None = None
        self.evaluation: Evaluation | None = None
        self._marks: list[Mark] = []
        self._background = Background(self)
        self.status, self.caption = label(wrap=True), label(wrap=True)
        self._background.failed.connect(self.status.setText)
        self.matrix = named(QTableWidget(0, len(COLUMNS) + 1), "Confusion matrix")
        self.matrix.setTabKeyNavigation(False)
        self.matrix.setHorizontalHeaderLabels([*COLUMNS, "right"])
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
            button("File…", self._pick_file),
            button("Folder…", self._pick_folder),
        )
        heading = row(label("Model"), ModelChooser(answerer), label("on"), *sources, None)
        self.setLayout(column(heading, self.status, self.matrix, self.caption, self.digits, stretch=(0, 0, 3, 0, 1)))
        answerer.changed.connect(self._evaluate)

    def showEvent(self, event: QShowEvent) -> None:
        self._evaluate()

    def _pick_file(self) -> None:
        self.use_data(QFileDialog.getOpenFileName(self, "Labelled data", filter=DATA_FILTER)[0])

    def _pick_folder(self) -> None:
        self.use_data(QFileDialog.getExistingDirectory(self, "A folder with a subfolder for each label"))

    def use_data(self, data: str) -> None:
        if data:
            self._data, self._evaluated = data, None
            self._evaluate()

    def _evaluate(self) -> None:
        model, data = self._answerer.personal or self._answerer.base, self._data
        if not self.isVisible() or self._evaluated == (model, data):
            return
        self._evaluated, self.evaluation = (model, data), None
        self.status.setText("Reading…")
        self.matrix.setRowCount(0)
        notes: list[object] = []

        def work(pulse: Pulse) -> Evaluation:
            records = labelled_records(data, notes.append, pulse)
            if isinstance(records, FrameTable) and records.doubt:
                notes.append(f"{Path(data).name}: {records.doubt}")
            evaluation = evaluate(model, records, pulse)
            if not evaluation.count:
                raise FileError(data, "nothing in it could be read")
            return evaluation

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
        self.matrix.setRowCount(len(self._classes))
        self.matrix.setVerticalHeaderLabels([CLASS_LABELS[truth] for truth in self._classes])
        for line, (truth, share) in enumerate(evaluation.per_class.items()):
            counts = evaluation.confusion[truth].tolist()
            for answer, text in enumerate([*(str(count or "") for count in counts), f"{share:.1%}"]):
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if answer < len(counts):
                    depth = 0.45 * math.log1p(counts[answer]) / math.log1p(sum(counts))
                    item.setBackground(
                        faded(
                            theme.positive if answer == truth else theme.negative, depth * (1 if answer == truth else 2)
                        )
                    )
                self.matrix.setItem(line, answer, item)
        self._open_cell(-1, -1)

    def _open_cell(self, line: int, answer: int) -> None:
        self._marks = []
        self.caption.setText("Choose a cell to see its digits.")
        if self.evaluation and line >= 0 and answer <= OTHER:
            truth = self._classes[line]
            self._marks = self.evaluation.examples.get((truth, answer), [])
            verdict = "split wrongly or not found" if answer == OTHER else f"read as {class_name(answer)}"
            count = self.evaluation.confusion[truth, answer]
            self._title = f"Labelled {class_name(truth)}, {verdict}"
            self.caption.setText(
                f"{self._title}: {count:,}." + " Click one to put it on the canvas." * bool(self._marks)
            )
        self.digits.show_frames([mark.frame for mark in self._marks])

    def _put_on_canvas(self, index: int) -> None:
        if 0 <= index < len(self._marks):
            mark = self._marks[index]
            ink = mark.ink if isinstance(mark.ink, Drawing) else Frame(to_bytes(mark.frame))
            self._document.show(Page(ink, self._title, is_own=False))
