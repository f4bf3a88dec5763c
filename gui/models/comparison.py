"""Lists every model, and lets the user compare, rename, delete, import and export them."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QInputDialog, QTreeWidget, QTreeWidgetItem, QWidget

from gui.models.report import MOST_RUNS, as_pdf, report, tested
from gui.models.report_notes import ReportNotes
from gui.shared.spreadsheet_export import FILE_TYPES, write_sheets
from gui.state.background import Saving
from gui.state.state import State
from gui.widgets.builders import (
    button,
    column,
    container,
    counted,
    named,
    naming_the_first,
    row,
    stretch_first_column,
    text_block,
    tooltip,
)
from gui.widgets.dialogs import ask_where_to_save, move_to_trash
from gui.widgets.keyboard import control_key
from gui.widgets.painted import LEFT, RIGHT
from gui.widgets.panels import Panel
from gui.widgets.run_charts import RunCharts
from gui.widgets.theme import PADDING
from network.errors import InklingError
from network.evaluation.accuracy import Evaluation
from network.files import written_whole
from network.models import library, model
from network.models.library import LibraryEntry
from network.training.comparing import FIGURES, as_sheet, differing_settings, figures_of, named_curves
from network.training.personal import discard_personal_models
from network.training.recipes import Recipe, further

NAMED = 3  # of the settings in which runs differ. The tooltip has them all.


class Comparison(QWidget):
    further_wanted = Signal(Recipe)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._entries: list[LibraryEntry] = []
        self.table = table = named(QTreeWidget(), "Models")
        table.setHeaderLabels(list(FIGURES))
        for place, meaning in enumerate(FIGURES.values()):
            table.headerItem().setToolTip(place, meaning)
            table.headerItem().setTextAlignment(place, RIGHT if place > 1 else LEFT)
        stretch_first_column(table)
        table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        table.itemSelectionChanged.connect(self._show_selection)
        table.itemActivated.connect(self._use)
        self._charts = RunCharts(names=15)
        self._differences = text_block(2, role="small", name="differences")
        self._differences.setAlignment(LEFT)
        self._using = button("Use", self._use, hint="Let this model answer.")
        self._for_one = [
            button("Train further", self._guarded(self._train_further)),
            button("Export…", self._guarded(self._export)),
        ]
        self._renaming = button("Rename…", self._guarded(self._rename))
        self._deleting = button("Delete…", self._guarded(self._delete))
        self.notes = ReportNotes()
        self._handing_in = [
            button("Report…", self._guarded(self._report), "flat", "Save the chosen runs as a one-page PDF."),
            button("Spreadsheet…", self._guarded(self._save_spreadsheet), "flat", "Save their scores and curves."),
        ]
        importing = button("Import…", self._guarded(self._import), "flat")
        self.tools = container(row(self.notes.switch, *self._handing_in, importing, gap=0))
        buttons = row(self._differences, self._using, *self._for_one, self._renaming, self._deleting, stretch=(1,))
        models = Panel(table, buttons, stretch=(1, 0))
        self.setLayout(column(models, self._charts, self.notes, stretch=(1, 1), gap=PADDING))
        state.answering.library_changed.connect(lambda: self._fill() if self.isVisible() else None)

    def _guarded(self, work: Callable[[], None]) -> Callable[[], None]:
        """Wrap a command, so that its errors are shown and the list is brought up to date after it."""

        def attempt() -> None:
            with self._state.messages.reporting():
                work()
            self._state.answering.notice_library()

        return attempt

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def selected(self) -> list[LibraryEntry]:
        lines = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        return [self._entries[line] for line in lines]

    def select(self, paths: list[Path]) -> None:
        for line, entry in enumerate(self._entries):
            if item := self.table.topLevelItem(line):
                item.setSelected(entry.path in paths)

    def _fill(self) -> None:
        selected = {entry.path for entry in self.selected()}
        entries, problems = library.entries_and_problems()
        self._entries = [*entries, *(LibraryEntry(path, model.read_card(path)) for path in library.BUNDLED.values())]
        self._entries += [
            LibraryEntry(Path(each.path), model.Card(name=Path(each.path).name, status="unreadable"))
            for each in problems
        ]
        selected = selected & {entry.path for entry in self._entries} or {self._state.answering.path}
        with QSignalBlocker(self.table):
            self.table.clear()
            for entry in self._entries:
                item = QTreeWidgetItem(self.table, figures_of(entry.card))
                card = entry.card
                made = datetime.fromisoformat(card.created).astimezone().strftime("Made %Y-%m-%d %H:%M.")
                told = (
                    f"{each.label}: {each.show(card.recipe[name])}."
                    for name, each in Recipe.declared().items()
                    if name in card.recipe
                )
                item.setToolTip(0, tooltip(" ".join([made, *told])))
                for place in range(2, len(FIGURES)):
                    item.setTextAlignment(place, RIGHT)
                item.setSelected(entry.path in selected)
        if problems:
            self._state.messages.tell(naming_the_first(f"{counted(len(problems), 'model')} cannot be read", problems))
        self._show_selection()

    def _show_selection(self) -> None:
        selected = self.selected()
        training = self._state.training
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
            words = "   ".join(told[:NAMED])
            if len(told) > NAMED:
                words += f"   And {len(told) - NAMED} more."
        elif len(self._entries) > len(library.BUNDLED):
            words = f"To compare several, {control_key()}-click them."
        else:
            words = "Press Train… to make your own."
        self._differences.setText(words or "Their other settings are the same.")
        self._differences.setToolTip(tooltip("\n".join(told)) if told else "")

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
        entries = self.selected()
        what = f'"{entries[0].card.name}"' if len(entries) == 1 else counted(len(entries), "model")
        move_to_trash(self, [entry.path for entry in entries], what)
        discard_personal_models()

    def _export(self) -> None:
        entry = self.selected()[0]
        if path := ask_where_to_save(self, "Export the model", "model.npz", "Inkling model"):
            library.check_destination(path)
            model.read_model(entry.path).save(path)
            self._state.messages.mention(f"Exported to {path.name}.")

    def _report(self) -> None:
        paths = [entry.path for entry in self.selected()]
        if len(paths) > MOST_RUNS:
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
        Saving(self._state.messages).start(lambda: list(map(tested, models)), save)

    def _save_spreadsheet(self) -> None:
        if path := ask_where_to_save(self, "Save the scores and curves", "runs.xlsx", *FILE_TYPES):
            write_sheets([as_sheet([entry.card for entry in self.selected()])], path)
            self._state.messages.mention(f"Saved as {path.name}.")

    def _import(self) -> None:
        paths, _ = QFileDialog.getOpenFileNames(self, "Import models", filter="Inkling models (*.npz);;All files (*)")
        for path in paths:
            with self._state.messages.reporting():
                library.add(library.load_reading_model(Path(path)))
