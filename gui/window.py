"""The main window. It lays the parts out and connects them; the parts own the state."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QScrollArea

from gui.draw.screen import DrawScreen
from gui.parts.model_chooser import AlteredSign, ModelChooser
from gui.parts.page_actions import PageActions
from gui.parts.screen import Screen
from gui.preferences import FRAME, Preferences
from gui.rail import rail
from gui.state.files import can_take
from gui.state.state import State
from gui.widgets.builders import action, button, column, holding, row
from gui.widgets.cards import show_only
from gui.widgets.dialogs import may_stop_training
from gui.widgets.focus import put_in_tab_order
from gui.widgets.notice import Notice
from gui.widgets.number_box import SelectNumberOnClick
from gui.widgets.theme import DARK, PADDING, SMALLEST, ZOOMS, look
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
    """Each is imported when it is first asked for, so that the window opens sooner."""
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
        self._preferences.restore_look()
        super().__init__()
        self.setWindowTitle("Inkling")
        self.setAcceptDrops(True)
        SelectNumberOnClick(self)
        self.state = State(self)
        self._page = PageActions(self.state, self)
        self._training: TrainingDialog | None = None
        self._manual: Manual | None = None
        self._screens: dict[str, Screen] = {}
        self._draw = DrawScreen(self.state, self._page)
        self._lay_out()
        self._add("draw", self._draw)
        self.state.messages.told.connect(self._tell)
        self.state.files.opened.connect(self._show_the_page)
        self._preferences.restore(self, self.state, model)
        self.go_to("draw")
        self.state.keeper.restore()

    def _lay_out(self) -> None:
        self._places = {
            name: action(
                self,
                name,
                name.capitalize(),
                partial(self._leave_for, name),
                [f"Ctrl+{number}"],
                icon,
                checkable=True,
                muted=True,
            )
            for number, (name, icon) in enumerate(SCREENS.items(), start=1)
        }
        train = action(self, "train", "Train…", self._train, ["Ctrl+T"])
        extras = [
            action(self, "theme", "Light or dark", self._switch_theme, ["Ctrl+D"], "sun-moon", muted=True),
            action(self, "help", "Help", self._help, ["F1"], "circle-question-mark", muted=True),
            action(self, "menu", "Menu", self._offer_menu, ["F10"], "menu", muted=True),
        ]
        self._menu = self._make_menu(train, *extras[:2])
        self.addActions([*self._places.values(), *extras])
        training = button("Train…", train.trigger, "primary")
        training.setObjectName("train button")  # the action is `train`
        altered = AlteredSign(self.state.answering)
        altered.clicked.connect(self._focus_the_screen)  # the sign vanishes, and Qt would pick the rail
        self._of_the_model = holding(row(altered, ModelChooser(self.state.answering), training))
        self._tools, self._room = row(), row()
        bar = row(self._tools, self._of_the_model, stretch=(1, 0), gap=PADDING)
        scrolled = QScrollArea(widgetResizable=True)  # only when it is zoomed beyond the window
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolled.setWidget(holding(column(bar, self._room, stretch=(0, 1), gap=1.75, margin=PADDING)))
        self._rail = rail(list(self._places.values()), extras)
        self.setCentralWidget(holding(row(self._rail, scrolled, stretch=(0, 1), gap=0)))
        self._notice = Notice(scrolled)

    def _make_menu(self, train: QAction, theme: QAction, manual: QAction) -> QMenu:
        page, menu = self._page, QMenu(self)
        view = [
            action(self, "larger", "Larger", lambda: self._zoom(1), ["Ctrl++", "Ctrl+="]),
            action(self, "smaller", "Smaller", lambda: self._zoom(-1), ["Ctrl+-"]),
            action(self, "usual size", "Usual size", lambda: look.choose(look.scheme, 1.0), ["Ctrl+0"]),
            action(self, "full screen", "Full screen", self._switch_full_screen, ["F11"]),
            theme,
            action(self, "system theme", "Follow the system's theme", lambda: look.choose("system", look.zoom)),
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

    def _offer_menu(self) -> None:
        self._menu.popup(
            self._rail.mapToGlobal(QPoint(self._rail.width(), self._rail.height() - self._menu.sizeHint().height()))
        )

    def _add(self, name: str, screen: Screen) -> None:
        self._screens[name] = screen
        for layout, part in ((self._tools, screen.tools), (self._room, screen)):
            part.hide()
            layout.addWidget(part)
        screen.training_wanted.connect(self._train)
        screen.drawing_wanted.connect(partial(self.go_to, "draw"))
        put_in_tab_order(self)

    def _leave_for(self, name: str) -> None:
        self._notice.hide()
        self.go_to(name)

    def go_to(self, name: str) -> None:
        if name not in self._screens:
            self._add(name, _screen_class(name)(self.state, self._page))
        self._screen = screen = self._screens[name]
        self._places[name].setChecked(True)
        self._of_the_model.setVisible(screen.uses_the_model)
        show_only(screen.tools, *(each.tools for each in self._screens.values()))
        show_only(screen, *self._screens.values())
        self._focus_the_screen()

    def _focus_the_screen(self) -> None:
        (self._screen.main if self._screen.main.isVisibleTo(self) else self._screen).setFocus()

    def _show_the_page(self) -> None:
        if not self._screen.shows_the_page or self.state.document.page.ink.is_picture:
            self.go_to("draw")

    def _train(self, recipe: Recipe | None = None) -> None:
        from gui.training.dialog import TrainingDialog

        if not self._training:
            self._training = TrainingDialog(self.state, self._page, self)
            self._training.models_wanted.connect(self._show_the_compared)
        if recipe:
            self._training.form.show_recipe(recipe)
        self._training.bring_up()
        if self._manual:
            self._manual.side.keep_clear_of(self._training)

    def _show_the_compared(self) -> None:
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
            assert self._training is not None
            self._training.set_up(settings)
            return
        if self._training:
            self._training.hide()  # a run carries on
        self.go_to(place)
        self._screen.set_up(settings)

    def _switch_theme(self) -> None:
        look.choose("light" if look.colours is DARK else "dark", look.zoom)

    def _zoom(self, steps: int) -> None:
        look.choose(look.scheme, ZOOMS[min(max(ZOOMS.index(look.zoom) + steps, 0), len(ZOOMS) - 1)])
        if self.windowState() == Qt.WindowState.WindowNoState:
            self.resize(self.size().expandedTo((SMALLEST * look.zoom).boundedTo(self.screen().availableSize() - FRAME)))

    def _switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _tell(self, text: str, is_a_problem: bool) -> None:
        """In the dialog that the user is looking at, if there is one."""
        dialogs = [each for each in self.findChildren(QDialog) if each.isVisible() and each.isActiveWindow()]
        notices = [notice for each in dialogs for notice in each.findChildren(Notice)]
        (notices or [self._notice])[0].tell(text, is_a_problem)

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
        if not self._screen.take_dropped([url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]):
            self.state.files.take_dropped(event.mimeData())
        _accept_as_copy(event)

    def shut_down(self) -> None:
        for dialog in self.findChildren(QDialog):
            dialog.done(QDialog.DialogCode.Rejected)
        if typed_in := self.focusWidget():
            typed_in.clearFocus()  # so that a cell hands in what is still being typed
        self.state.shut_down()
        self._preferences.store(self, self.state)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Every way to quit ends up here. The Quit of macOS's menu and Dock is not marked as spontaneous."""
        if may_stop_training(self, self.state.training.is_running):
            self.shut_down()
        else:
            event.ignore()


def _accept_as_copy(event: QDropEvent) -> None:
    """Shift proposes a move, after which the file's source would delete it."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
