"""The one way in for data: tells what kind of file it is, and hands it to the right reader."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from network.data.dataset import Dataset, Sample, Samples
from network.data.folders import Complain as Complain
from network.data.folders import Entry, Note, labelled_entries, opened_folder, read_entry, samples_in
from network.data.folders import files_in as files_in
from network.data.formats import arrays, emnist, idx
from network.data.formats.archive import opened_zip, read_archive
from network.data.formats.pairs import is_paired
from network.data.formats.strokes import first_label, read_strokes
from network.data.formats.tables import read_table
from network.data.formats.zipped import members_of
from network.data.mnist import mnist
from network.data.quota import FOLDER, Excerpt, fitted, shortfall
from network.data.sets import set_at
from network.data.store import Store
from network.errors import FileError
from network.files import AnyPath, unpacked

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".avif", ".heic", ".heif")
SUFFIXES = (
    *PICTURE_SUFFIXES,
    ".csv",
    ".tsv",
    ".txt",
    ".gz",
    ".jsonl",
    ".ndjson",
    ".npy",
    ".npz",
    ".zip",
    "ubyte",
    "int",
)
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"II+\0", b"RIFF")
_ZIP = b"PK\3\4"
_UNREAD = {
    b"%PDF": "a PDF",
    b"\xff\x0a": "a JPEG XL picture",
    b"\0\0\0\x0cJXL ": "a JPEG XL picture",
    b"\0\0\0\x0cjP  ": "a JPEG 2000 picture",
    b"8BPS": "a Photoshop file",
    b"AT&TFORM": "a DjVu document",
    b"<svg": "an SVG drawing",
}
_TO_ARRAYS = 'and save its pictures and labels with numpy.savez("data.npz", x=pictures, y=labels)'
_PICKLE = (
    f"a pickle, which could run any code, so Inkling never opens one. If you trust it, load it in Python {_TO_ARRAYS}"
)
_UNCONVERTED = {
    **dict.fromkeys((b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"), _PICKLE),
    b"PAR1": f"a Parquet file. Load it with pandas.read_parquet {_TO_ARRAYS}",
    b"\x89HDF": f"an HDF5 file. Load it with h5py {_TO_ARRAYS}",
    b"MATLAB ": f"a MATLAB file. Load it with scipy.io.loadmat {_TO_ARRAYS}",
}
# A zip with one of these is an export of samples, or a document of Office or LibreOffice, and no folder.
_NOT_IN_A_FOLDER = re.compile(r"[0-9a-f]{24}\.json|\[Content_Types\]\.xml|mimetype")
MAX_PICTURE_BYTES = 1_000_000_000  # decoded, of a zip whose pictures are all held at once

CheckLabels = Callable[[set[str]], object]


def read_file(path: AnyPath, complain: Complain, search: bool = True, part: str = "test") -> Samples:
    """The content counts for more than the name, which is often wrong.

    `search=False` leaves a picture's marks for later, so that the user can pick a part of a crowded one.
    `part` is for a file that holds both training and test samples.
    """
    if is_zipped_folder(path):
        return _read_zipped_folder(path, complain, search, part)
    return read_member(path, complain, None, search, part)


def read_each_file(path: str, complain: Complain) -> Iterator[tuple[str, Samples]]:
    """Gives a file with its samples, or each file of a zipped folder in turn."""
    if not is_zipped_folder(path):
        yield path, read_file(path, complain)
        return
    read = partial(read_member, search=True, part="test")
    with opened_folder(path) as folder:
        for entry in folder.entries():
            if samples := read_entry(entry, read, None, complain):
                yield str(entry.name), samples


def read_member(path: AnyPath, complain: Complain, per_label: int | None, search: bool, part: str) -> Samples:
    """One file, perhaps of many, with at most so many records of each label."""
    with unpacked(path) as stream:
        start = stream.read(512)
    if not start:
        raise FileError(path, "the file is empty")
    if start.startswith(idx.SIGNATURES):
        return emnist.put_right(path, idx.read_idx(path, per_label))
    kinds = _kinds_in_zip(path) if start.startswith(_ZIP) else set()
    if ".pkl" in kinds or {".pkl", ".pickle"} & set(Path(path).suffixes):
        raise FileError(path, f"this is {_PICKLE}")
    for signature, advice in _UNCONVERTED.items():
        if start.startswith(signature):
            raise FileError(path, f"this is {advice}")
    if kinds and is_zipped_folder(path):
        raise FileError(path, "this zip lies within a folder or another zip: unpack it, or open it by itself")
    if start.startswith(arrays.SIGNATURE) or kinds == {".npy"}:
        return arrays.read_arrays(path, part, per_label)
    if start.startswith(_ZIP):
        samples, problems = read_archive(path)
        for problem in problems:
            complain(problem)
        return samples or _nothing(path)
    for signature, name in _UNREAD.items():
        if start.startswith(signature):
            raise FileError(path, f"this is {name}, which Inkling does not read: export it as PNG, JPEG or TIFF")
    is_heic_or_bmp = start[4:8] == b"ftyp" or (start[:2] == b"BM" and b"\0" in start)
    if start.startswith(_PICTURE_STARTS) or is_heic_or_bmp or Path(path).suffix.lower() in PICTURE_SUFFIXES:
        from network.data.formats import pictures  # reading strokes needs neither pillow nor scipy

        return [Sample(page) for page in pictures.read_pictures(path, search)]
    if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") or "json" in "".join(Path(path).suffixes).lower():
        return read_strokes(path, per_label) or _nothing(path)
    return emnist.put_right(path, fitted(read_table(path), per_label))


def _kinds_in_zip(path: AnyPath) -> set[str]:
    with opened_zip(path) as archive:
        return {Path(name).suffix for name in archive.namelist()}


def _nothing(path: AnyPath) -> Samples:
    raise FileError(path, "there is nothing in it to read")


def is_zipped_folder(path: AnyPath) -> bool:
    """As opposed to any other file, and to the other things that are zips within."""
    with unpacked(path) as stream:
        if stream.read(len(_ZIP)) != _ZIP:
            return False
    with opened_zip(path) as archive:
        names = [each.name for each in members_of(archive)]
    is_numpys = all(name.endswith(".npy") for name in names) and Path(path).suffix.lower() != ".zip"
    has_data = any(name.lower().endswith(SUFFIXES) for name in names)
    return has_data and not is_numpys and not any(map(_NOT_IN_A_FOLDER.fullmatch, names))


def _read_zipped_folder(path: AnyPath, complain: Complain, search: bool, part: str) -> Samples:
    """Every file in it, whatever its place."""
    samples: list[Sample] = []
    left_out: list[int] = []
    size = 0
    with opened_folder(path) as folder:
        read = partial(read_member, search=search, part=part)
        for sample in samples_in(
            folder.entries(), read, FOLDER, complain, lambda taken, total: left_out.append(total - taken)
        ):
            samples.append(sample)
            size += 0 if sample.ink.rgb is None else sample.ink.rgb.nbytes
            if size > MAX_PICTURE_BYTES:
                raise FileError(path, f"its pictures pass the limit of {MAX_PICTURE_BYTES // 10**9} GB: unpack it")
    return Excerpt(samples, len(samples) + sum(left_out)) or _nothing(path)


def labels_foreseen(entries: Iterable[Entry]) -> set[str]:
    """Those of the files' labels that a name or a first line tells, long before the files have been read."""
    labels: set[str | None] = set()
    for entry in entries:
        with suppress(FileError, OSError):  # reading it will say what is wrong
            labels.add(_label_foreseen(entry))
    return set(filter(None, labels))


