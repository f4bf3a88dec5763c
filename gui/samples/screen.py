"""The user's digits and their sets of symbols: choose one, make one, and pool them with others'."""

import os
import re
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QInputDialog

from gui.parts.page_actions import PageActions
from gui.parts.screen import Screen
from gui.samples.exercise import Exercise
from gui.samples.gallery import Gallery, left_out
from gui.samples.symbol_panel import SymbolPanel
from gui.samples.trash import throw_samples_away
from gui.state.sample_set import SampleSet
from gui.state.state import State
from gui.widgets.builders import beside, button, choice, counted, holding, row
from gui.widgets.cards import Invitation
from gui.widgets.dialogs import ask_where_to_save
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
        self._state, self._samples = state, state.handwriting.digits
        self._sets: list[SymbolSet | None] = [None]  # the first is the user's digits
        self._about: SymbolSet | None = None
        self._chooser, self._teaching = choice("Set of samples", characters=15), button(TEACH, self._exercise)
        self._exporting = button(
            "Export…", self._export, "flat", "Save all of these samples as one zip, to pool with others."
        )
        self._renaming, self._deleting = (
            button("Rename set…", self._rename, "flat"),
            button("Delete set…", self._delete, "flat"),
        )
        new = button("New set…", self._make_set, hint="Teach it symbols of your own.")
        others = button("Import…", self._ask_and_import, "flat"), self._exporting, self._renaming, self._deleting
        self.tools = holding(row(self._chooser, new, self._teaching, None, *others))
        self._offers = button(TEACH, self._exercise), button("Teach it new symbols…", self._make_set)
        self._invitation = Invitation("No samples yet", "", *self._offers)
        self._gallery, self._panel = Gallery(self._samples, self._invitation), beside(SymbolPanel(state), WIDE)
        self.setLayout(row(self._panel, self._gallery, stretch=(1, 3), gap=PADDING))
        self.main = self._gallery.list
        self._chooser.activated.connect(lambda index: self._choose(self._sets[index]))
        self._panel.changed.connect(state.handwriting.notice_changes)
        state.handwriting.looked_again.connect(self._follow_sets)
        self._panel.trained.connect(lambda: self.drawing_wanted.emit() if self.isVisible() else None)
        self._samples.shown_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._choose(self._about)

    def _follow_sets(self) -> None:
        if symbol_sets() != self._sets[1:] or (self._about and self._about.renaming):
            self._choose(self._about)

    def _choose(self, wanted: SymbolSet | None) -> None:
        self._sets = [None, *symbol_sets()]
        self._about = next((each for each in self._sets if each and wanted and each.key == wanted.key), None)
        self._chooser.clear()
        self._chooser.addItems([each.name if each else "My digits" for each in self._sets])
        self._chooser.setCurrentIndex(self._sets.index(self._about))
        self._samples.shown_changed.disconnect(self._refresh)
        self._samples = self._state.handwriting.samples_of(self._about)
        self._samples.shown_changed.connect(self._refresh)
        if self._about and self._about.renaming and not self._samples.is_working:
            self._samples.finish_renaming(self._about.renaming, self._follow_sets)
        self._samples.load() if self._samples.samples is None else self._refresh()

    def _refresh(self) -> None:
        about, has_samples = self._about, self._samples.has_samples
        if about and not os.path.isdir(about.path):  # it has just been deleted
            self._choose(None)
            self._state.handwriting.notice_changes()
            return
        if about:
            self._panel.show_set(about)
        self._panel.setVisible(about is not None)
        self.main = self._panel.main if about else self._gallery.list
        self._gallery.show_set(self._samples, self._panel.symbols if about else DIGIT_LABELS)
        for_digits = "When it misreads you, click the bar that it should be, and your digit is kept here."
        self._invitation.words.setText("Draw a few of each symbol, or drop pictures here." if about else for_digits)
        for offer in self._offers:
            offer.setVisible(about is None)
        self._teaching.setVisible(about is None and has_samples)
        self._exporting.setVisible(has_samples)
        self._renaming.setVisible(about is not None)
        self._deleting.setVisible(about is not None or has_samples)
        self._deleting.setText("Delete set…" if about else "Forget all…")

    def take_dropped(self, paths: list[str]) -> bool:
        """A dropped file may be deleted as soon as the drop returns, so it is read first."""
        if paths and all(map(_is_an_export, paths)):
            self._import(paths)
            self._samples.wait()
        elif paths and self._about:
            self._panel.add_files(paths, are_fleeting=True)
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
        about = self._about
        assert about is not None
        name, accepted = QInputDialog.getText(self, "Rename the set", "Name:", text=about.name)
        if accepted:
            with self._state.messages.reporting():
                self._choose(rename_set(about.key, name))

    def _delete(self) -> None:
        about, own = self._about, self._samples
        if about:
            throw_samples_away(self, own, [about.path], f'the set "{about.name}"')
        else:
            throw_samples_away(self, own, own.store.path.glob("*"), "all of your digits")

    def _export(self) -> None:
        about, store, messages = self._about, self._samples.store, self._state.messages
        name = " ".join(re.findall(r"\w+", about.name)) if about else "handwriting"  # it names the writer on import
        if path := ask_where_to_save(self, "Export samples", f"{name or 'symbols'}.zip", "Zip archive"):
            self._samples.work_on(
                lambda: write_archive(store.read()[0], path, about and set_at(about.key)),
                lambda _: messages.mention(f"Exported to {path.name}."),
            )

    def _ask_and_import(self) -> None:
        paths = QFileDialog.getOpenFileNames(self, "Import samples", filter="Zip archives (*.zip)")[0]
        if all(map(_is_an_export, paths)):
            self._import(paths)
        elif self._about:
            self._panel.add_files(paths)
        else:
            self._state.messages.tell("A zip of pictures or data goes into a set of symbols. Choose or make one first.")

    def _import(self, paths: list[str]) -> None:
        """Digits go to the digits. Symbols go to the set that is shown, or else to one of their own set's name."""
        shown = self._about
        homes: dict[str, Store | InklingError] = {}
        for path in paths:
            try:
                homes[path] = self._home_for(set_in_archive(path), shown).store
            except InklingError as error:
                homes[path] = error
        if paths:
            self._samples.work_on(lambda: [_imported(*each) for each in homes.items()], self._report)

    def _home_for(self, theirs: SymbolSet | None, shown: SymbolSet | None) -> SampleSet:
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
        (self._state.messages.tell if any(troubles) else self._state.messages.mention)(" ".join(reports))


def _is_an_export(path: str) -> bool:
    """Any zip that is not one of a folder. Importing it tells what may be wrong with it."""
    with suppress(InklingError):
        if is_zipped_folder(path):
            return False
    return path.lower().endswith(".zip")


def _imported(path: str, place: Store | InklingError) -> tuple[str, bool]:
    """What happened, and whether that was trouble."""
    try:
        if isinstance(place, InklingError):
            raise place
        added, problems = place.import_archive(path)
    except InklingError as error:
        return f"{error}.", True
    return f"{Path(path).name}: {counted(added, 'new sample')}.{left_out(problems)}", bool(problems)
