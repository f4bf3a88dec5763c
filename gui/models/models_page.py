"""Every run that has been kept: compare, rename, delete, import and export them."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QFileDialog, QHeaderView, QInputDialog, QTreeWidget, QTreeWidgetItem, QWidget

from gui.state.state import State
from gui.widgets.builders import button, column, counted, label, named, row, tip
from gui.widgets.curves import MARKER_SIGNS, Curves
from gui.widgets.dialogs import ask_where_to_save, throw_away
from gui.widgets.theme import colours
from network.models import library
from network.models.library import Entry
from network.models.model import Card, read_card, read_model
from network.training.command import differences
from network.training.personal import discard_personal_models
from network.training.recipes import Recipe, further

_HINT = "Select several, with Ctrl or Shift, to lay their curves over each other."


class ModelsPage(QWidget):
    further_wanted = Signal(Recipe)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, answering = state, state.answering
        self._entries: list[Entry] = []
        self.table = named(QTreeWidget(), "Models")
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Name", "Validation", "MNIST test", "Epochs", "Made"])
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.table.itemSelectionChanged.connect(self._show_selection)
        self.key = named(QTreeWidget(), "How the selected runs differ")
        self.key.setHeaderHidden(True)
        self.key.setRootIsDecorated(False)
        self.key.setColumnCount(3)
        self.key.header().setStretchLastSection(False)  # so that a long line scrolls
        self.key.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.key.setFixedHeight(4 * self.fontMetrics().height() + 16)
        self.curves, self.status = Curves(), label(_HINT, wrap=True)
        self.use = button("&Use", lambda: answering.choose(self._selected()[0].path))
        self.table.itemActivated.connect(self.use.click)
        self.further = button("Train &further", self._guarded(self._train_further))
        self.rename = button("&Rename…", self._guarded(self._rename))
        self.delete = button("&Delete…", self._guarded(self._delete))
        self.export = button("&Export…", self._guarded(self._export))
        imports = button("&Import…", self._guarded(self._import))
        buttons = row(self.use, self.further, self.rename, self.delete, None, imports, self.export)
        self.setLayout(column(self.table, buttons, self.status, self.curves, self.key, stretch=(2, 0, 0, 3)))
        answering.library_changed.connect(lambda: self._fill() if self.isVisible() else None)

    def _guarded(self, work: Callable[[], None]) -> Callable[[], None]:
        def attempt() -> None:
            self.status.setText(_HINT)
            with self._state.messages.reporting():
                work()
            self._state.answering.notice_library()

        return attempt

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _selected(self) -> list[Entry]:
        return [
            entry
            for line, entry in enumerate(self._entries)
            if (item := self.table.topLevelItem(line)) and item.isSelected()
        ]

    def _fill(self) -> None:
        selected = {entry.path for entry in self._selected()} or {self._state.answering.path}
        self.table.clear()
        entries, problems = library.survey()
        self._entries = [*entries, Entry(library.SHIPPED_PATH, read_card(library.SHIPPED_PATH))]
        self._entries += [
            Entry(Path(each.path), Card(name=Path(each.path).name, status="unreadable")) for each in problems
        ]
        for path, card in self._entries:
            scores = [f"{card.scores[key]:.2%}" if key in card.scores else "" for key in ("validation", "mnist_test")]
            epochs = f"{len(card.curves)}" + f", {card.status}" * (card.status != "finished")
            made = datetime.fromisoformat(card.created).astimezone().strftime("%Y-%m-%d %H:%M")
            item = QTreeWidgetItem(self.table, [card.name, *scores, epochs, made])
            told = (f"{each.label}: {each.show(card.recipe.get(name))}." for name, each in Recipe.declared().items())
            item.setToolTip(0, tip(" ".join(told)))
            item.setSelected(path in selected)
        if problems:
            self.status.setText(f"{counted(len(problems), 'model')} cannot be read, such as {problems[0]}")
        self._show_selection()

    def _show_selection(self) -> None:
        selected = self._selected()
        training = self._state.training
        in_training = training.run.saved_to if training.run and training.is_running else None
        are_ours = all(entry.path not in (library.SHIPPED_PATH, in_training) for entry in selected)
        for part in (self.use, self.further, self.export):
            part.setEnabled(len(selected) == 1)
        self.rename.setEnabled(len(selected) == 1 and are_ours)
        self.delete.setEnabled(bool(selected) and are_ours)
        self.curves.show_runs([entry.card.curves for entry in selected])
        self.key.clear()
        series = colours(self).series
        for number, (entry, own) in enumerate(
            zip(selected, differences([each.card.recipe for each in selected]), strict=True)
        ):
            settings = ", ".join(f"{Recipe.declared()[name].label.lower()} {text}" for name, text in own.items())
            settings = settings or ("the same settings" if len(selected) > 1 else "")
            item = QTreeWidgetItem(self.key, [MARKER_SIGNS[number % len(series)], entry.card.name, settings])
            item.setForeground(0, QColor(series[number % len(series)]))
            item.setToolTip(2, tip(settings))

    def _train_further(self) -> None:
        path = self._selected()[0].path
        self.further_wanted.emit(further(library.SHIPPED if path == library.SHIPPED_PATH else str(path)))

    def _rename(self) -> None:
        path, card = self._selected()[0]
        name, accepted = QInputDialog.getText(self, "Rename", "Name:", text=card.name)
        if accepted:
            library.rename(path, name)

    def _delete(self) -> None:
        doomed = self._selected()
        what = f'"{doomed[0].card.name}"' if len(doomed) == 1 else counted(len(doomed), "model")
        throw_away(self, [entry.path for entry in doomed], what)
        discard_personal_models()

    def _export(self) -> None:
        entry = self._selected()[0]
        if path := ask_where_to_save(self, "Export the model", "model.npz", "Inkling model"):
            library.check_destination(path)
            read_model(entry.path).save(path)
            self.status.setText(f"Exported to {path.name}.")

    def _import(self) -> None:
        paths, _ = QFileDialog.getOpenFileNames(self, "Import models", filter="Inkling models (*.npz);;All files (*)")
        for path in paths:
            with self._state.messages.reporting():
                library.add(library.load_reading_model(Path(path)))
