"""Shows the samples of one set, and lets the user relabel or delete them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QInputDialog

from gui.samples.trash import trash_samples
from gui.state.sample_set import SampleSet
from gui.widgets.builders import (
    LINE,
    action,
    button,
    column,
    container,
    counted,
    drop_down,
    naming_the_first,
    row,
    text_block,
)
from gui.widgets.keyboard import add_shortcuts
from gui.widgets.panels import Invitation, Panel, show_only
from gui.widgets.shading import shaded
from gui.widgets.theme import CONTROL
from gui.widgets.tile_list import TileList
from network.data.dataset import ME, Sample, as_writer
from network.errors import FileError
from network.reading.found import spoken, symbol


def left_out(problems: Sequence[FileError]) -> str:
    """Return a sentence about files that could not be read, to add to a message."""
    return naming_the_first(f" {len(problems)} could not be read", problems) + "." if problems else ""


def offer_writers(box: QComboBox, first: str, samples: Sequence[Sample]) -> None:
    """Fill a list with the samples' writers, after an item that stands for none in particular. Its choice stays."""
    chosen = box.currentData()
    box.clear()
    box.addItem(first, None)
    for writer in sorted({each.whose for each in samples}, key=lambda name: (name != ME, name.casefold())):
        box.addItem(writer, writer)
    box.setCurrentIndex(max(box.findData(chosen), 0))


class Gallery(Panel):
    def __init__(self, samples: SampleSet, invitation: Invitation) -> None:
        super().__init__()
        self._set = samples
        self._invitation = invitation
        self.list = TileList("Samples", 7)
        self._summary = text_block(CONTROL / LINE, role="muted", name="summary")
        self._writer = drop_down("Whose samples are shown", characters=10)
        self._relabelling = drop_down("Relabel the chosen samples", characters=11)
        self._crediting = button("Written by…", self._credit, hint="Say whose handwriting the chosen samples are.")
        self._deleting = button("Delete…", self._delete)
        head = row(self._summary, self._writer, stretch=(1,))
        foot = row(None, self._relabelling, self._crediting, self._deleting)
        self._full = container(column(head, self.list, foot, stretch=(0, 1)))
        self.set_parts(self._full, invitation)
        self._samples: list[Sample] = []
        self._shown: list[Sample] = []
        self._labels: Sequence[str] = ()
        self._writer.hide()
        self._writer.activated.connect(self._show_tiles)
        self._relabelling.setPlaceholderText("Relabel as…")
        self._relabelling.activated.connect(self._relabel)
        self.list.setSelectionMode(TileList.SelectionMode.ExtendedSelection)
        self.list.selectionModel().selectionChanged.connect(self._follow_selection)
        add_shortcuts(self.list, action(self, "delete samples", "Delete", self._delete, ["Del", "Backspace"]))

    def show_set(self, own: SampleSet, labels: Sequence[str]) -> None:
        self._set = own
        self._labels = labels
        samples = own.samples or []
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
        self.list.show_tiles(
            [symbol(str(each.label)) for each in shown], lambda index: shaded(shown[index].ink.to_frame())
        )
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
        relabelled = [each._replace(label=self._labels[answer]) for each in self._selected()]
        store = self._set.store
        self._set.work_to_the_end(lambda: store.keep(relabelled), lambda _: None)

    def _credit(self) -> None:
        """Ask who wrote the chosen samples, and store that name with them."""
        chosen = self._selected()
        store = self._set.store
        name, accepted = QInputDialog.getText(self, "Written by", "Name:", text=chosen[0].whose)
        if accepted:
            writer = None if as_writer(name) in ("", ME) else as_writer(name)
            credited = [each._replace(writer=writer) for each in chosen]
            self._set.work_to_the_end(lambda: store.keep(credited), lambda _: None)

    def _delete(self) -> None:
        if samples := self._selected():
            paths = map(self._set.store.path_of, samples)
            trash_samples(self, self._set, paths, counted(len(samples), "sample"))
