"""This module reads many files as one set of labelled samples: a folder, its zip, or several dropped files."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import NamedTuple

from network.data.dataset import Sample, Samples, as_label
from network.data.formats.zipped import unzipped
from network.data.quota import Quota, Size, total_of
from network.errors import FileError
from network.failures import skipped_on_failure
from network.files import AnyPath, is_clutter
from network.ink.marks import Frame
from network.stopping import stop_if_asked

_PARTS = {"train": ("train", "training"), "test": ("test", "testing", "val", "valid", "validation")}
_PART_NAMES = {name for names in _PARTS.values() for name in names}
_SELF_LABELLED = {".ndjson", ".jsonl", ".npy"}  # a folder may hold one of these for each label

Complain = Callable[[FileError], object]  # tells the user of a file that cannot be used
Note = Callable[[str], object]  # tells the user something that is not an error
Read = Callable[[Path, Complain, int | None], Samples]  # reads a file, up to that many records of each label


class Entry(NamedTuple):
    """An entry is one file that is waiting to be read."""

    name: PurePath  # as the user knows it, which may be within a zip
    disk_path: Path
    label: str | None = None
    overrules: bool = False  # whether this label replaces a record's own


class Folder(NamedTuple):
    """This lists the files of a folder, or of a zip that has been unpacked."""

    name: PurePath
    files: dict[tuple[str, ...], Path]  # where each file is on the disk, by the parts of its path in this folder
    is_zipped: bool = False

    @property
    def subfolders(self) -> list[str]:
        return sorted({parts[0] for parts in self.files if len(parts) > 1})

    def within(self, subfolder: str) -> "Folder":
        """Return one of its subfolders."""
        files = {parts[1:]: path for parts, path in self.files.items() if parts[0] == subfolder and len(parts) > 1}
        return Folder(self.name / subfolder, files)

    def entries(self) -> list[Entry]:
        return [Entry(self.name.joinpath(*parts), disk_path) for parts, disk_path in sorted(self.files.items())]


def files_in(folder: AnyPath) -> list[Path]:
    """List every file at any depth, except hidden ones and those that an operating system made for itself."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        found += [Path(parent, name) for name in names if not is_clutter(name)]
    return sorted(found)


@contextmanager
def opened_folder(path: AnyPath) -> Iterator[Folder]:
    """Open a folder, or a zip of one. The zip's files stay unpacked until the block ends."""
    if os.path.isdir(path):
        yield Folder(PurePath(path), {each.relative_to(path).parts: each for each in files_in(path)})
        return
    with unzipped(path) as disk_paths:
        yield Folder(PurePath(path), {name.parts: disk_path for name, disk_path in disk_paths.items()}, is_zipped=True)


def _unwrapped(folder: Folder, note: Note) -> Folder:
    """Go down to the folder that holds the data, since a zip may or may not have a top folder."""
    while _is_a_wrapper(folder):
        _note_left_out(folder, [parts for parts in folder.files if len(parts) == 1], note)
        folder = folder.within(folder.subfolders[0])
    return folder


def _note_left_out(folder: Folder, loose: Collection[tuple[str, ...]], note: Note) -> None:
    if loose:
        others = f" and {len(loose) - 1:,} more" if len(loose) > 1 else ""
        note(f"{folder.name}: left out {min(loose)[0]}{others}: only files in a label's subfolder are used")


def _is_a_wrapper(folder: Folder) -> bool:
    """Tell whether a folder's only subfolder holds all of the data, and not just one label of it."""
    names = folder.subfolders
    if len(names) != 1 or names[0].lower() in _PART_NAMES:
        return False
    return any(len(parts) > 1 or _is_self_labelled(parts[0]) for parts in folder.within(names[0]).files)


def _is_self_labelled(name: str) -> bool:
    return bool(_SELF_LABELLED.intersection(PurePath(name).suffixes))


def label_in_name(name: str) -> str:
    """Return the label in a file's name, without the prefix that a browser adds to files from Quick, Draw!"""
    return as_label(re.sub(r"^full[-_]numpy_bitmap[-_]", "", name).partition(".")[0])


def labelled_entries(folder: Folder, part: str, note: Note) -> list[Entry]:
    """List a folder's files, labelled with the names of their subfolders, or else with their own names."""
    folder = _part_of(_unwrapped(folder, note) if folder.is_zipped else folder, part)
    files = sorted(folder.files)
    nested = [parts for parts in files if len(parts) > 1]
    labelled = nested or [parts for parts in files if _is_self_labelled(parts[0])]
    if not labelled:
        raise FileError(folder.name, "expected a subfolder for each label, with that label's files in it")
    _note_left_out(folder, set(files) - set(labelled), note)
    label_of = as_label if nested else label_in_name
    return [
        Entry(folder.name.joinpath(*parts), folder.files[parts], label_of(parts[0]), overrules=bool(nested))
        for parts in labelled
    ]


def _part_of(folder: Folder, part: str) -> Folder:
    """If a folder is split into training and test folders, return the one for `part`."""
    inside = {name.lower(): name for name in folder.subfolders}
    if not inside or not set(inside) <= _PART_NAMES:
        return folder
    for name in _PARTS[part]:
        if name in inside:
            return folder.within(inside[name])
    raise FileError(folder.name, f"it has no {part} folder, only {' and '.join(inside)}: name that one to use it")


def samples_in(
    entries: Iterable[Entry], read: Read, limit: Size, complain: Complain, on_shortfall: Callable[[int, int], object]
) -> Iterator[Sample]:
    """Yield the files' samples: each picture as it is read, and at the end as many other records as fit in `limit`.

    If some do not fit, `on_shortfall` is told how many were taken, and out of how many.
    """
    quota = Quota[Sample](limit)
    for entry in entries:
        stop_if_asked()
        samples = read_entry(entry, read, max(1, quota.per_label), complain)
        quota.pass_over(total_of(samples) - len(samples))
        for number, sample in enumerate(samples, start=1):
            label = entry.label if entry.overrules else (sample.label or entry.label)
            # Without a copy, one row would keep its whole table in memory.
            ink = Frame(sample.ink.pixels.copy()) if isinstance(sample.ink, Frame) else sample.ink
            source = f"{entry.name} #{number}" if len(samples) > 1 else str(entry.name)
            found = Sample(ink, label, sample.writer, source)
            if ink.is_picture:
                yield found
            else:
                quota.offer(label, found, ink.strokes)
    records = quota.records()
    if len(records) < quota.total:
        on_shortfall(len(records), quota.total)
    del quota
    records.reverse()
    while records:  # Popping each record frees its memory once the caller is done with it.
        yield records.pop()


def read_entry(entry: Entry, read: Read, per_label: int | None, complain: Complain) -> Samples:
    """Read one file. Report its problems under the name that the user knows, and not that of an unpacked copy."""

    def complain_by_name(error: FileError) -> None:
        name = str(error.path).replace(str(entry.disk_path.parent), str(entry.name.parent), 1)
        complain(FileError(name, error.cause))

    with skipped_on_failure(entry.disk_path, complain_by_name):
        return read(entry.disk_path, complain_by_name, per_label)
    return []
