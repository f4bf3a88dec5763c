"""Every run that has been kept: compare, rename, delete, import and export them."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHeaderView, QInputDialog, QTreeWidget, QTreeWidgetItem, QWidget

from gui.models.notes import Notes
from gui.models.report import MOST_RUNS, as_pdf, report, tested
from gui.state.background import Background
from gui.state.state import State
from gui.widgets.builders import button, column, counted, holding, named, row, text_block, tip
from gui.widgets.cards import Card
from gui.widgets.dialogs import ask_where_to_save, throw_away
from gui.widgets.keys import control_key
from gui.widgets.painted import LEFT, RIGHT
from gui.widgets.run_charts import RunCharts
from gui.widgets.theme import PADDING
from network.errors import InklingError
from network.files import write_csv, written_whole
from network.models import library, model
from network.models.library import Entry
from network.reading.evaluation import Evaluation
from network.training.comparing import FIGURES, as_table, differing_settings, figures_of, named_curves
from network.training.personal import discard_personal_models
from network.training.recipes import Recipe, further

NAMED = 3  # of the settings in which runs differ. The tooltip has them all.


class Comparison(QWidget):
    further_wanted = Signal(Recipe)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._entries: list[Entry] = []
        self.table = table = named(QTreeWidget(), "Models")
        table.setRootIsDecorated(False)
        table.setHeaderLabels(list(FIGURES))
        for place, meaning in enumerate(FIGURES.values()):
            table.headerItem().setToolTip(place, meaning)
            table.headerItem().setTextAlignment(place, RIGHT if place > 1 else LEFT)
        table.header().setStretchLastSection(False)
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        table.itemSelectionChanged.connect(self._show_selection)
        table.itemActivated.connect(self._use)
        self._charts, self._differences = RunCharts(names=15), text_block(2, role="small", name="differences")
        self._differences.setAlignment(LEFT)
        self._using = button("Use", self._use, hint="Let this model answer.")
        self._for_one = [
            button("Train further", self._guarded(self._train_further)),
            button("Export…", self._guarded(self._export)),
        ]
        self._renaming = button("Rename…", self._guarded(self._rename))
        self._deleting = button("Delete…", self._guarded(self._delete))
        self._background = Background(state.messages)
        self.notes = Notes()
        self._handing_in = [
            button("Report…", self._guarded(self._report), "flat", "Save the chosen runs as one page of PDF."),
            button("CSV…", self._guarded(self._tabulate), "flat", "Save their figures and curves for a spreadsheet."),
        ]
        self.tools = holding(
            row(self.notes.switch, *self._handing_in, button("Import…", self._guarded(self._import), "flat"), gap=0)
        )
        buttons = row(self._differences, self._using, *self._for_one, self._renaming, self._deleting, stretch=(1,))
        self.setLayout(
            column(Card(table, buttons, stretch=(1, 0)), self._charts, self.notes, stretch=(1, 1), gap=PADDING)
        )
        state.answering.library_changed.connect(lambda: self._fill() if self.isVisible() else None)

    def _guarded(self, work: Callable[[], None]) -> Callable[[], None]:
        def attempt() -> None:
            with self._state.messages.reporting():
                work()
            self._state.answering.notice_library()

        return attempt

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def selected(self) -> list[Entry]:
        lines = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        return [self._entries[line] for line in lines]

    def select(self, paths: list[Path]) -> None:
        for line, entry in enumerate(self._entries):
            if item := self.table.topLevelItem(line):
                item.setSelected(entry.path in paths)

    def _fill(self) -> None:
        selected, (entries, problems) = {entry.path for entry in self.selected()}, library.survey()
        self._entries = [*entries, *(Entry(path, model.read_card(path)) for path in library.BUNDLED.values())]
        self._entries += [
            Entry(Path(each.path), model.Card(name=Path(each.path).name, status="unreadable")) for each in problems
        ]
        selected = selected & {entry.path for entry in self._entries} or {self._state.answering.path}
        with QSignalBlocker(self.table):
            self.table.clear()
            for entry in self._entries:
                item, card = QTreeWidgetItem(self.table, figures_of(entry.card)), entry.card
                made = datetime.fromisoformat(card.created).astimezone().strftime("Made %Y-%m-%d %H:%M.")
                told = (
                    f"{each.label}: {each.show(card.recipe[name])}."
                    for name, each in Recipe.declared().items()
                    if name in card.recipe
                )
                item.setToolTip(0, tip(" ".join([made, *told])))
                for place in range(2, len(FIGURES)):
                    item.setTextAlignment(place, RIGHT)
                item.setSelected(entry.path in selected)
        if problems:
            self._state.messages.tell(f"{counted(len(problems), 'model')} cannot be read, such as {problems[0]}")
        self._show_selection()

    def _show_selection(self) -> None:
        selected, training = self.selected(), self._state.training
        in_training = training.run.saved_to if training.run and training.is_running else None
        is_one = len(selected) == 1 and selected[0].card.status != "unreadable"
        are_ours = bool(selected) and all(
            entry.path not in (*library.BUNDLED.values(), in_training) for entry in selected
        )
        for part in self._for_one:
            part.setVisible(is_one)
        self._using.setVisible(is_one and selected[0].path != self._state.answering.path)
        self._renaming.setVisible(is_one and are_ours)
        self._deleting.setVisible(are_ours)
        for part in self._handing_in:
            part.setEnabled(bool(selected))
        cards = [entry.card for entry in selected]
        self._charts.show_runs(named_curves(cards))
        settings = differing_settings(cards)
        told = [f"{name}: {' / '.join(values)}." for name, values in settings.items()]
        if len(selected) > 1:
            words = "   ".join(told[:NAMED]) + f"   And {len(told) - NAMED} more." * (len(told) > NAMED)
        else:
            words = (
                f"To compare several, {control_key()}-click them."
                if len(self._entries) > len(library.BUNDLED)
                else "Press Train… to make your own."
            )
        self._differences.setText(words or "Their other settings are the same.")
        self._differences.setToolTip(tip("\n".join(told)) if told else "")

    def _use(self) -> None:
        self._state.answering.choose(self.selected()[0].path)

    def _train_further(self) -> None:
        path = self.selected()[0].path
        self.further_wanted.emit(further(library.reference_to(path)))

    def _rename(self) -> None:
        path, card = self.selected()[0]
        name, accepted = QInputDialog.getText(self, "Rename", "Name:", text=card.name)
        if accepted:
            library.rename(path, name)

    def _delete(self) -> None:
        doomed = self.selected()
        what = f'"{doomed[0].card.name}"' if len(doomed) == 1 else counted(len(doomed), "model")
        throw_away(self, [entry.path for entry in doomed], what)
        discard_personal_models()

    def _export(self) -> None:
        entry = self.selected()[0]
        if path := ask_where_to_save(self, "Export the model", "model.npz", "Inkling model"):
            library.check_destination(path)
            model.read_model(entry.path).save(path)
            self._state.messages.mention(f"Exported to {path.name}.")

    def _report(self) -> None:
        if len(paths := [entry.path for entry in self.selected()]) > MOST_RUNS:
            raise InklingError(f"one page holds at most {MOST_RUNS} runs: choose fewer")
        student, sentences = self.notes.written()
        if (target := ask_where_to_save(self, "Save the report", "report.pdf", "PDF")) is None:
            return
        models = list(map(model.read_model, paths))

        def save(evaluations: list[Evaluation | None]) -> None:
            with self._state.messages.reporting():
                with written_whole(target) as file:
                    file.write(as_pdf(report(models, evaluations, student, sentences)))
                self._state.messages.mention(f"Saved as {target.name}.")

        self._state.messages.mention("Testing them for the report…")
        self._background.start(lambda: list(map(tested, models)), save)

    def _tabulate(self) -> None:
        if path := ask_where_to_save(self, "Save the figures and curves", "runs.csv", "CSV table"):
            write_csv(as_table([entry.card for entry in self.selected()]), path)
            self._state.messages.mention(f"Saved as {path.name}.")

    def _import(self) -> None:
        paths, _ = QFileDialog.getOpenFileNames(self, "Import models", filter="Inkling models (*.npz);;All files (*)")
        for path in paths:
            with self._state.messages.reporting():
                library.add(library.load_reading_model(Path(path)))
