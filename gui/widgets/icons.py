"""Line icons in the theme's colours, drawn for each screen's own density."""

from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QColor, QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

from gui.widgets.theme import follow_look, look, units
from network.resources import ASSETS

ICON = 2.375
_FOLDER = ASSETS / "icons"


def app_icon() -> QIcon:
    return QIcon(str(ASSETS / "icon.svg"))


def give_icon(owner: QAction | QAbstractButton, name: str, is_muted: bool = False) -> None:
    def restyle() -> None:
        icon, colours = QIcon(), look.colours
        for ratio in {1.0, *(screen.devicePixelRatio() for screen in QGuiApplication.screens())}:
            side = round(units(ICON) * ratio)
            icon.addPixmap(_drawn(name, (colours.muted if is_muted else colours.ink).rgb(), side))
            icon.addPixmap(_drawn(name, colours.edge.rgb(), side), QIcon.Mode.Disabled)
            if owner.isCheckable():
                icon.addPixmap(_drawn(name, colours.positive.rgb(), side), state=QIcon.State.On)
        owner.setIcon(icon)

    follow_look(owner, restyle, "icon")


def size_icon(button: QAbstractButton, side: float = ICON) -> None:
    follow_look(button, lambda: button.setIconSize(QSize(units(side), units(side))))


@cache
def _drawn(name: str, rgb: int, side: int) -> QPixmap:
    drawing = (_FOLDER / f"{name}.svg").read_text("utf-8").replace("currentColor", QColor(rgb).name())
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.encode()).render(painter)
    return pixmap
