"""Finds out why Qt could not open a window, before it aborts and blames the wrong library."""

import ctypes
import os
import sys

_BASE = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1",
}
_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_CURE = "Start it from a desktop, or with `ssh -X`. The commands need no display: see `inkling --help`."


def display_problem() -> str | None:
    """The cause and the cure, or None if all is well. Windows and macOS bring all that Qt needs."""
    if not sys.platform.startswith("linux"):
        return None
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    uses_x11 = platform == "xcb"
    if uses_x11 and not os.environ.get("DISPLAY"):
        return f"there is no display to open the window on. {_CURE}"
    missing = {name: package for name, package in (_BASE | _X11 if uses_x11 else _BASE).items() if not _loads(name)}
    if missing:
        return (
            f"the window needs system libraries that are missing: {', '.join(missing)}. "
            f"On Debian or Ubuntu: sudo apt install {' '.join(missing.values())}"
        )
    if uses_x11 and not _x11_answers():
        return f"the display {os.environ['DISPLAY']} does not answer. {_CURE}"
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its last client leaves, and would turn Qt away meanwhile.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
