"""Gathers the licences of all that a bundle holds."""

import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).parent.parent
OURS = {
    "Inkling": "LICENSE",
    "MNIST": "assets/mnist/README.md",
    "Lucide icons": "assets/icons/LICENSE",
    "Inter font": "assets/fonts/LICENSE",
    "Qt and PySide6": ".ci/qt-licence.txt",
}
WORDS = ("license", "licence", "copying", "notice")


def gather_licences(sources, folder):
    """`sources` are the paths that the bundle's files were copied from."""
    sources = {Path(each).resolve() for each in sources}
    found = {name: [ROOT / path] for name, path in OURS.items()}
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), *Path(sys.base_prefix).glob("LICENSE*"))
    found["Python"] = [path for path in places if path.is_file()]
    for package in metadata.distributions():
        files = {Path(each.locate()).resolve() for each in package.files or ()}
        if files & sources and package.name != "inkling-digits":
            found[package.name] = [path for path in files if any(word in path.name.lower() for word in WORDS)]
            sources -= files
    if shutil.which("dpkg-query"):  # which knows where the system's own libraries came from
        patterns = [f"*/{path.name}" for path in sources if path.is_relative_to("/usr/lib")]
        owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
        for owner in {line.partition(":")[0] for line in owners.splitlines()}:
            found[owner] = list(Path("/usr/share/doc").glob(f"{owner}/copyright"))
        found["Common licences"] = list(Path("/usr/share/common-licenses").iterdir())

    folder.mkdir(exist_ok=True)
    for name, paths in found.items():
        texts = [path.read_bytes() for path in sorted(paths) if path.suffix not in (".py", ".pyc") and path.is_file()]
        if texts:
            (folder / f"{name}.txt").write_bytes(b"\n\n".join(texts))
