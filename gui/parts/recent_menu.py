"""The files that were opened last."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from gui.state.files import Files
from gui.widgets.builders import action, tip


class RecentMenu(QMenu):
    """It is filled as it opens, so it has the files of other windows too."""

    def __init__(self, files: Files, parent: QWidget) -> None:
        super().__init__("Open recent", parent)
        self.setObjectName("recent files")
        self.setToolTipsVisible(True)
        self._files = files
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        paths = list(map(Path, self._files.recent()))
        names = [path.name for path in paths]
        for path in paths:
            name = path.name if names.count(path.name) == 1 else f"{path.name}, in {path.parent.name}"
            text = " ".join(name.split()).replace("&", "&&")  # a menu takes a tab or an & for a key
            offer = action(self, "recent file", text, partial(self._files.open, str(path)))
            offer.setToolTip(tip(str(path)))
            self.addAction(offer)
        if not paths:
            self.addAction("No files yet").setEnabled(False)
