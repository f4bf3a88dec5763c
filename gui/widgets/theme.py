"""Every colour, size, space and font, in light and dark. style.qss dresses Qt's own widgets in them.

Blue stands for positive and orange for negative: a pair that all common kinds of colour blindness tell apart.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import cache
from importlib.resources import files
from string import Template
from typing import NamedTuple

from PySide6.QtCore import QDir, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from network.resources import ASSETS

GRID = 8  # pixels. All other lengths are in these units.
GAP, PADDING, ROUNDING, CONTROL = 1, 2, 1.5, 4.25
NARROW, WIDE = 28, 40  # the columns beside a screen's main thing
SMALLEST = QSize(1024, 640)  # window, in which every screen fits
ZOOMS = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Text(Enum):
    """A height in pixels, and a weight."""

    SMALL = 13, QFont.Weight.Normal
    SMALL_STRONG = 13, QFont.Weight.DemiBold
    BODY = 14, QFont.Weight.Normal
    STRONG = 14, QFont.Weight.DemiBold
    TITLE = 17, QFont.Weight.DemiBold
    WORKINGS = 17, QFont.Weight.Normal
    ANSWER = 38, QFont.Weight.DemiBold


class Colours(NamedTuple):
    ground: QColor
    paper: QColor
    ink: QColor
    muted: QColor  # lesser text
    quiet: QColor  # lesser bars and curves
    edge: QColor  # of controls
    line: QColor  # of cards
    track: QColor
    positive: QColor
    on_positive: QColor
    tint: QColor  # behind what is chosen
    negative: QColor
    doubt: QColor
    doubt_text: QColor
    doubt_tint: QColor
    series: tuple[QColor, ...]  # for curves


def _colours(series: str, **named: str) -> Colours:
    return Colours(series=tuple(map(QColor, series.split())), **{name: QColor(code) for name, code in named.items()})


LIGHT = _colours(
    ground="#f4f5f7",
    paper="#ffffff",
    ink="#1b2230",
    muted="#5f6878",
    quiet="#98a1b2",
    edge="#d0d5dd",
    line="#e3e6eb",
    track="#eceef2",
    positive="#2360e6",
    on_positive="#ffffff",
    tint="#e9f0fe",
    negative="#e8710a",
    doubt="#f59e0b",
    doubt_text="#a84b00",
    doubt_tint="#fef1d2",
    series="#2360e6 #b95200 #007a5a #a8408a #5f6878 #7d6a00",
)
DARK = _colours(
    ground="#14171c",
    paper="#1e222a",
    ink="#e9ecf1",
    muted="#a4adbc",
    quiet="#717b8c",
    edge="#424957",
    line="#2d333d",
    track="#2c313b",
    positive="#72a6ff",
    on_positive="#0d1524",
    tint="#233150",
    negative="#ff9a3d",
    doubt="#f5a623",
    doubt_text="#fbc45c",
    doubt_tint="#40341a",
    series="#72a6ff #ff9a3d #3fcf9f #e595c8 #a4adbc #e6d84a",
)


class Look(QObject):
    """The theme in force. Ask it at each painting, so that a change shows at once."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scheme, self.zoom, self.colours = "system", 1.0, LIGHT
        self._applied: tuple[Colours, float] | None = None

    def choose(self, scheme: str, zoom: float) -> None:
        if self._applied is None:
            QApplication.setStyle("Fusion")  # the one style that is alike on every system
            QDir.addSearchPath("icons", str(ASSETS / "icons"))
            for weight in ("Regular", "Medium", "SemiBold"):
                QFontDatabase.addApplicationFont(str(ASSETS / "fonts" / f"Inter-{weight}.otf"))
            QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self.scheme, self.zoom = scheme, zoom
        QApplication.styleHints().setColorScheme(SCHEMES[scheme])  # for title bars and the system's dialogs
        self._apply()

    @contextmanager
    def on_paper(self, zoom: float) -> Iterator[None]:
        """For widgets that are made, painted and dropped within it."""
        before, (self.colours, self.zoom) = (self.colours, self.zoom), (LIGHT, zoom)
        try:
            yield
        finally:
            self.colours, self.zoom = before

    def _apply(self) -> None:
        wanted = QApplication.styleHints().colorScheme() if self.scheme == "system" else SCHEMES[self.scheme]
        self.colours = DARK if wanted == Qt.ColorScheme.Dark else LIGHT
        app = QApplication.instance()
        if self._applied != (self.colours, self.zoom) and isinstance(app, QApplication):
            self._applied = self.colours, self.zoom
            app.setPalette(_palette(self.colours))
            app.setFont(font(Text.BODY))
            app.setStyleSheet(_style_sheet(self.colours, self.zoom))
            self.changed.emit()


look = Look()


class _Follower(QObject):
    action: Callable[[], object]

    def __init__(self, owner: QObject, job: str) -> None:
        super().__init__(owner, objectName=job)
        look.changed.connect(self._restyle)

    def _restyle(self) -> None:
        self.action()


def follow_look(owner: QObject, restyle: Callable[[], object], job: str = "") -> None:
    """Call `restyle` now, and at each change of colours or zoom, until `owner` dies or gives its `job` to another."""
    earlier = owner.findChild(_Follower, job, Qt.FindChildOption.FindDirectChildrenOnly) if job else None
    follower = earlier or _Follower(owner, job)
    follower.action = restyle
    restyle()


def units(count: float) -> int:
    return round(count * GRID * look.zoom)


def font(text: Text, scale: float = 1) -> QFont:
    return _font(max(1, round(text.value[0] * look.zoom * scale)), text.value[1])


@cache
def _font(pixels: int, weight: QFont.Weight) -> QFont:
    made = QFont("Inter")
    made.setPixelSize(pixels)
    made.setWeight(weight)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made


def label_colour(index: int, count: int) -> QColor:
    """Neighbours differ in lightness too, and each label is also written beside its colour."""
    lightness = (0.62, 0.74) if look.colours is DARK else (0.36, 0.52)
    return QColor.fromHslF((0.6 + index / count) % 1, 0.72, lightness[index % 2])


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * min(opacity, 1)) if opacity > 0 else 0)


def _palette(colours: Colours) -> QPalette:
    palette, role = QPalette(colours.paper, colours.ground), QPalette.ColorRole
    for colour, roles in (
        (colours.paper, (role.Base, role.ToolTipBase)),
        (colours.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.positive, (role.Highlight, role.Link, role.Accent)),
        (colours.on_positive, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    return palette


def _style_sheet(colours: Colours, zoom: float) -> str:
    values = {name: colour.name() for name, colour in colours._asdict().items() if isinstance(colour, QColor)}
    values |= {text.name: f"font-size: {text.value[0]}px; font-weight: {text.value[1].value}" for text in Text}
    sheet = Template((files("gui.widgets") / "style.qss").read_text("utf-8")).substitute(values)
    return re.sub(r"(?<![\d.])([3-9]|\d\d+)px", lambda size: f"{round(int(size[1]) * zoom)}px", sheet)  # hairlines stay
