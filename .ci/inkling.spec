# What PyInstaller puts into the download. .ci/bundle runs it.
import re
import sys
from pathlib import Path

from PyInstaller.building.utils import process_collected_binary
from PyInstaller.utils.hooks import collect_submodules
from PySide6.QtGui import QImageReader
from PySide6.QtCore import QSize

ROOT = Path(SPECPATH).parent
sys.path[:0] = [SPECPATH, str(ROOT)]
from licences import gather_licences
from network import __version__

# The files that go into each folder, as in a wheel. The manual links to the source, so that comes along as text.
DATA = {
    "network": ("assets/**/*", "weights/*.npz", "weights/*.json", "weights/*.md", "docs/*.md", "docs/pictures/*"),
    ".": ("gui/**/*.qss", "network/**/*.py"),
}
UNUSED_MODULES = (
    "tkinter pytest setuptools matplotlib onnx pillow_heif OpenGL PIL.ImageTk PySide6.QtNetwork PySide6.QtQml "
    "PySide6.QtTest PySide6.QtDBus scipy.stats scipy.optimize scipy.integrate scipy.interpolate scipy.signal "
    "scipy.io readline ssl _ssl"
).split()
UNUSED_FILES = re.compile(
    r"translations|opengl32sw|Qt6?(Qml|Quick|Pdf|Network|VirtualKeyboard|EglFS)|libgtk|libgdk"
    r"|plugins.(egldevice|generic|networkinformation|tls|platformthemes.libqgtk)|libq(eglfs|linuxfb|minimal|vnc|vkkhr)"
    r"|imageformats.(lib)?q(pdf|icns|tga|wbmp)"
    # What only those needed
    r"|^lib(atk|cairo|pango|pixman|thai|datrie|harfbuzz|graphite|gssapi|krb5|k5crypto|com_err|keyutils|gbm)",
    re.IGNORECASE,
)

files = [
    (str(path), str(folder / path.parent.relative_to(ROOT)))
    for folder, patterns in DATA.items()
    for pattern in patterns
    for path in ROOT.glob(pattern)
    if path.is_file() and path.suffix != ".pyc"
]
analysis = Analysis(
    [str(ROOT / ".ci/launcher.py")],
    pathex=[str(ROOT)],
    datas=files,
    hiddenimports=collect_submodules("network.cli"),
    excludes=UNUSED_MODULES,
)
binaries, datas = ([each for each in kind if not UNUSED_FILES.search(each[0])] for kind in (analysis.binaries, analysis.datas))
if sys.platform == "linux":
    # A memory stick cannot hold links, and each wheel's libraries find each other without them.
    binaries, datas = ([each for each in kind if each[2] != "SYMLINK"] for kind in (binaries, datas))
    # A Python that was built from source still has its debugging symbols.
    binaries = [
        (name, process_collected_binary(path, name, use_strip=True) if re.match("(lib)?python3", name) else path, kind)
        for name, path, kind in binaries
    ]

icon, drawing = str(Path(workpath, "icon.png")), QImageReader(str(ROOT / "assets/icon.svg"))
drawing.setScaledSize(QSize(256, 256))
drawing.read().save(icon)
archive = PYZ(analysis.pure)
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=None if sys.platform == "linux" else icon)
    for name, console in (("inkling-window", False), ("inkling", True))
]
COLLECT(*programs, binaries, datas, name="inkling")
licences = Path(DISTPATH, "inkling", "licences")
gather_licences([each[1] for each in [*binaries, *analysis.pure, *analysis.scripts] if each[1]], licences)
if sys.platform == "darwin":
    # The app gets moved about alone, and nothing may be added to it once it has been sealed.
    texts = [(f"licences/{path.name}", str(path), "DATA") for path in licences.iterdir()]
    BUNDLE(programs[0], binaries, datas, texts, name="Inkling.app", icon=icon, version=__version__, info_plist={"CFBundleVersion": __version__})
