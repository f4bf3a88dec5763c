"""The window's actions, and the menus and toolbar that offer them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMessageBox, QSizePolicy, QWidget

from gui.model_chooser import ModelChooser
from gui.widgets import action, label
from network import __version__, library

if TYPE_CHECKING:
    from gui.window import MainWindow

Key = QKeySequence.StandardKey

_ABOUT = f"""<h3>Inkling {__version__}</h3>
<p>Draw a digit and watch a neural network, small enough to read, work out what it is.</p>
<p>The code is under the MIT licence. The MNIST digits are by Yann LeCun, Corinna Cortes and Christopher Burges,
under CC BY-SA 3.0.</p>"""


class Commands:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        document, files, teaching = window.document, window.files, window.teaching
        self.open = action(window, "open", "&Open…", files.ask_and_open, Key.Open)
        self.example = action(window, "example", "Try an e&xample", files.show_example, ["Ctrl+R"])
        self.save = action(window, "save", "&Save as picture…", files.ask_and_save, Key.Save)
        self.quit = action(window, "quit", "&Quit", window.quit, ["Ctrl+Q"])
        self.undo = action(window, "undo", "&Undo", document.undo, Key.Undo)
        self.redo = action(window, "redo", "&Redo", document.redo, Key.Redo)
        self.copy = action(window, "copy", "&Copy the answer", self._copy, Key.Copy)
        self.paste = action(window, "paste", "&Paste a picture", files.paste, Key.Paste)
        self.eraser = action(window, "eraser", "&Eraser", lambda: None, ["E"])
        self.clear = action(window, "clear", "C&lear", document.clear, ["Del", "Backspace"])
        self.train = action(window, "train", "&Train…", lambda: window.open_studio("train"), ["Ctrl+T"])
        self.models = action(window, "models", "&Compare and manage…", lambda: window.open_studio("models"))
        self.evaluate = action(window, "evaluate", "&Evaluate…", lambda: window.open_studio("evaluate"))
        self.shipped = action(
            window, "shipped", "Back to &shipped", lambda: window.answerer.choose(library.SHIPPED_PATH)
        )
        self.inside = action(window, "inside", "&Look inside", lambda: None, ["Ctrl+L"])
        self.wrong = action(window, "wrong", "&Wrong? Correct it", teaching.bar.take_focus, ["W"])
        self.exercise = action(window, "exercise", "&Teach it my handwriting…", teaching.open_exercise)
        self.gallery = action(window, "gallery", "My &samples…", teaching.open_gallery)
        self.forget = action(window, "forget", "&Forget my handwriting…", teaching.ask_and_forget)
        self.about = action(
            window, "about", "&About Inkling", lambda: QMessageBox.about(window, "About Inkling", _ABOUT)
        )
        self.eraser.setCheckable(True)
        self.eraser.toggled.connect(window.canvas.set_erasing)
        self.inside.setCheckable(True)
        self.inside.toggled.connect(window.show_inside)
        self._fill_menus()
        self._fill_toolbar()
        document.changed.connect(self._follow_state)
        window.canvas.lifted.connect(self._follow_state)
        window.reader.changed.connect(self._follow_state)
        self._follow_state()

    def _fill_menus(self) -> None:
        for title, groups in {
            "&File": [[self.open, self.example, self.save], [self.quit]],
            "&Edit": [[self.undo, self.redo], [self.copy, self.paste], [self.eraser, self.clear]],
            "&Model": [[self.inside], [self.train, self.models, self.evaluate], [self.shipped]],
            "Hand&writing": [[self.wrong, self.exercise, self.gallery], [self.forget]],
            "&Help": [[self.about]],
        }.items():
            menu = self._window.menuBar().addMenu(title)
            for group in groups:
                menu.addSeparator()
                menu.addActions(group)

    def _fill_toolbar(self) -> None:
        toolbar = self._window.addToolBar("Tools")
        toolbar.setMovable(False)
        toolbar.toggleViewAction().setVisible(False)
        toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        toolbar.addActions([self.open, self.example])
        toolbar.addSeparator()
        toolbar.addActions([self.undo, self.redo, self.eraser, self.clear])
        spring = QWidget()
        spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        toolbar.addWidget(spring)
        toolbar.addAction(self.shipped)
        toolbar.addWidget(label(" Model: "))
        toolbar.addWidget(ModelChooser(self._window.answerer))
        toolbar.addActions([self.train, self.inside])

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._window.reader.reading.text)

    def _follow_state(self) -> None:
        document = self._window.document
        self.undo.setEnabled(document.can_undo)
        self.redo.setEnabled(document.can_redo)
        self.save.setEnabled(bool(document.strokes and self._window.reader.digit))
        self.copy.setEnabled(bool(self._window.reader.reading.digits))
        self.shipped.setVisible(self._window.answerer.path != library.SHIPPED_PATH)
        self.eraser.setEnabled(bool(document.strokes))
        if not document.strokes and not self._window.canvas.is_pressed:  # nothing to erase, so back to the pen
            self.eraser.setChecked(False)
