"""One set's samples, everyone's or one writer's, to be relabelled or deleted."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QInputDialog

from gui.samples.trash import throw_samples_away
from gui.state.sample_set import SampleSet
from gui.widgets.builders import LINE, action, button, choice, column, counted, holding, row, text_block
from gui.widgets.cards import Card, Invitation, show_only
from gui.widgets.shading import shaded
from gui.widgets.theme import CONTROL
from gui.widgets.tile_list import TileList
from network.data.dataset import ME, Sample, as_writer
from network.errors import FileError
from network.reading.reading import spoken, symbol


def left_out(problems: Sequence[FileError]) -> str:
    return f" {len(problems)} could not be read, such as {problems[0]}." if problems else ""


def offer_writers(box: QComboBox, first: str, samples: Sequence[Sample]) -> None:
    """Fill a list with the samples' writers, after an item that stands for none in particular. Its choice stays."""
    chosen = box.currentData()
    box.clear()
    box.addItem(first, None)
    for writer in sorted({each.whose for each in samples}, key=lambda name: (name != ME, name.casefold())):
        box.addItem(writer, writer)
    box.setCurrentIndex(max(box.findData(chosen), 0))


class Gallery(Card):
    def __init__(self, samples: SampleSet, invitation: Invitation) -> None:
        tiles, summary = TileList("Samples", 7), text_block(CONTROL / LINE, role="muted", name="summary")
        relabelling, deleting = choice("Relabel the chosen samples", characters=11), button("Delete…", self._delete)
        writer = choice("Whose samples are shown", characters=10)
        crediting = button("Written by…", self._credit, hint="Say whose handwriting the chosen samples are.")
        head = row(summary, writer, stretch=(1,))
        full = holding(column(head, tiles, row(None, relabelling, crediting, deleting), stretch=(0, 1)))
        super().__init__(full, invitation)
        self.list, self._summary, self._full, self._invitation = tiles, summary, full, invitation
        self._set, self._relabelling, self._deleting = samples, relabelling, deleting
        self._writer = writer
        self._crediting = crediting
        self._samples: list[Sample] = []
        self._shown: list[Sample] = []
        self._labels: Sequence[str] = ()
        writer.hide()
        writer.activated.connect(self._show_tiles)
        relabelling.setPlaceholderText("Relabel as…")
        relabelling.activated.connect(self._relabel)
        tiles.setSelectionMode(TileList.SelectionMode.ExtendedSelection)
        tiles.selectionModel().selectionChanged.connect(self._follow_selection)
        tiles.addAction(by_key := action(self, "delete samples", "Delete", self._delete, ["Del", "Backspace"]))
        by_key.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def show_set(self, own: SampleSet, labels: Sequence[str]) -> None:
        self._set, self._labels, samples = own, labels, own.samples or []
        if samples is not self._samples:
            self._samples = samples
            self._writer.setVisible(any(each.writer for each in samples))
            offer_writers(self._writer, "Everyone", samples)
            self._show_tiles()
        show_only(self._full if own.has_samples or own.is_working else self._invitation, self._invitation, self._full)
        self._follow_selection()

    def _show_tiles(self) -> None:
        writer = self._writer.currentData()
        shown = self._shown = [each for each in self._samples if writer in (None, each.whose)]
        self.list.show_tiles([symbol(str(each.label)) for each in shown], lambda index: shaded(shown[index].ink.frame))
        self._follow_selection()

    def _selected(self) -> list[Sample]:
        return [self._shown[index] for index in self.list.chosen]

    def _follow_selection(self) -> None:
        count = len(self.list.chosen)
        self._relabelling.clear()
        self._relabelling.addItems(list(map(spoken, self._labels)))
        for part in (self._relabelling, self._crediting, self._deleting):
            part.setVisible(count > 0)
        summary = (
            f"{count:,} chosen" if count else f"{counted(len(self._shown), 'sample')}, kept on this computer only."
        )
        self._summary.setText("Working…" if self._set.is_busy else summary + left_out(self._set.problems))

    def _relabel(self, answer: int) -> None:
        relabelled, store = [each._replace(label=self._labels[answer]) for each in self._selected()], self._set.store
        self._set.see_through(lambda: store.keep(relabelled), lambda _: None)

    def _credit(self) -> None:
        chosen, store = self._selected(), self._set.store
        name, accepted = QInputDialog.getText(self, "Written by", "Name:", text=chosen[0].whose)
        if accepted:
            writer = None if as_writer(name) in ("", ME) else as_writer(name)
            credited = [each._replace(writer=writer) for each in chosen]
            self._set.see_through(lambda: store.keep(credited), lambda _: None)

    def _delete(self) -> None:
        if doomed := self._selected():
            paths = map(self._set.store.path_of, doomed)
            throw_samples_away(self, self._set, paths, counted(len(doomed), "sample"))
