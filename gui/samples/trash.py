"""Throws samples away so that they can be got back, on any system."""

import re
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gui.state.sample_set import SampleSet
from gui.widgets.dialogs import throw_away
from network.data.formats.archive import zip_files
from network.data.sets import NOTE
from network.home import home


def throw_samples_away(parent: QWidget, own: SampleSet, paths: Iterable[Path], what: str) -> bool:
    """Where the trash cannot put files back, it gets them as one zip that Import takes, and that says what it is."""

    def pack(doomed: list[Path]) -> Path:
        title = " ".join(re.findall(r"\w+", what))
        bundle = home() / f"Inkling, {title}.zip"
        files = {path for path in [*doomed, own.store.path / NOTE] if path.is_file()}
        files |= {path for folder in doomed for path in folder.glob("*.json")}
        zip_files(sorted(files), bundle)
        return bundle

    return throw_away(parent, paths, what, own.see_through, pack)
