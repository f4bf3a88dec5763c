"""The kept samples: relabel, delete, export and import them."""

from pathlib import Path

from PySide6.QtWidgets import QAbstractItemView, QComboBox, QDialog, QFileDialog, QWidget

from gui.state.state import State
from gui.widgets.builders import button, column, counted, label, named, row
from gui.widgets.dialogs import ask_where_to_save, throw_away
from gui.widgets.notice import Notice
from gui.widgets.tiles import FrameList
from network.data import store
from network.data.dataset import Sample
from network.data.formats.archive import write_archive
from network.errors import FileError
from network.home import stored
from network.reading.reading import spoken, symbol


class Gallery(QDialog):
    def __init__(self, state: State, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("My samples")
        self._handwriting, self._messages = state.handwriting, state.messages
        self.list = FrameList("Samples", 56)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self._follow_selection)
        self.relabel = named(QComboBox(placeholderText="Relabel as…"), "Relabel the selected samples")
        self._labels = state.answering.chosen.labels
        self.relabel.addItems(list(map(spoken, self._labels)))
        self.relabel.activated.connect(self._relabel)
        self.delete = button("&Delete", self._delete)
        self._export = button("&Export…", self._ask_and_export, "Save all samples as one zip, to pool with others.")
        self._forget = button("&Forget my handwriting…", lambda: forget(state, self))
        self.status = label(wrap=True)
        imports = button("&Import…", self._ask_and_import)
        buttons = row(
            self.relabel, self.delete, None, imports, self._export, self._forget, button("Close", self.reject)
        )
        self.setLayout(column(self.status, self.list, Notice(), buttons, stretch=(0, 1)))
        self.resize(720, 440)
        state.handwriting.samples_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        samples, problems = store.stored_samples()
        self._samples = sorted(samples, key=lambda sample: str(sample.label))
        self.list.show_frames(
            [each.ink.frame for each in self._samples], [symbol(str(each.label)) for each in self._samples]
        )
        summary = f"{counted(len(samples), 'sample')}, kept on this computer only."
        if not samples:
            summary = "No samples yet. Correct an answer under the canvas, or import a zip."
        self.status.setText(summary + _left_out(problems))
        self._export.setEnabled(bool(samples))
        self._forget.setEnabled(bool(samples or problems))
        self._follow_selection()

    def _selected(self) -> list[Sample]:
        return [self._samples[index.row()] for index in self.list.selectedIndexes()]

    def _follow_selection(self) -> None:
        self.relabel.setCurrentIndex(-1)
        for part in (self.relabel, self.delete):
            part.setEnabled(bool(self.list.selectedIndexes()))

    def _relabel(self, answer: int) -> None:
        relabelled = [each._replace(label=self._labels[answer]) for each in self._selected()]
        self._handwriting.change(lambda: store.keep(*relabelled))

    def _delete(self) -> None:
        doomed = self._selected()
        paths = [store.path_of(sample) for sample in doomed]
        with self._messages.reporting():
            throw_away(self, paths, counted(len(doomed), "sample"))
        self._handwriting.notice_changes()

    def _ask_and_export(self) -> None:
        if path := ask_where_to_save(self, "Export samples", "handwriting.zip", "Zip archive"):
            with self._messages.reporting():
                write_archive(self._samples, path)
                self.status.setText(f"Exported {counted(len(self._samples), 'sample')} to {path.name}.")

    def _ask_and_import(self) -> None:
        self.import_archives(QFileDialog.getOpenFileNames(self, "Import samples", filter="Zip archives (*.zip)")[0])

    def import_archives(self, paths: list[str]) -> None:
        reports = []

        def take_in() -> None:
            for path in paths:
                with self._messages.reporting():
                    added, problems = store.import_archive(path)
                    reports.append(f"{Path(path).name}: {counted(added, 'new sample')}.{_left_out(problems)}")

        if paths:
            self._handwriting.change(take_in)
            self.status.setText(" ".join(reports))


def forget(state: State, parent: QWidget) -> None:
    with state.messages.reporting():
        throw_away(parent, stored("samples", "*"), "all of your samples")
    state.handwriting.notice_changes()


def _left_out(problems: list[FileError]) -> str:
    return f" {len(problems)} could not be read, such as {problems[0]}." if problems else ""
