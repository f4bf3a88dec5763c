"""The window's actions, and the menus and toolbar that offer them. The window says what each one does."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QWidget

from gui.widgets.builders import label
from network import __version__

Key = QKeySequence.StandardKey

ABOUT = f"""<h3>Inkling {__version__}</h3>
<p>Draw a digit and watch a neural network, small enough to read, work out what it is.</p>
<p>The code is under the MIT licence. The MNIST digits are by Yann LeCun, Corinna Cortes and Christopher Burges,
under CC BY-SA 3.0.</p>"""
_ACTIONS: dict[str, tuple[str, Key | list[str]]] = {
    "open": ("&Open…", Key.Open),
    "example": ("Try an e&xample", ["Ctrl+R"]),
    "save": ("&Save as picture…", Key.Save),
    "quit": ("&Quit", ["Ctrl+Q"]),
    "undo": ("&Undo", Key.Undo),
    "redo": ("&Redo", Key.Redo),
    "copy": ("&Copy the answer", Key.Copy),
    "paste": ("&Paste a picture", Key.Paste),
    "eraser": ("&Eraser", ["E"]),
    "clear": ("C&lear", ["Del", "Backspace"]),
    "train": ("&Train…", ["Ctrl+T"]),
    "models": ("&Compare and manage…", []),
    "evaluate": ("&Evaluate…", []),
    "shipped": ("Back to &shipped", []),
    "inside": ("&Look inside", ["Ctrl+L"]),
    "wrong": ("&Wrong? Correct it", ["W"]),
    "exercise": ("&Teach it my handwriting…", []),
    "gallery": ("My &samples…", []),
    "forget": ("&Forget my handwriting…", []),
    "about": ("&About Inkling", []),
}
_MENUS = {
    "&File": "open example save | quit",
    "&Edit": "undo redo | copy paste | eraser clear",
    "&Model": "inside | train models evaluate | shipped",
    "Hand&writing": "wrong exercise gallery | forget",
    "&Help": "about",
}


def add_actions(window: QMainWindow, chooser: QWidget) -> dict[str, QAction]:
    actions = {name: _action(window, name, *details) for name, details in _ACTIONS.items()}

    def offer(holder: QMenu | QToolBar, names: str) -> None:
        for name in names.split():
            holder.addSeparator() if name == "|" else holder.addAction(actions[name])

    for title, names in _MENUS.items():
        offer(window.menuBar().addMenu(title), names)
    toolbar, spring = window.addToolBar("Tools"), QWidget()
    toolbar.setMovable(False)
    toolbar.toggleViewAction().setVisible(False)
    toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    offer(toolbar, "open example | undo redo eraser clear")
    toolbar.addWidget(spring)
    offer(toolbar, "shipped")
    toolbar.addWidget(label(" Model: "))
    toolbar.addWidget(chooser)
    offer(toolbar, "train inside")
    return actions


def _action(parent: QWidget, name: str, text: str, keys: Key | list[str]) -> QAction:
    made = QAction(text, parent, checkable=name in ("eraser", "inside"))
    made.setObjectName(name)
    made.setIconText(text.replace("&", ""))  # or a toolbar drops the "…"
    made.setShortcuts(list(map(QKeySequence, keys)) if isinstance(keys, list) else QKeySequence.keyBindings(keys))
    if shortcut := made.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
        made.setToolTip(f"{made.toolTip()} ({shortcut})")
    return made
