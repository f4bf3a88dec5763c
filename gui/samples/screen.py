"""The kept samples: relabel, delete, export and import them."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog

from gui.parts.page_actions import PageActions
from gui.parts.screen import Screen
from gui.samples.exercise import Exercise
from gui.state.state import State
from gui.widgets.builders import action, button, choice, counted, holding, row, text_block
from gui.widgets.cards import Card, Invitation, show_only
from gui.widgets.dialogs import ask_where_to_save, throw_away
from gui.widgets.shading import shaded
from gui.widgets.theme import CONTROL
from gui.widgets.tiles import TileList
from network.data.dataset import Sample
from network.data.formats.archive import write_archive
from network.errors import FileError, InklingError
from network.home import home
from network.reading.reading import spoken, symbol


class SamplesScreen(Screen):
    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self._state, self._set = state, state.handwriting.digits
        self._shown: list[Sample] = []
        self._list, self._summary = TileList("Samples", 7), text_block(CONTROL / 2.25, role="muted", name="summary")
        self._list.setSelectionMode(TileList.SelectionMode.ExtendedSelection)
        self._list.addAction(deleting := action(self, "delete samples", "Delete", self._delete, ["Del", "Backspace"]))
        deleting.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._relabelling, self._deleting = (
            choice("Relabel the chosen samples", characters=11),
            button("Delete…", self._delete),
        )
        self._relabelling.setPlaceholderText("Relabel as…")
        self._exporting = button("Export…", self._export, "flat", "Save all samples as one zip, to pool with others.")
        self._forgetting = button("Forget all…", self._forget, "flat")
        teach = "Teach it my handwriting…"
        self._teaching = button(teach, self._exercise)
        self.tools = holding(
            row(
                self._teaching, button("Import…", self._ask_and_import, "flat"), self._exporting, self._forgetting, None
            )
        )
        self._full = Card(
            row(self._summary, self._relabelling, self._deleting, stretch=(1,)), self._list, stretch=(0, 1)
        )
        words = "When it misreads you, click the right bar, and your digit is kept here.\nOr write a few now."
        self._empty = Card(Invitation("No samples yet", words, button(teach, self._exercise)))
        self.setLayout(row(self._full, self._empty))
        self.main = self._list
        self._list.selectionModel().selectionChanged.connect(self._follow_selection)
        self._relabelling.activated.connect(self._relabel)
        self._set.shown_changed.connect(self._fill)

    def showEvent(self, event: QShowEvent) -> None:
        if self._set.samples is None:
            self._set.load()

    def _fill(self) -> None:
        samples = self._set.samples or []
        if samples is not self._shown:
            self._shown = samples
            self._list.show_tiles(
                [symbol(str(each.label)) for each in samples], lambda index: shaded(samples[index].ink.frame)
            )
        is_empty = not (self._set.has_samples or self._set.is_working)
        show_only(self._empty if is_empty else self._full, self._empty, self._full)
        for part in (self._teaching, self._exporting, self._forgetting):
            part.setVisible(not is_empty)
        self._follow_selection()

    def _selected(self) -> list[Sample]:
        return [self._shown[index] for index in self._list.chosen]

    def _follow_selection(self) -> None:
        count, self._labels = len(self._list.chosen), self._state.answering.chosen.labels
        self._relabelling.clear()
        self._relabelling.addItems(list(map(spoken, self._labels)))
        for part in (self._relabelling, self._deleting):
            part.setVisible(count > 0)
        summary = (
            f"{count:,} chosen" if count else f"{counted(len(self._shown), 'sample')}, kept on this computer only."
        )
        self._summary.setText("Working…" if self._set.is_busy else summary + _left_out(self._set.problems))

    def _exercise(self) -> None:
        dialog = Exercise(self._state, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _relabel(self, answer: int) -> None:
        relabelled = [each._replace(label=self._labels[answer]) for each in self._selected()]
        self._set.work_on(lambda: self._set.store.keep(relabelled), lambda _: None)

    def _delete(self) -> None:
        if doomed := self._selected():
            throw_away(self, map(self._set.store.path_of, doomed), counted(len(doomed), "sample"), self._set.work_on)

    def _forget(self) -> None:
        throw_away(self, (home() / self._set.store.place).glob("*"), "all of your samples", self._set.work_on)

    def _export(self) -> None:
        if path := ask_where_to_save(self, "Export samples", "handwriting.zip", "Zip archive"):
            store = self._set.store
            self._set.work_on(
                lambda: write_archive(store.read()[0], path),
                lambda _: self._state.messages.mention(f"Exported to {path.name}."),
            )

    def _ask_and_import(self) -> None:
        if paths := QFileDialog.getOpenFileNames(self, "Import samples", filter="Zip archives (*.zip)")[0]:
            self._set.work_on(lambda: [self._import(path) for path in paths], self._report)

    def _import(self, path: str) -> tuple[str, bool]:
        try:
            added, problems = self._set.store.import_archive(path)
        except InklingError as error:
            return f"{error}.", True
        return f"{Path(path).name}: {counted(added, 'new sample')}.{_left_out(problems)}", bool(problems)

    def _report(self, outcomes: list[tuple[str, bool]]) -> None:
        reports, troubles = zip(*outcomes, strict=True)
        (self._state.messages.tell if any(troubles) else self._state.messages.mention)(" ".join(reports))


def _left_out(problems: list[FileError]) -> str:
    return f" {len(problems)} could not be read, such as {problems[0]}." if problems else ""