def _label_foreseen(entry: Entry) -> str | None:
    if entry.overrules or entry.name.suffix.lower() in PICTURE_SUFFIXES:
        return entry.label
    if ".npy" in entry.name.suffixes:
        return None if is_paired(entry.place) else entry.label
    return first_label(entry.place)


def labelled_samples(
    data: str, complain: Complain, note: Note, part: str = "test", check: CheckLabels | None = None
) -> Iterable[Sample]:
    """From "mnist", a file, a folder or its zip. Where that has training and test samples, only the `part` wanted.

    `check` may refuse a folder by its foreseen labels, before any time goes into reading it.
    """
    if data == "mnist":
        return mnist(part)
    if os.path.isdir(data) and (own := set_at(data)):
        kept, problems = Store(own.place).read()
        for problem in problems:
            complain(problem)
        return kept
    if os.path.isdir(data) or is_zipped_folder(data):
        return _from_folder(data, complain, note, part, check)
    samples = read_file(data, complain, part=part)
    unlabelled = [number for number, sample in enumerate(samples, start=1) if sample.label is None]
    if len(unlabelled) == len(samples):
        raise FileError(data, "it has no labels; pictures get theirs from a folder with a subfolder for each label")
    if unlabelled:
        raise FileError(data, f"record {unlabelled[0]} has no label")
    if isinstance(samples, Dataset) and samples.doubt:
        note(f"{data}: {samples.doubt}")
    return samples


def _from_folder(data: str, complain: Complain, note: Note, part: str, check: CheckLabels | None) -> Iterator[Sample]:
    with opened_folder(data) as folder:
        entries = labelled_entries(folder, part, note)
        if check:
            check(labels_foreseen(entries))
        read = partial(read_member, search=True, part=part)
        yield from samples_in(entries, read, FOLDER, complain, lambda *counts: note(f"{data}: {shortfall(*counts)}"))
