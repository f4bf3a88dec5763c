"""Choose a preset, press Start, and watch. It does not block the window."""

import os
from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QApplication, QDialog, QScrollArea, QWidget

from gui.parts.page_actions import PageActions
from gui.state.messages import explained
from gui.state.state import State
from gui.training.comparison_chooser import ComparisonChooser
from gui.training.form import SettingsForm
from gui.training.results import Results, is_guessing
from gui.training.watcher import Watcher
from gui.widgets.builders import button, column, holding, label, row, sized, styled
from gui.widgets.dialogs import may_stop_training
from gui.widgets.focus import put_in_tab_order
from gui.widgets.notice import Notice
from gui.widgets.theme import PADDING, units
from network.errors import InklingError
from network.training.comparing import variations
from network.training.recipes import PRESETS, Recipe

PANEL = 37


class TrainingDialog(QDialog):
    models_wanted = Signal()

    def __init__(self, state: State, page: PageActions, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Train a network")
        self._state, self._training = state, state.training
        self.form = SettingsForm()
        self._comparing = ComparisonChooser()
        self.start = button("Start", self._start, "primary")
        self._pause = button("Pause", self._toggle_pause)
        self._stop = button("Stop", self._ask_to_stop, hint="Stop, and keep the best epoch so far.")
        self._use = button("Use this model", self._use_result, "primary", "Let it answer in the window from now on.")
        self._open = button("Open in Models", self._open_models, "primary", "See them side by side, and save a report.")
        self._results = Results(state.training, self._use, self._open)
        results = column(self._results, Watcher(state, page), stretch=(5, 4), gap=PADDING, margin=PADDING)
        self.setLayout(row(self._panel(), results, stretch=(0, 1), gap=0))
        self._notice = Notice(self)
        self._notes = 0
        self.start.setDefault(True)
        self.form.checked.connect(self._offer)
        self._comparing.changed.connect(lambda: self.form.set_compared(self._comparing.setting))
        self.form.command_copied.connect(self._copy)
        state.training.progressed.connect(self._show_notes)
        state.training.started.connect(self._begin)
        state.training.ended.connect(self._show_ending)
        state.answering.library_changed.connect(self._offer)
        self._offer()
        put_in_tab_order(self)
        self.resize(
            QSize(units(127), units(78))
            .expandedTo(window.size() * 0.8)
            .boundedTo(window.screen().availableSize() - QSize(0, units(4)))
        )

    def _panel(self) -> QWidget:
        settings = QScrollArea(widgetResizable=True)
        settings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        settings.setWidget(holding(column(self.form, margin=PADDING)))
        settings.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._problem = label(role="doubt", name="problem", wrap=True)
        buttons = column(self._comparing, self._problem, row(self.start, self._pause, self._stop), margin=PADDING)
        return sized(holding(column(settings, holding(buttons, "footer"), stretch=(1, 0), gap=0), "panel"), PANEL)

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.setFocus()  # Enter starts, and Tab leads to the settings

    def set_up(self, settings: Mapping[str, str]) -> None:
        """Get ready for a step of a lesson: a `preset`, any changes to it, and `values` of a setting to `compare`."""
        recipe = PRESETS[settings["preset"]].recipe
        self.form.show_recipe(recipe)  # which chooses the preset
        self.form.show_recipe(recipe.changed(settings))
        self._comparing.choose(settings.get("compare"), settings.get("values", "").split())

    def reject(self) -> None:
        """Esc and the close button both end up here, whereas Esc skips closeEvent."""
        if may_stop_training(self, self._training.is_running):
            super().reject()

    def done(self, result: int) -> None:
        super().done(result)
        self._training.stop(wait=True)
        self._training.look_away()

    def _offer(self) -> None:
        training, run = self._training, self._training.run
        has_ended = not training.is_running
        path = run.saved_to if run and has_ended and not training.problem and not training.compared else None
        can_use = bool(path and os.path.isfile(path) and path != self._state.answering.path)
        is_good = can_use and not is_guessing(run)
        styled(self._use, "primary" if is_good else "").setVisible(can_use)
        can_open = has_ended and any(each.saved_to for each in training.compared.values())
        self._open.setVisible(can_open)
        recipes, problem = self._planned()
        self._problem.setText(problem)
        self._problem.setVisible(bool(problem))
        self.start.setText(f"Start {len(recipes)} runs" if len(recipes) > 1 else "Start")
        self.start.setVisible(has_ended)
        styled(self.start, "" if is_good or can_open else "primary").setEnabled(bool(recipes) and has_ended)
        self._comparing.setVisible(has_ended)
        for part in (self._pause, self._stop):
            part.setVisible(training.is_running)
            part.setEnabled(training.is_running and not training.is_stopping)
        self._pause.setText("Resume" if training.is_paused else "Pause")

    def _planned(self) -> tuple[dict[str, Recipe], str]:
        """Return what Start would train, by the values that are compared, or else why it cannot."""
        recipe, setting = self.form.recipe, self._comparing.setting
        if recipe is None:
            return {}, self.form.problem
        try:
            return variations(recipe, setting, self._comparing.texts) if setting else {"": recipe}, ""
        except InklingError as error:
            return {}, explained(error)

    def _copy(self, command: str) -> None:
        QApplication.clipboard().setText(command)
        self._notice.tell("The command is on the clipboard.", is_a_problem=False)

    def _start(self) -> None:
        recipes, _ = self._planned()
        with self._state.messages.reporting():
            if recipes and self._comparing.setting:
                self._training.compare(self._comparing.setting, recipes, self.form.preset)
            elif self.form.recipe and recipes:
                self._training.start(self.form.recipe, self.form.preset)
        self.setFocus()

    def _begin(self) -> None:
        self._notes = 0
        if not self._training.notes:
            self._notice.tell("")
        self._offer()

    def _toggle_pause(self) -> None:
        self._training.set_paused(not self._training.is_paused)
        self._offer()

    def _ask_to_stop(self) -> None:
        self._training.stop()
        self._offer()

    def _open_models(self) -> None:
        self.accept()
        self.models_wanted.emit()

    def _use_result(self) -> None:
        if self._training.run and self._training.run.saved_to:
            self._state.answering.choose(self._training.run.saved_to)
            self.accept()

    def _show_notes(self) -> None:
        notes = list(dict.fromkeys(self._training.notes))  # each run of a comparison says the same of its data
        if len(notes) > self._notes:
            self._notes = len(notes)
            self._notice.tell("\n".join(notes[-2:]))

    def _show_ending(self) -> None:
        self._show_notes()
        if problem := self._training.problem:
            self._notice.tell(problem)
            if not self.isVisible():
                self._state.messages.tell(problem)
        if self.focusWidget() in (self._pause, self._stop):
            self.setFocus()
        self._offer()
