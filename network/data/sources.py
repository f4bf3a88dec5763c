"""The one way in for data: tells what kind of file it is, and hands it to the right reader."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from network.data.dataset import Dataset, Sample, Samples, as_label
from network.data.formats import arrays, emnist, idx
from network.data.formats.archive import opened_zip, read_archive
from network.data.formats.strokes import read_strokes
from network.data.formats.tables import read_table
from network.data.mnist import mnist
from network.data.sets import set_at
from network.data.store import Store
from network.errors import FileError
from network.files import AnyPath, unpacked
from network.stopping import stop_if_asked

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
_PARTS = {"train": ("train", "training"), "test": ("test", "testing", "val", "valid", "validation")}
_SELF_LABELLED = (".ndjson", ".jsonl", ".npy")  # a folder may hold one of these for each label
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")

Complain = Callable[[FileError], object]


def read_file(path: AnyPath, complain: Complain, search: bool = True, part: str = "test") -> Samples:
    """The content counts for more than the name, which is often wrong.

    `search=False` leaves a picture's marks for later, so that the user can pick a part of a crowded one.
    `part` is for a file that holds both training and test samples.
    """
    with unpacked(path) as stream:
        start = stream.read(512)
    if not start:
        raise FileError(path, "the file is empty")
    if start.startswith(idx.SIGNATURES):
        return emnist.put_right(path, idx.read_idx(path))
    kinds = _kinds_in_zip(path) if start.startswith(b"PK\3\4") else set()
    if ".pkl" in kinds or {".pkl", ".pickle"} & set(Path(path).suffixes):
        raise FileError(path, f"this is {_PICKLE}")
    for signature, advice in _UNCONVERTED.items():
        if start.startswith(signature):
            raise FileError(path, f"this is {advice}")
    if start.startswith(arrays.SIGNATURE) or kinds == {".npy"}:
        return arrays.read_arrays(path, part)
    if start.startswith(b"PK\3\4"):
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
        return read_strokes(path) or _nothing(path)
    return emnist.put_right(path, read_table(path))


def _kinds_in_zip(path: AnyPath) -> set[str]:
    with opened_zip(path) as archive:
        return {Path(name).suffix for name in archive.namelist()}


def _nothing(path: AnyPath) -> Samples:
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


def labelled_samples(
    data: str, complain: Complain, note: Callable[[str], object], part: str = "test"
) -> Iterable[Sample]:
    """From "mnist", a file or a folder. Where that has training and test samples, only the `part` wanted."""
    if data == "mnist":
        return mnist(part)
    if os.path.isdir(data) and (own := set_at(data)):
        kept, problems = Store(own.place).read()
        for problem in problems:
            complain(problem)
        return kept
    if os.path.isdir(data):
        return _from_folder(_part_of(Path(data), part), complain, note, part)
    samples = read_file(data, complain, part=part)
    unlabelled = [number for number, sample in enumerate(samples, start=1) if sample.label is None]
    if len(unlabelled) == len(samples):
        raise FileError(data, "it has no labels; pictures get theirs from a folder with a subfolder for each label")
    if unlabelled:
        raise FileError(data, f"record {unlabelled[0]} has no label")
    if isinstance(samples, Dataset) and samples.doubt:
        note(f"{data}: {samples.doubt}")
    return samples


def _part_of(folder: Path, part: str) -> Path:
    inside = {each.name.lower(): each for each in folder.iterdir() if each.is_dir() and not _is_clutter(each.name)}
    if not inside or not set(inside) <= {name for names in _PARTS.values() for name in names}:
        return folder
    for name in _PARTS[part]:
        if name in inside:
            return inside[name]
    raise FileError(folder, f"it has no {part} folder, only {' and '.join(inside)}: name that one if you mean it")


def _from_folder(folder: Path, complain: Complain, note: Callable[[str], object], part: str) -> Iterator[Sample]:
    paths = files_in(folder)
    nested = [path for path in paths if path.parent != folder]
    labelled = nested or [path for path in paths if set(path.suffixes) & set(_SELF_LABELLED)]
    if not labelled:
        raise FileError(folder, "expected files in subfolders that are named for their label")
    if loose := sorted(set(paths) - set(labelled)):
        others = f" and {len(loose) - 1:,} more" * (len(loose) > 1)
        note(f"{folder}: left out {loose[0].name}{others}, for lying in no label's subfolder")
    for path in labelled:
        stop_if_asked()
        name = as_label(path.relative_to(folder).parts[0] if nested else path.name.partition(".")[0])
        try:
            for sample in read_file(path, complain, part=part):
                yield sample._replace(label=name if nested else sample.label or name)
        except FileError as error:
            complain(error)
