"""Lays out the main window, and connects the screens to the state that they share."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QScrollArea

from gui.draw.screen import DrawScreen
from gui.preferences import WINDOW_BORDER, Preferences
from gui.rail import rail
from gui.shared.model_chooser import ModelChooser, NeuronsOffButton
from gui.shared.page_actions import PageActions
from gui.shared.screen import Screen
from gui.state.files import can_take, local_paths
from gui.state.state import State
from gui.widgets.builders import action, button, column, container, row
from gui.widgets.dialogs import confirm, may_stop_training
from gui.widgets.keyboard import put_in_tab_order
from gui.widgets.notice import Notice
from gui.widgets.number_box import SelectNumberOnClick
from gui.widgets.panels import show_only
from gui.widgets.theme import DARK, PADDING, SMALLEST, ZOOMS, theme
from network.training.recipes import Recipe

if TYPE_CHECKING:
    from gui.manual.dialog import Manual
    from gui.training.dialog import TrainingDialog

SCREENS = {
    "draw": "pencil",
    "inside": "waypoints",
    "playground": "chart-spline",
    "models": "layers",
    "samples": "layout-grid",
}


def _screen_class(name: str) -> Callable[[State, PageActions], Screen]:
    """Import a screen's class. That is put off until the screen is needed, so that the window opens sooner."""
    if name == "inside":
        from gui.inside.screen import InsideScreen

        return InsideScreen
    if name == "playground":
        from gui.playground.screen import PlaygroundScreen

        return PlaygroundScreen
    if name == "models":
        from gui.models.screen import ModelsScreen

        return ModelsScreen
    from gui.samples.screen import SamplesScreen

    return SamplesScreen


