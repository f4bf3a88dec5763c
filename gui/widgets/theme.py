"""Defines every colour, size and font, in light and dark. style.qss applies them to Qt's own widgets.

Blue stands for positive and orange for negative. People with any common kind of colour blindness can tell them apart.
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
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from network.resources import ASSETS

UNIT = 8  # pixels. All other lengths are in these units.
GAP = 1
PADDING = 2
ROUNDING = 1.5  # the radius of a panel's corners
CONTROL = 4.25  # the height of a button or a field
NARROW, WIDE = 28, 40  # the widths of the columns beside a screen's main part
SMALLEST = QSize(1024, 640)  # every screen fits in a window of this size
ZOOMS = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Font(Enum):
    """Names the fonts. Each is a height in pixels and a weight."""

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
    muted: QColor  # less important text
    quiet: QColor  # less important bars and curves
    edge: QColor  # of controls
    line: QColor  # of panels
    track: QColor
    positive: QColor
    on_positive: QColor
    tint: QColor  # behind what is chosen
    negative: QColor
    wrong: QColor  # a cross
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
    wrong="#d1124a",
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
    wrong="#ff7591",
    doubt="#f5a623",
    doubt_text="#fbc45c",
    doubt_tint="#40341a",
    series="#72a6ff #ff9a3d #3fcf9f #e595c8 #a4adbc #e6d84a",
)


class Theme(QObject):
    """Holds the current colours and zoom. Widgets ask it each time they paint, so that a change shows at once."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scheme = "system"
        self.zoom = 1.0
        self.colours = LIGHT
        self._applied: tuple[Colours, float] | None = None

    def choose(self, scheme: str, zoom: float) -> None:
        """Apply a colour scheme and a zoom. The first call also loads the fonts."""
        if self._applied is None:
            QApplication.setStyle("Fusion")  # the one style that is alike on every system
            QDir.addSearchPath("icons", str(ASSETS / "icons"))
            for weight in ("Regular", "Medium", "SemiBold"):
                QFontDatabase.addApplicationFont(str(ASSETS / "fonts" / f"Inter-{weight}.otf"))
            QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self.scheme = scheme
        self.zoom = zoom
        QApplication.styleHints().setColorScheme(SCHEMES[scheme])  # for title bars and the system's dialogs
        self._apply()

    @contextmanager
    def on_paper(self, zoom: float) -> Iterator[None]:
        """Use the light colours inside the `with` block, for widgets that are made only to be printed."""
        before = (self.colours, self.zoom)
        self.colours = LIGHT
        self.zoom = zoom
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
            app.setFont(font(Font.BODY))
            app.setStyleSheet(_style_sheet(self.colours, self.zoom))
            self.changed.emit()


theme = Theme()


class _Follower(QObject):
    """Calls a function when the theme changes. Qt deletes it together with its owner, which ends the calls."""

    action: Callable[[], object]

    def __init__(self, owner: QObject, job: str) -> None:
        super().__init__(owner, objectName=job)
        theme.changed.connect(self._restyle)

    def _restyle(self) -> None:
        self.action()


def follow_theme(owner: QObject, restyle: Callable[[], object], job: str = "") -> None:
    """Call `restyle` now, and whenever the colours or the zoom change. A later call for the same `job` replaces it."""
    earlier = owner.findChild(_Follower, job, Qt.FindChildOption.FindDirectChildrenOnly) if job else None
    follower = earlier or _Follower(owner, job)
    follower.action = restyle
    restyle()


def units(count: float) -> int:
    """Convert a length from the theme's units to pixels, at the current zoom."""
    return round(count * UNIT * theme.zoom)


def font(style: Font, scale: float = 1) -> QFont:
    return _font(max(1, round(style.value[0] * theme.zoom * scale)), style.value[1])


@cache
def _font(pixels: int, weight: QFont.Weight) -> QFont:
    made = QFont("Inter")
    made.setPixelSize(pixels)
    made.setWeight(weight)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made


def label_colour(index: int, count: int) -> QColor:
    """Return one of `count` colours. Neighbours differ in lightness too, which helps with colour blindness."""
    lightness = (0.62, 0.74) if theme.colours is DARK else (0.36, 0.52)
    return QColor.fromHslF((0.6 + index / count) % 1, 0.72, lightness[index % 2])


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * min(opacity, 1)) if opacity > 0 else 0)


def blank_pixmap(size: QSize, ratio: float, colour: QColor | None = None) -> QPixmap:
    """Return a transparent or plain picture to paint on, for a display with `ratio` dots to a pixel."""
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent if colour is None else colour)
    return pixmap


def _palette(colours: Colours) -> QPalette:
    palette = QPalette(colours.paper, colours.ground)
    role = QPalette.ColorRole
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
    """Fill in style.qss, and scale its lengths by the zoom."""
    values = {name: colour.name() for name, colour in colours._asdict().items() if isinstance(colour, QColor)}
    values |= {text.name: f"font-size: {text.value[0]}px; font-weight: {text.value[1].value}" for text in Font}
    sheet = Template((files("gui.widgets") / "style.qss").read_text("utf-8")).substitute(values)
    return re.sub(r"(?<![\d.])([3-9]|\d\d+)px", lambda size: f"{round(int(size[1]) * zoom)}px", sheet)  # hairlines stay
