"""Where a set of symbols is made: name them, draw a few of each, and train."""

import threading
from collections import Counter
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QHeaderView, QInputDialog, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from gui.parts.pad import pad
from gui.parts.page_actions import draw_on
from gui.samples.gallery import left_out, offer_writers
from gui.samples.trash import throw_samples_away
from gui.state.document import Document, Page
from gui.state.state import State
from gui.widgets.builders import (
    action,
    at_least,
    button,
    choice,
    column,
    counted,
    holding,
    label,
    named,
    row,
    styled,
    text_block,
    tool,
)
from gui.widgets.cards import Card
from gui.widgets.dialogs import confirm
from gui.widgets.painted import RIGHT
from gui.widgets.theme import PADDING
from network.data.additions import symbols_in
from network.data.dataset import Sample, as_label, in_order
from network.data.sets import SymbolSet, add_symbols, checked_name, remove_symbol, rename_symbol
from network.errors import FileError
from network.training.gathering import TOO_FEW
from network.training.recipes import PRESETS
from network.training.run import Run

ENOUGH = 3  # samples of a symbol


class SymbolPanel(QWidget):
    changed = Signal()  # the set's note
    trained = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._document = state, Document(self)
        self._about, self._samples = SymbolSet("", ""), state.handwriting.digits
        self._run: Run | None = None
        self._score = ""  # of the last run, if it was tested on a writer
        self.symbols: list[str] = []
        self._left: dict[str, tuple[str | None, Page]] = {}  # in each set: the chosen symbol, and what was on the pad
        self._name = named(QLineEdit(placeholderText="Name a symbol, then press Enter"), "A new symbol's name")
        self._list = at_least(named(QTreeWidget(columnCount=2), "Symbols"), 8, 8)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        clear = action(self, "clear pad", "Clear", self._document.start_over, ["Del", "Backspace"], "trash")
        keep = action(self, "keep sample", "Add it", self._keep, ["Return", "Enter"])
        undo = action(self, "undo stroke", "Undo", self._document.undo, ["Ctrl+Z"])
        self._canvas = pad("symbol canvas", "", clear)
        for each in (clear, keep, undo):
            each.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self._canvas.addAction(each)
        draw_on(self._canvas, self._document)
        self._adding, self._training = (
            button("Add it", self._keep, hint="Or press Enter."),
            button("Train", self._train, "primary"),
        )
        self._training.setObjectName("train set")
        self._advice = text_block(2, role="small", name="set advice")
        self._of_one = [
            button(
                "Pictures…", self._ask_for_pictures, "link", "Add pictures of this symbol. You can also drop them here."
            ),
            button("Rename…", self._rename, "link"),
            tool(action(self, "remove symbol", "Remove this symbol", self._remove, icon="x", muted=True), "tiny"),
        ]
        naming = Card(
            row(label("Symbols", "strong"), None, *self._of_one, gap=0), self._list, self._name, stretch=(0, 1)
        )
        self._tester = choice("Test on", characters=8)
        self._tester.setToolTip("Train without this person's samples, and see how many of them it reads.")
        self._testing = holding(row(label("Test on", "muted"), self._tester, stretch=(0, 1)))
        drawing = Card(self._canvas, self._testing, row(self._adding, self._training), self._advice, stretch=(1,))
        self.setLayout(column(naming, drawing, stretch=(2, 3), gap=PADDING))
        self._name.returnPressed.connect(self._add_symbol)
        self._list.currentItemChanged.connect(self._offer)
        self._list.itemClicked.connect(lambda: self._canvas.setFocus())
        self._document.changed.connect(self._offer)
        state.training.progressed.connect(self._offer)
        state.training.ended.connect(self._take_result)

    @property
    def main(self) -> QWidget:
        return self._canvas if self.symbols else self._name

    @property
    def chosen(self) -> str | None:
        return item.text(0) if (item := self._list.currentItem()) else None

    def show_set(self, about: SymbolSet) -> None:
        self._left[self._about.key] = self.chosen, self._document.page
        chosen, page = self._left.pop(about.key, (None, Page()))
        if about.key != self._about.key:
            self._score = ""
        self._about, self._samples = about, self._state.handwriting.samples_of(about)
        self._counts = Counter(str(each.label) for each in self._samples.samples or ())
        self.symbols = list(dict.fromkeys([*about.symbols, *in_order(self._counts)]))
        offer_writers(self._tester, "nobody", self._samples.samples or ())
        self._testing.setVisible(len({each.whose for each in self._samples.samples or ()}) > 1)
        with QSignalBlocker(self._list):
            self._list.clear()
            for name in self.symbols:
                QTreeWidgetItem(self._list, [name, f"{self._counts[name]:,}"]).setTextAlignment(1, RIGHT)
        if about.renaming and chosen == about.renaming[0]:
            chosen = about.renaming[1]
        if chosen not in self.symbols:  # a drawing never passes to another symbol by itself
            page = Page()
        if page is not self._document.page:
            self._document.start_over()
            if page.ink.strokes:
                self._document.show(page)
        self._choose(chosen)

    def _choose(self, name: str | None) -> None:
        if item := self._list.topLevelItem(self.symbols.index(name) if name in self.symbols else 0):
            self._list.setCurrentItem(item)
        self._offer()

    def _offer(self) -> None:
        if not self._about.key:
            return
        name, few = self.chosen, [each for each in self.symbols if self._counts[each] < ENOUGH]
        is_ready, is_running = len(self._counts) > 1, self._state.training.is_running
        self._canvas.invite(f"Draw {name}" if name else "Name a symbol first")
        self._canvas.setEnabled(name is not None)
        for part in self._of_one:
            part.setVisible(name is not None)
            part.setEnabled(not self._samples.is_busy)
        self._adding.setEnabled(bool(self._document.strokes))
        self._training.setEnabled(is_ready and not is_running)
        if is_running:
            advice = "Training…"
        elif self._score:
            advice = self._score
        elif len(self.symbols) < 2:
            advice = "Name two or more symbols, such as smiley and star."
        else:
            advice = (
                f"Draw at least {ENOUGH} of each. {few[0]} has {self._counts[few[0]]}."
                if few
                else "Ready. More samples, in more styles, make it surer."
            )
        styled(self._advice, "strong" if advice == self._score else "small").setText(advice)

    def _add_symbol(self) -> None:
        with self._state.messages.reporting():
            name = checked_name(self._name.text(), self.symbols, "symbol")
            add_symbols(self._about.key, [name])
            self.changed.emit()
            self._name.clear()
            self._choose(name)

    def _rename(self) -> None:
        key, old = self._about.key, str(self.chosen)
        text, accepted = QInputDialog.getText(self, "Rename the symbol", "Name:", text=old)
        if not accepted or as_label(text) == old:
            return
        with self._state.messages.reporting():
            new = checked_name(text, (), "symbol")
            if new not in self.symbols or self._may_merge(old, new):
                rename_symbol(key, old, new)
                self.changed.emit()

    def _may_merge(self, old: str, new: str) -> bool:
        samples = counted(self._counts[old], "sample")
        return confirm(self, f'There is already a symbol "{new}". Merge "{old}" and its {samples} into it?', "Merge")

    def _remove(self) -> None:
        key, name = self._about.key, str(self.chosen)
        samples = [each for each in self._samples.samples or () if each.label == name]
        paths, what = map(self._samples.store.path_of, samples), f'"{name}" and its {counted(len(samples), "sample")}'
        if not samples or throw_samples_away(self, self._samples, paths, what):
            with self._state.messages.reporting():
                remove_symbol(key, name)
                self.changed.emit()

    def _keep(self) -> None:
        self._score = ""
        if marks := self._document.page.ink.as_one_mark():
            sample, store = Sample(marks[0], self.chosen), self._samples.store
            self._samples.change(lambda: store.keep([sample]))
            if store.like(sample):
                self._document.start_over()

    def _ask_for_pictures(self) -> None:
        self.add_files(QFileDialog.getOpenFileNames(self, f"Pictures of {self.chosen}")[0])

    def add_files(self, paths: list[str], are_fleeting: bool = False) -> None:
        """They show the chosen symbol, unless they have labels or lie in folders that are named for theirs.

        Fleeting files are read before this returns. They are stored in the background all the same.
        """
        key, chosen, own = self._about.key, self.chosen, self._samples
        problems: list[FileError] = []
        notes: list[str] = []
        are_read = threading.Event()

        def add() -> int:
            try:
                samples = symbols_in(paths, chosen, problems.append, notes.append)
            finally:
                are_read.set()
            add_symbols(key, in_order(str(each.label) for each in samples))
            return own.store.add(samples)

        def tell(count: int) -> None:
            self.changed.emit()
            messages = self._state.messages
            report = "".join(
                [f"Added {counted(count, 'new sample')}.", *(f" It {each}." for each in notes), left_out(problems)]
            )
            (messages.tell if problems or notes else messages.mention)(report)

        if paths and own.work_on(add, tell) and are_fleeting:
            are_read.wait()

    def _train(self) -> None:
        self._keep()  # a last drawing that was not added yet
        with self._state.messages.reporting():
            add_symbols(self._about.key, self.symbols)
            self.changed.emit()
            tester = self._tester.currentData() if self._testing.isVisibleTo(self) else None
            recipe = replace(PRESETS["default"].recipe, data=str(self._about.path), test_writer=tester)
            self._state.training.start(recipe, PRESETS["default"])
            self._run = self._state.training.run

    def _take_result(self) -> None:
        training, run, self._run = self._state.training, self._run, None
        self._offer()
        if run is not training.run or run is None:
            return
        if training.problem:
            self._state.messages.tell(training.problem)
        elif run.saved_to and run.result and run.result.card.status == "finished":
            self._state.answering.choose(run.saved_to)
            self._state.document.clear()
            notes = [note for note in training.notes if note != TOO_FEW]
            tell = self._state.messages.tell if notes else self._state.messages.mention
            card = run.result.card
            if run.recipe.test_writer and "validation" in card.scores:  # this stays in view, for the next test
                tested = f"the samples by {run.recipe.test_writer}, which it never saw"
                self._score = f"It reads {card.scores['validation']:.0%} of {tested}."
                self._offer()
                self._state.messages.tell(" ".join(notes[:2]))
            else:
                tell(" ".join([f'"{card.name}" is ready. Draw one of its symbols.', *notes[:2]]))
                self.trained.emit()
