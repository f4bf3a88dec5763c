"""The kept samples: relabel, delete, export and import them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QAbstractItemView, QComboBox, QDialog, QFileDialog, QWidget

from gui.files import ask_where_to_save
from gui.teaching.teacher import Teacher
from gui.tiles import FrameList
from gui.trash import throw_away
from gui.widgets import button, column, counted, label, named, row
from network.data.records import NOT_A_DIGIT
from network.errors import FileError
from network.recognizer import SYMBOLS, class_name
from network.teaching import samples as store
from network.teaching.samples import Sample


class Gallery(QDialog):
    def __init__(self, teacher: Teacher, forget: Callable[[], None], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("My samples")
        self._teacher = teacher
        self.list = FrameList("Samples", 56)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self._follow_selection)
        self.relabel = named(QComboBox(placeholderText="Relabel as…"), "Relabel the selected samples")
        self.relabel.addItems([class_name(answer) for answer in range(NOT_A_DIGIT + 1)])
        self.relabel.activated.connect(self._relabel)
        self.delete = button("&Delete", self._delete)
        self._export = button("&Export…", self._ask_and_export, "Save all samples as one zip, to pool with others.")
        self._forget = button("&Forget my handwriting…", forget)
        self.status = label(wrap=True)
        imports = button("&Import…", self._ask_and_import)
        buttons = row(
            self.relabel, self.delete, None, imports, self._export, self._forget, button("Close", self.reject)
        )
        self.setLayout(column(self.status, self.list, buttons, stretch=(0, 1)))
        self.resize(720, 440)
        teacher.samples_changed.connect(self._fill)
        teacher.failed.connect(self.status.setText)
        self._fill()

    def _fill(self) -> None:
        samples, problems = store.stored_samples()
        self._samples = sorted(samples, key=lambda sample: sample.label)
        self.list.show_frames(
            [each.mark.frame for each in self._samples], [SYMBOLS[each.label] for each in self._samples]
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
        self._teacher.keep([replace(sample, label=answer) for sample in self._selected()])

    def _delete(self) -> None:
        doomed = self._selected()
        paths = [store.path_of(sample) for sample in doomed]
        self._teacher.change(lambda: throw_away(self, paths, counted(len(doomed), "sample")))

    def _ask_and_export(self) -> None:
        if path := ask_where_to_save(self, "Export samples", "handwriting.zip", "Zip archive"):
            try:
                store.write_archive(self._samples, path)
                self.status.setText(f"Exported {counted(len(self._samples), 'sample')} to {path.name}.")
            except FileError as error:
                self.status.setText(str(error))

    def _ask_and_import(self) -> None:
        self.import_archives(QFileDialog.getOpenFileNames(self, "Import samples", filter="Zip archives (*.zip)")[0])

    def import_archives(self, paths: list[str]) -> None:
        reports = []

        def take_in() -> None:
            for path in paths:
                try:
                    added, problems = store.import_archive(path)
                    reports.append(f"{Path(path).name}: {counted(added, 'new sample')}.{_left_out(problems)}")
                except FileError as error:
                    reports.append(f"{error}.")

        if paths:
            self._teacher.change(take_in)
            self.status.setText(" ".join(reports))


def _left_out(problems: list[FileError]) -> str:
    return f" {len(problems)} could not be read, such as {problems[0]}." if problems else ""
