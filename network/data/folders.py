"""Many files as one lot of labelled samples: a folder, a zip of one, or whatever was dropped on a set."""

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

Complain = Callable[[FileError], object]
Note = Callable[[str], object]
Read = Callable[[Path, Complain, int | None], Samples]  # takes at most so many records of each label


class Entry(NamedTuple):
    """A file to be read."""

    name: PurePath  # as the user knows it, which may be within a zip
    place: Path  # on the disk
    label: str | None = None
    overrules: bool = False  # whether the label counts for more than a record's own


class Folder(NamedTuple):
    name: PurePath
    files: dict[tuple[str, ...], Path]  # the place of each, by its path from this folder
    is_zipped: bool = False

    @property
    def subfolders(self) -> list[str]:
        return sorted({parts[0] for parts in self.files if len(parts) > 1})

    def within(self, subfolder: str) -> "Folder":
        files = {parts[1:]: place for parts, place in self.files.items() if parts[0] == subfolder and len(parts) > 1}
        return Folder(self.name / subfolder, files)

    def entries(self) -> list[Entry]:
        return [Entry(self.name.joinpath(*parts), place) for parts, place in sorted(self.files.items())]


def files_in(folder: AnyPath) -> list[Path]:
    """Every file at any depth, without what operating systems leave lying about."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        found += [Path(parent, name) for name in names if not is_clutter(name)]
    return sorted(found)


@contextmanager
def opened_folder(path: AnyPath) -> Iterator[Folder]:
    """A folder, or the one that was made into this zip."""
    if os.path.isdir(path):
        yield Folder(PurePath(path), {each.relative_to(path).parts: each for each in files_in(path)})
        return
    with unzipped(path) as places:
        yield Folder(PurePath(path), {name.parts: place for name, place in places.items()}, is_zipped=True)


def _unwrapped(folder: Folder, note: Note) -> Folder:
    """A zip may or may not hold the folder that it was made from."""
    while _is_a_wrapper(folder):
        _note_left_out(folder, [parts for parts in folder.files if len(parts) == 1], note)
        folder = folder.within(folder.subfolders[0])
    return folder


def _note_left_out(folder: Folder, loose: Collection[tuple[str, ...]], note: Note) -> None:
    if loose:
        others = f" and {len(loose) - 1:,} more" if len(loose) > 1 else ""
        note(f"{folder.name}: left out {min(loose)[0]}{others}, for lying in no label's subfolder")


def _is_a_wrapper(folder: Folder) -> bool:
    """Whether its only subfolder is the data, and not one label of it."""
    if len(names := folder.subfolders) != 1 or names[0].lower() in _PART_NAMES:
        return False
    return any(len(parts) > 1 or _is_self_labelled(parts[0]) for parts in folder.within(names[0]).files)


def _is_self_labelled(name: str) -> bool:
    return bool(_SELF_LABELLED.intersection(PurePath(name).suffixes))


def label_in_name(name: str) -> str:
    """Of a file that holds one label. A browser puts Quick, Draw!'s folders in front of its name."""
    return as_label(re.sub(r"^full[-_]numpy_bitmap[-_]", "", name).partition(".")[0])


def labelled_entries(folder: Folder, part: str, note: Note) -> list[Entry]:
    """Its subfolders are named for their labels. Without any, its files are."""
    folder = _part_of(_unwrapped(folder, note) if folder.is_zipped else folder, part)
    files = sorted(folder.files)
    nested = [parts for parts in files if len(parts) > 1]
    labelled = nested or [parts for parts in files if _is_self_labelled(parts[0])]
    if not labelled:
        raise FileError(folder.name, "expected files in subfolders that are named for their label")
    _note_left_out(folder, set(files) - set(labelled), note)
    label_of = as_label if nested else label_in_name
    return [
        Entry(folder.name.joinpath(*parts), folder.files[parts], label_of(parts[0]), overrules=bool(nested))
        for parts in labelled
    ]


def _part_of(folder: Folder, part: str) -> Folder:
    inside = {name.lower(): name for name in folder.subfolders}
    if not inside or not set(inside) <= _PART_NAMES:
        return folder
    for name in _PARTS[part]:
        if name in inside:
            return folder.within(inside[name])
    raise FileError(folder.name, f"it has no {part} folder, only {' and '.join(inside)}: name that one if you mean it")


def samples_in(
    entries: Iterable[Entry], read: Read, room: Size, complain: Complain, on_shortfall: Callable[[int, int], object]
) -> Iterator[Sample]:
    """Pictures come one at a time, as they are read. Other files' records come last, as many as there is room for.

    If that is not all, `on_shortfall` is told how many were taken, and out of how many.
    """
    quota = Quota[Sample](room)
    for entry in entries:
        stop_if_asked()
        samples = read_entry(entry, read, max(1, quota.per_label), complain)
        quota.pass_over(total_of(samples) - len(samples))
        for number, sample in enumerate(samples, start=1):
            label = entry.label if entry.overrules else sample.label or entry.label
            # A row would keep the whole of its table in memory.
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
    while records:  # each is let go, with all that was worked out about it
        yield records.pop()


def read_entry(entry: Entry, read: Read, per_label: int | None, complain: Complain) -> Samples:
    """Its problems are told under the name that the user knows."""

    def complain_by_name(error: FileError) -> None:
        name = str(error.path).replace(str(entry.place.parent), str(entry.name.parent), 1)
        complain(FileError(name, error.cause))

    with skipped_on_failure(entry.place, complain_by_name):
        return read(entry.place, complain_by_name, per_label)
    return []
