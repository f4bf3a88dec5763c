"""The one way in for data: tells what kind of file it is, and hands it to the right reader."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from network.data.dataset import Dataset, Sample, Samples, is_label
from network.data.formats import idx
from network.data.formats.archive import read_archive
from network.data.formats.strokes import read_strokes
from network.data.formats.tables import read_table
from network.data.mnist import mnist
from network.errors import FileError
from network.files import AnyPath, unpacked
from network.stopping import stop_if_asked

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".avif", ".heic", ".heif")
SUFFIXES = (*PICTURE_SUFFIXES, ".csv", ".tsv", ".txt", ".gz", ".jsonl", ".zip", "ubyte")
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
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")

Complain = Callable[[FileError], object]


def read_file(path: AnyPath, complain: Complain, search: bool = True) -> Samples:
    """The content counts for more than the name, which is often wrong.

    `search=False` leaves a picture's marks for later, so that the user can pick a part of a crowded one.
    """
    with unpacked(path) as stream:
        start = stream.read(512)
    if not start:
        raise FileError(path, "the file is empty")
    if start.startswith(idx.SIGNATURE):
        return idx.read_idx(path)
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
    if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") or ".json" in Path(path).name.lower():
        return read_strokes(path) or _nothing(path)
    return read_table(path)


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


def labelled_samples(data: str, complain: Complain, note: Callable[[str], object]) -> Iterable[Sample]:
    """From "mnist" (its test set), a file, or a folder with a subfolder for each label."""
    if data == "mnist":
        return mnist("test")
    if os.path.isdir(data):
        return _from_folder(data, complain)
    samples = read_file(data, complain)
    unlabelled = [number for number, sample in enumerate(samples, start=1) if sample.label is None]
    if len(unlabelled) == len(samples):
        raise FileError(data, "it has no labels; pictures get theirs from a folder with a subfolder for each label")
    if unlabelled:
        raise FileError(data, f"record {unlabelled[0]} has no label")
    if isinstance(samples, Dataset) and samples.doubt:
        note(f"{data}: {samples.doubt}")
    return samples


def _from_folder(folder: str, complain: Complain) -> Iterator[Sample]:
    paths = [path for path in files_in(folder) if path.parent != Path(folder)]
    labels = [path.relative_to(folder).parts[0].lower() for path in paths]
    if not any(map(is_label, labels)):
        raise FileError(folder, "expected files in subfolders that are named for their label: 0 to 9, or none")
    for name in sorted({path.relative_to(folder).parts[0] for path in paths}):
        if not is_label(name.lower()):
            complain(
                FileError(Path(folder, name), "skipped, since its name is no label: expected digits and signs, or none")
            )
    for path, label in zip(paths, labels, strict=True):
        stop_if_asked()
        try:
            if is_label(label):
                yield from (sample._replace(label=label) for sample in read_file(path, complain))
        except FileError as error:
            complain(error)
