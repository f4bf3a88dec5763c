"""The one way in for data: tells what kind of file it is, and hands it to the right reader."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from network.data import idx
from network.data.mnist import mnist
from network.data.records import FrameTable, Record, Records, is_label
from network.data.stroke_files import read_strokes
from network.data.tables import read_table
from network.errors import FileError
from network.files import AnyPath, Pulse, no_pulse, unpacked

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".heic", ".heif")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".gz", ".jsonl", ".zip")
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF")
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")

Complain = Callable[[FileError], object]


def read_file(path: AnyPath, complain: Complain, pulse: Pulse = no_pulse, search: bool = True) -> Records:
    """The content counts for more than the name, which is often wrong.

    `search=False` leaves a picture's marks for later, so that the user can pick a part of a crowded one.
    """
    with unpacked(path) as stream:
        start = stream.read(512)
    if not start:
        raise FileError(path, "the file is empty")
    if start.startswith(idx.SIGNATURE):
        return idx.read_idx(path, pulse)
    if start.startswith(b"PK\3\4"):
        from network.teaching.samples import read_archive

        samples, problems = read_archive(path)
        for problem in problems:
            complain(problem)
        return [sample.record for sample in samples] or _nothing(path)
    is_heic_or_bmp = start[4:8] == b"ftyp" or (start[:2] == b"BM" and b"\0" in start)
    if start.startswith(_PICTURE_STARTS) or is_heic_or_bmp or Path(path).suffix.lower() in PICTURE_SUFFIXES:
        from network.data.picture_files import (
            open_picture,
            read_picture,
        )  # reading strokes needs neither pillow nor scipy

        return [Record(read_picture(path) if search else open_picture(path))]
    if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") or ".json" in Path(path).name.lower():
        return read_strokes(path, pulse) or _nothing(path)
    return read_table(path, pulse)


def _nothing(path: AnyPath) -> Records:
    raise FileError(path, "there is nothing in it to read")


def files_in(folder: AnyPath) -> list[Path]:
    """Every file at any depth, without what operating systems leave lying about."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        found += [Path(parent, name) for name in names if not _is_clutter(name)]
    return sorted(found)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def labelled_records(data: str, complain: Complain, pulse: Pulse = no_pulse) -> Records | Iterator[Record]:
    """From "mnist" (its test set), a file, or a folder with a subfolder for each label."""
    if data == "mnist":
        return FrameTable(*mnist("test", pulse))
    if os.path.isdir(data):
        return _from_folder(data, complain, pulse)
    records = read_file(data, complain, pulse)
    if isinstance(records, FrameTable) and records.labels is not None:  # then every row has one
        return records
    unlabelled = next((number for number, record in enumerate(records, start=1) if record.label is None), None)
    if unlabelled == 1 and records[len(records) - 1].label is None:
        raise FileError(data, "it has no labels; pictures get theirs from a folder with a subfolder for each label")
    if unlabelled:
        raise FileError(data, f"record {unlabelled} has no label")
    return records


def _from_folder(folder: str, complain: Complain, pulse: Pulse) -> Iterator[Record]:
    paths = [path for path in files_in(folder) if path.parent != Path(folder)]
    labels = [path.relative_to(folder).parts[0].lower() for path in paths]
    if not any(map(is_label, labels)):
        raise FileError(folder, "expected files in subfolders that are named for their label: 0 to 9, or none")
    for name in sorted({path.relative_to(folder).parts[0] for path in paths}):
        if not is_label(name.lower()):
            complain(FileError(Path(folder, name), "skipped, since its name is no label: expected digits, or none"))
    for path, label in zip(paths, labels, strict=True):
        pulse()
        try:
            if is_label(label):
                yield from (record._replace(label=label) for record in read_file(path, complain, pulse))
        except FileError as error:
            complain(error)