class MainWindow(QMainWindow):
    def __init__(self, model: Path | None = None) -> None:
        self._preferences = Preferences()
        self._preferences.restore_theme()
        super().__init__()
        self.setWindowTitle("Inkling")
        self.setAcceptDrops(True)
        SelectNumberOnClick(self)
        self.state = State(self)
        self._page_actions = PageActions(self.state, self)
        self._training_dialog: TrainingDialog | None = None
        self._manual: Manual | None = None
        self._screens: dict[str, Screen] = {}
        self._draw = DrawScreen(self.state, self._page_actions)
        self._lay_out()
        self._add_screen("draw", self._draw)
        self.state.messages.told.connect(self._tell)
        self.state.files.opened.connect(self._show_the_page)
        self._preferences.restore(self, self.state, model)
        self.go_to("draw")
        self.state.keeper.restore()

    def _lay_out(self) -> None:
        self._screen_actions: dict[str, QAction] = {}
        for number, (name, icon) in enumerate(SCREENS.items(), start=1):
            switch = partial(self._switch_screen, name)
            self._screen_actions[name] = action(
                self, name, name.capitalize(), switch, [f"Ctrl+{number}"], icon, checkable=True, muted=True
            )
        train = action(self, "train", "Train…", self._train, ["Ctrl+T"])
        extras = [
            action(self, "theme", "Light or dark", self._switch_theme, ["Ctrl+D"], "sun-moon", muted=True),
            action(self, "help", "Help", self._help, ["F1"], "circle-question-mark", muted=True),
            action(self, "menu", "Menu", self._show_menu, ["F10"], "menu", muted=True),
        ]
        self._menu = self._make_menu(train, *extras[:2])
        self.addActions([*self._screen_actions.values(), *extras])
        training = button("Train…", train.trigger)
        training.setObjectName("train button")  # the action is `train`
        altered = NeuronsOffButton(self.state.answering)
        altered.clicked.connect(self._focus_the_screen)  # the button vanishes, and Qt would pick the rail
        self._model_controls = container(row(altered, ModelChooser(self.state.answering), training))
        self._tools = row()
        self._screen_layout = row()
        bar = row(self._tools, self._model_controls, stretch=(1, 0), gap=PADDING)
        scrolled = QScrollArea(widgetResizable=True)  # only when it is zoomed beyond the window
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        content = container(column(bar, self._screen_layout, stretch=(0, 1), gap=1.75, margin=PADDING))
        scrolled.setWidget(content)
        self._rail = rail(list(self._screen_actions.values()), extras)
        self.setCentralWidget(container(row(self._rail, scrolled, stretch=(0, 1), gap=0)))
        self._notice = Notice(content)

    def _make_menu(self, train: QAction, light_or_dark: QAction, manual: QAction) -> QMenu:
        page = self._page_actions
        menu = QMenu(self)
        view = [
            action(self, "larger", "Larger", lambda: self._zoom(1), ["Ctrl++", "Ctrl+="]),
            action(self, "smaller", "Smaller", lambda: self._zoom(-1), ["Ctrl+-"]),
            action(self, "usual size", "Usual size", lambda: theme.choose(theme.scheme, 1.0), ["Ctrl+0"]),
            action(self, "full screen", "Full screen", self._switch_full_screen, ["F11"]),
            light_or_dark,
            action(self, "system theme", "Follow the system's theme", lambda: theme.choose("system", theme.zoom)),
        ]
        last = [
            manual,
            action(self, "keys", "Keys", lambda: self._help("keys"), ["Ctrl+/"]),
            action(self, "quit", "Quit", self.close, ["Ctrl+Q"]),
        ]
        self.addActions([page.open, page.paste, page.example, train, *view, *last])
        opening = [page.open, page.recent.menuAction(), page.paste, page.example, train]
        of_the_page = [self._draw.copy, self._draw.save, page.undo, page.redo, page.discard, page.forget]
        for group in (opening, of_the_page, view, last):
            menu.addSeparator()
            menu.addActions(group)
        return menu

    def _show_menu(self) -> None:
        corner = QPoint(self._rail.width(), self._rail.height() - self._menu.sizeHint().height())
        self._menu.popup(self._rail.mapToGlobal(corner))

    def _add_screen(self, name: str, screen: Screen) -> None:
        self._screens[name] = screen
        for layout, part in ((self._tools, screen.tools), (self._screen_layout, screen)):
            part.hide()
            layout.addWidget(part)
        screen.training_wanted.connect(self._train)
        screen.drawing_wanted.connect(partial(self.go_to, "draw"))
        screen.explanation_wanted.connect(self._explain)
        put_in_tab_order(self)

    def _explain(self, layer: int, index: int) -> None:
        """Open one neuron, pixel or output on the Inside screen."""
        self._switch_screen("inside")
        self._screen.explain(layer, index)

    def _switch_screen(self, name: str) -> None:
        """Go to a screen because the user has asked to. The last message is then out of date."""
        self._notice.hide()
        self.go_to(name)

    def go_to(self, name: str) -> None:
        """Show a screen, and build it first if this is the first time."""
        if name not in self._screens:
            self._add_screen(name, _screen_class(name)(self.state, self._page_actions))
        self._screen = screen = self._screens[name]
        self._screen_actions[name].setChecked(True)
        self._model_controls.setVisible(screen.uses_the_model)
        show_only(screen.tools, *(each.tools for each in self._screens.values()))
        show_only(screen, *self._screens.values())
        self._focus_the_screen()

    def _focus_the_screen(self) -> None:
        widget = self._screen.main if self._screen.main.isVisibleTo(self) else self._screen
        widget.setFocus()

    def _show_the_page(self) -> None:
        """Go to Draw, unless the current screen can show the page that has just been opened."""
        if not self._screen.shows_the_page or self.state.document.page.ink.is_picture:
            self.go_to("draw")

    def _train(self, recipe: Recipe | None = None) -> None:
        from gui.training.dialog import TrainingDialog

        if not self._training_dialog:
            self._training_dialog = TrainingDialog(self.state, self._page_actions, self)
            self._training_dialog.models_wanted.connect(self._show_compared_runs)
        if recipe:
            self._training_dialog.form.show_recipe(recipe)
        self._training_dialog.bring_up()
        if self._manual:
            self._manual.side.keep_clear_of(self._training_dialog)

    def _show_compared_runs(self) -> None:
        self.go_to("models")
        self._screen.show_runs([run.saved_to for run in self.state.training.compared.values() if run.saved_to])

    def _help(self, page: str | None = None) -> None:
        from gui.manual.dialog import Manual

        if not self._manual:
            self._manual = Manual(self, self.state)
            self._manual.set_up_wanted.connect(self._set_up)
        self._manual.open_at(page)

    def _set_up(self, place: str, settings: Mapping[str, str]) -> None:
        """Get a screen or the training dialog ready for a step of a lesson."""
        if place == "train":
            self._train()
            assert self._training_dialog is not None
            self._training_dialog.set_up(settings)
            return
        if self._training_dialog:
            self._training_dialog.hide()  # a run carries on
        self.go_to(place)
        self._screen.set_up(settings)

    def _switch_theme(self) -> None:
        theme.choose("light" if theme.colours is DARK else "dark", theme.zoom)

    def _zoom(self, steps: int) -> None:
        position = min(max(ZOOMS.index(theme.zoom) + steps, 0), len(ZOOMS) - 1)
        theme.choose(theme.scheme, ZOOMS[position])
        if self.windowState() == Qt.WindowState.WindowNoState:
            needed = (SMALLEST * theme.zoom).boundedTo(self.screen().availableSize() - WINDOW_BORDER)
            self.resize(self.size().expandedTo(needed))

    def _switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _tell(self, text: str, is_a_problem: bool) -> None:
        """Show a message in the dialog that the user is looking at, or else in the window."""
        dialogs = [each for each in self.findChildren(QDialog) if each.isVisible() and each.isActiveWindow()]
        notices = [notice for each in dialogs for notice in each.findChildren(Notice)]
        notice = notices[0] if notices else self._notice
        notice.tell(text, is_a_problem)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():  # perhaps after another window
            self.state.handwriting.notice_changes()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if can_take(event.mimeData()):
            _accept_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if not self._screen.take_dropped(local_paths(event.mimeData())):
            self.state.files.take_dropped(event.mimeData())
        _accept_as_copy(event)

    def shut_down(self) -> None:
        """Close the dialogs, stop every thread, and store what should be there at the next start."""
        for dialog in self.findChildren(QDialog):
            dialog.done(QDialog.DialogCode.Rejected)
        if typed_in := self.focusWidget():
            typed_in.clearFocus()  # so that a cell hands in what is still being typed
        self.state.shut_down()
        self._preferences.store(self, self.state)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Ask before unfinished work is lost. Every way to quit comes here, even the menu and Dock of macOS."""
        may_go = not self.state.is_saving or confirm(
            self, "A file is still being saved. Quit without saving it?", "Quit"
        )
        if may_go and may_stop_training(self, self.state.training.is_running):
            self.shut_down()
        else:
            event.ignore()


def _accept_as_copy(event: QDropEvent) -> None:
    """Accept a drop as a copy. With Shift it would be a move, and the other program would delete the file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
