"""Moves samples to the trash in a form that the user can get back, on any system."""

import re
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gui.state.sample_set import SampleSet
from gui.widgets.dialogs import move_to_trash
from network.data.formats.archive import zip_files
from network.data.sets import INFO_FILE
from network.home import home


def trash_samples(parent: QWidget, own: SampleSet, paths: Iterable[Path], what: str) -> bool:
    """Move samples to the trash if the user agrees. If the trash cannot put files back, they go as one zip."""

    def pack(unwanted: list[Path]) -> Path:
        title = " ".join(re.findall(r"\w+", what))
        bundle = home() / f"Inkling, {title}.zip"
        files = {path for path in [*unwanted, own.store.path / INFO_FILE] if path.is_file()}
        files |= {path for folder in unwanted for path in folder.glob("*.json")}
        zip_files(sorted(files), bundle)
        return bundle

    return move_to_trash(parent, paths, what, own.work_to_the_end, pack)
