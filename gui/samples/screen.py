"""Lays out the Samples screen, where the user chooses, makes, imports and exports sets of samples."""

import os
import re
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QInputDialog

from gui.samples.exercise import Exercise
from gui.samples.gallery import Gallery, left_out
from gui.samples.symbol_editor import SymbolEditor
from gui.samples.trash import trash_samples
from gui.shared.page_actions import PageActions
from gui.shared.screen import Screen
from gui.state.sample_set import SampleSet
from gui.state.state import State
from gui.widgets.builders import button, container, counted, drop_down, row, side_column
from gui.widgets.dialogs import ask_where_to_save
from gui.widgets.panels import Invitation
from gui.widgets.theme import PADDING, WIDE
from network.data.dataset import DIGIT_LABELS
from network.data.formats.archive import set_in_archive, write_archive
from network.data.sets import SymbolSet, add_symbols, new_set, rename_set, set_at, symbol_sets
from network.data.sources import is_zipped_folder
from network.data.store import Store
from network.errors import InklingError
from network.models.library import SHIPPED_PATH

TEACH = "Teach it my handwriting…"


class SamplesScreen(Screen):
    uses_the_model = False

    def __init__(self, state: State, page: PageActions) -> None:
        super().__init__()
        self._state = state
        self._samples = state.handwriting.digits
        self._sets: list[SymbolSet | None] = [None]  # the first is the user's digits
        self._symbol_set: SymbolSet | None = None
        self._chooser = drop_down("Set of samples", characters=15)
        self._teaching = button(TEACH, self._exercise)
        self._exporting = button(
            "Export…", self._export, "flat", "Save all of these samples as one zip, to share with others."
        )
        self._renaming = button("Rename set…", self._rename, "flat")
        self._deleting = button("Delete set…", self._delete, "flat")
        new = button("New set…", self._make_set, hint="Teach it symbols of your own.")
        others = button("Import…", self._ask_and_import, "flat"), self._exporting, self._renaming, self._deleting
        self.tools = container(row(self._chooser, new, self._teaching, None, *others))
        self._offers = button(TEACH, self._exercise), button("Teach it new symbols…", self._make_set)
        self._invitation = Invitation("No samples yet", "", *self._offers)
        self._gallery = Gallery(self._samples, self._invitation)
        self._editor = side_column(SymbolEditor(state), WIDE)
        self.setLayout(row(self._editor, self._gallery, stretch=(1, 3), gap=PADDING))
        self.main = self._gallery.list
        self._chooser.activated.connect(lambda index: self._choose(self._sets[index]))
        self._editor.changed.connect(state.handwriting.notice_changes)
        state.handwriting.looked_again.connect(self._follow_sets)
        self._editor.trained.connect(lambda: self.drawing_wanted.emit() if self.isVisible() else None)
        self._samples.shown_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._choose(self._symbol_set)

    def _follow_sets(self) -> None:
        if symbol_sets() != self._sets[1:] or (self._symbol_set and self._symbol_set.renaming):
            self._choose(self._symbol_set)

    def _choose(self, wanted: SymbolSet | None) -> None:
        """Show a set of symbols, or the user's digits for None."""
        self._sets = [None, *symbol_sets()]
        self._symbol_set = next((each for each in self._sets if each and wanted and each.key == wanted.key), None)
        self._chooser.clear()
        self._chooser.addItems([each.name if each else "My digits" for each in self._sets])
        self._chooser.setCurrentIndex(self._sets.index(self._symbol_set))
        self._samples.shown_changed.disconnect(self._refresh)
        self._samples = self._state.handwriting.samples_of(self._symbol_set)
        self._samples.shown_changed.connect(self._refresh)
        if self._symbol_set and self._symbol_set.renaming and not self._samples.is_working:
            self._samples.finish_renaming(self._symbol_set.renaming, self._follow_sets)
        if self._samples.samples is None:
            self._samples.load()
        else:
            self._refresh()

    def _refresh(self) -> None:
        symbol_set = self._symbol_set
        has_samples = self._samples.has_samples
        if symbol_set and not os.path.isdir(symbol_set.path):  # it has just been deleted
            self._choose(None)
            self._state.handwriting.notice_changes()
            return
        if symbol_set:
            self._editor.show_set(symbol_set)
        self._editor.setVisible(symbol_set is not None)
        self.main = self._editor.main if symbol_set else self._gallery.list
        self._gallery.show_set(self._samples, self._editor.symbols if symbol_set else DIGIT_LABELS)
        for_digits = "When it misreads you on Draw, click the digit, say what it is, and press Teach it."
        self._invitation.words.setText(
            "Draw a few of each symbol, or drop pictures here." if symbol_set else for_digits
        )
        for offer in self._offers:
            offer.setVisible(symbol_set is None)
        self._teaching.setVisible(symbol_set is None and has_samples)
        self._exporting.setVisible(has_samples)
        self._renaming.setVisible(symbol_set is not None)
        self._deleting.setVisible(symbol_set is not None or has_samples)
        self._deleting.setText("Delete set…" if symbol_set else "Forget all…")

    def take_dropped(self, paths: list[str]) -> bool:
        """Add dropped files to a set. They are read at once, since they may be deleted when the drop is over."""
        if paths and all(map(_is_an_export, paths)):
            self._import(paths)
            self._samples.wait()
        elif paths and self._symbol_set:
            self._editor.add_files(paths, are_temporary=True)
        else:
            return False
        return True

    def _exercise(self) -> None:
        if self._state.answering.chosen.is_of_symbols:
            self._state.answering.choose(SHIPPED_PATH)
        dialog = Exercise(self._state, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _make_set(self) -> None:
        name, accepted = QInputDialog.getText(self, "A new set of symbols", "Name, such as Shapes:")
        if accepted:
            with self._state.messages.reporting():
                self._choose(new_set(name))
                self.main.setFocus()

    def _rename(self) -> None:
        symbol_set = self._symbol_set
        assert symbol_set is not None
        name, accepted = QInputDialog.getText(self, "Rename the set", "Name:", text=symbol_set.name)
        if accepted:
            with self._state.messages.reporting():
                self._choose(rename_set(symbol_set.key, name))

    def _delete(self) -> None:
        symbol_set = self._symbol_set
        own = self._samples
        if symbol_set:
            trash_samples(self, own, [symbol_set.path], f'the set "{symbol_set.name}"')
        else:
            trash_samples(self, own, own.store.path.glob("*"), "all of your digits")

    def _export(self) -> None:
        symbol_set = self._symbol_set
        store = self._samples.store
        messages = self._state.messages
        # The file's name becomes the writer's name when someone imports it.
        name = " ".join(re.findall(r"\w+", symbol_set.name)) if symbol_set else "handwriting"
        if path := ask_where_to_save(self, "Export samples", f"{name or 'symbols'}.zip", "Zip archive"):
            self._samples.work_to_the_end(
                lambda: write_archive(store.read()[0], path, symbol_set and set_at(symbol_set.key)),
                lambda _: messages.mention(f"Exported to {path.name}."),
            )

    def _ask_and_import(self) -> None:
        paths = QFileDialog.getOpenFileNames(self, "Import samples", filter="Zip archives (*.zip)")[0]
        if all(map(_is_an_export, paths)):
            self._import(paths)
        elif self._symbol_set:
            self._editor.add_files(paths)
        else:
            self._state.messages.tell("A zip of pictures or data goes into a set of symbols. Choose or make one first.")

    def _import(self, paths: list[str]) -> None:
        """Import zips of samples, each into the set that `_home_for` chooses."""
        shown = self._symbol_set
        homes: dict[str, Store | InklingError] = {}
        for path in paths:
            try:
                homes[path] = self._home_for(set_in_archive(path), shown).store
            except InklingError as error:
                homes[path] = error
        if paths:
            self._samples.work_on(lambda: [_imported(*each) for each in homes.items()], self._report)

    def _home_for(self, theirs: SymbolSet | None, shown: SymbolSet | None) -> SampleSet:
        """Return where a zip's samples go. Symbols go to the set that is shown, or else to one of their set's name."""
        if theirs is None:
            self._choose(None)
        else:
            namesake = next((each for each in symbol_sets() if each.name == theirs.name), None)
            own = shown or namesake or new_set(theirs.name)
            self._choose(add_symbols(own.key, theirs.symbols))
        return self._samples

    def _report(self, outcomes: list[tuple[str, bool]]) -> None:
        reports, troubles = zip(*outcomes, strict=True)
        self._state.handwriting.notice_changes()
        say = self._state.messages.tell if any(troubles) else self._state.messages.mention
        say(" ".join(reports))


def _is_an_export(path: str) -> bool:
    """Return whether a file is a zip that is not a zipped folder. If it is damaged, importing it will say so."""
    with suppress(InklingError):
        if is_zipped_folder(path):
            return False
    return path.lower().endswith(".zip")


def _imported(path: str, place: Store | InklingError) -> tuple[str, bool]:
    """Import one zip. Return a message about it, and whether that message is a problem."""
    try:
        if isinstance(place, InklingError):
            raise place
        added, problems = place.import_archive(path)
    except InklingError as error:
        return f"{error}.", True
    return f"{Path(path).name}: {counted(added, 'new sample')}.{left_out(problems)}", bool(problems)
