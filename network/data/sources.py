"""All data comes in through this module. It works out what kind of file it has, and calls the right reader."""

import codecs
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from network.data.dataset import Dataset, Sample, Samples
from network.data.folders import Complain, Entry, Note, labelled_entries, opened_folder, read_entry, samples_in
from network.data.formats import emnist, idx, numpy_files
from network.data.formats.archive import opened_zip, read_archive
from network.data.formats.pairs import is_paired
from network.data.formats.strokes import first_label, read_strokes
from network.data.formats.tables import read_table
from network.data.formats.zipped import members_of
from network.data.mnist import mnist
from network.data.quota import FOLDER_LIMIT, Excerpt, shortfall, within_limit
from network.data.sets import set_at
from network.data.store import Store
from network.errors import FileError
from network.files import AnyPath, unpacked

_BITMAP_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".avif", ".heic", ".heif")
PICTURE_SUFFIXES = (*_BITMAP_SUFFIXES, ".pdf")
_DATA_SUFFIXES = (".csv", ".tsv", ".txt", ".gz", ".jsonl", ".ndjson", ".npy", ".npz", ".zip", "ubyte", "int")
SUFFIXES = (*PICTURE_SUFFIXES, *_DATA_SUFFIXES)
_PICTURE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"II+\0", b"RIFF")
_ZIP_SIGNATURE = b"PK\3\4"
_UNSUPPORTED_PICTURES = {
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
_UNSUPPORTED_DATA = {
    **dict.fromkeys((b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"), _PICKLE),
    b"PAR1": f"a Parquet file. Load it with pandas.read_parquet {_TO_ARRAYS}",
    b"\x89HDF": f"an HDF5 file. Load it with h5py {_TO_ARRAYS}",
    b"MATLAB ": f"a MATLAB file. Load it with scipy.io.loadmat {_TO_ARRAYS}",
}
# A zip that has one of these files is not a folder. It holds exported samples, or an Office or LibreOffice document.
_NOT_IN_A_FOLDER = re.compile(r"[0-9a-f]{24}\.json|\[Content_Types\]\.xml|mimetype")
MAX_PICTURE_BYTES = 1_000_000_000  # for the decoded pictures of a zip or of several files, which are all held at once

CheckLabels = Callable[[set[str]], object]


def read_file(path: AnyPath, complain: Complain, part: str = "test") -> Samples:
    """Read the samples in a file or a zipped folder.

    If the file holds both training and test samples, `part` says which to read.
    """
    if is_zipped_folder(path):
        return _read_zipped_folder(path, complain, part)
    return read_one_file(path, complain, None, part)


def read_each_file(path: str, complain: Complain) -> Iterator[tuple[str, Samples]]:
    """Yield a file's name with its samples. For a zipped folder, do so for each file in it."""
    if not is_zipped_folder(path):
        yield path, read_file(path, complain)
        return
    read = partial(read_one_file, part="test")
    with opened_folder(path) as folder:
        for entry in folder.entries():
            if samples := read_entry(entry, read, None, complain):
                yield str(entry.name), samples


def read_one_file(path: AnyPath, complain: Complain, per_label: int | None, part: str) -> Samples:
    """Read a file that is not a zipped folder, up to `per_label` records of each label.

    Its first bytes (its signature, or magic number) count for more than its name, which is often wrong.
    """
    with unpacked(path) as stream:
        start = stream.read(512)
    if not start:
        raise FileError(path, "the file is empty")
    if start.startswith(idx.SIGNATURES):
        return emnist.converted(path, idx.read_idx(path, per_label))
    zipped_suffixes = _suffixes_in_zip(path) if start.startswith(_ZIP_SIGNATURE) else set()
    _refuse_unsupported(path, start, zipped_suffixes)
    if start.startswith(numpy_files.SIGNATURE) or zipped_suffixes == {".npy"}:
        return numpy_files.read_arrays(path, part, per_label)
    if start.startswith(_ZIP_SIGNATURE):
        samples, problems = read_archive(path)
        for problem in problems:
            complain(problem)
        return _not_empty(path, samples)
    if b"%PDF-" in start and not start.startswith(_PICTURE_SIGNATURES):  # A mail program may put lines before it.
        from network.data.formats.pdf import read_pdf

        return [Sample(page) for page in read_pdf(path)]
    if _is_a_picture(path, start):
        from network.data.formats import pictures  # Reading strokes needs neither pillow nor scipy.

        return [Sample(page) for page in pictures.read_pictures(path)]
    if _is_json(path, start):
        return _not_empty(path, read_strokes(path, per_label))
    return emnist.converted(path, within_limit(read_table(path), per_label))


def _refuse_unsupported(path: AnyPath, start: bytes, zipped_suffixes: set[str]) -> None:
    """If this is a kind of file that Inkling knows but does not read, say what to do with it."""
    if ".pkl" in zipped_suffixes or {".pkl", ".pickle"} & set(Path(path).suffixes):
        raise FileError(path, f"this is {_PICKLE}")
    for signature, advice in _UNSUPPORTED_DATA.items():
        if start.startswith(signature):
            raise FileError(path, f"this is {advice}")
    for signature, name in _UNSUPPORTED_PICTURES.items():
        if start.startswith(signature):
            raise FileError(path, f"this is {name}, which Inkling does not read: export it as PNG, JPEG or TIFF")
    if zipped_suffixes and is_zipped_folder(path):
        raise FileError(path, "this zip is inside a folder or another zip: unpack it, or open it by itself")


def _is_a_picture(path: AnyPath, start: bytes) -> bool:
    is_heic = start[4:8] == b"ftyp"
    is_bmp = start.startswith(b"BM") and b"\0" in start  # Text may also start with BM.
    return start.startswith(_PICTURE_SIGNATURES) or is_heic or is_bmp or Path(path).suffix.lower() in PICTURE_SUFFIXES


def _is_json(path: AnyPath, start: bytes) -> bool:
    text = start.lstrip(codecs.BOM_UTF8 + b" \t\r\n")
    return text.startswith(b"{") or "json" in "".join(Path(path).suffixes).lower()


def _suffixes_in_zip(path: AnyPath) -> set[str]:
    with opened_zip(path) as archive:
        return {Path(name).suffix for name in archive.namelist()}


def _not_empty(path: AnyPath, samples: Samples) -> Samples:
    if not samples:
        raise FileError(path, "there is nothing in it to read")
    return samples


def is_zipped_folder(path: AnyPath) -> bool:
    """Tell whether a file is a zip of a folder. An .npz file, a workbook and exported samples are zips too."""
    with unpacked(path) as stream:
        if stream.read(len(_ZIP_SIGNATURE)) != _ZIP_SIGNATURE:
            return False
    with opened_zip(path) as archive:
        names = [each.name for each in members_of(archive)]
    is_npz = all(name.endswith(".npy") for name in names) and Path(path).suffix.lower() != ".zip"
    has_data = any(name.lower().endswith(SUFFIXES) for name in names)
    return has_data and not is_npz and not any(map(_NOT_IN_A_FOLDER.fullmatch, names))


def _read_zipped_folder(path: AnyPath, complain: Complain, part: str) -> Samples:
    """Read every file in a zip, whichever subfolder it is in."""
    samples: list[Sample] = []
    left_out = 0
    size = 0

    def count_left_out(taken: int, total: int) -> None:
        nonlocal left_out
        left_out = total - taken

    with opened_folder(path) as folder:
        read = partial(read_one_file, part=part)
        for sample in samples_in(folder.entries(), read, FOLDER_LIMIT, complain, count_left_out):
            samples.append(sample)
            size += bytes_of_pictures([sample])
            if size > MAX_PICTURE_BYTES:
                raise FileError(path, f"its pictures are over the limit of {MAX_PICTURE_BYTES // 10**9} GB: unpack it")
    return _not_empty(path, Excerpt(samples, len(samples) + left_out))


def bytes_of_pictures(samples: Samples) -> int:
    if isinstance(samples, Dataset):
        return 0
    return sum(sample.ink.rgb.nbytes for sample in samples if sample.ink.rgb is not None)


def labels_foreseen(entries: Iterable[Entry]) -> set[str]:
    """Return the labels that the files' names or first lines show. That is much quicker than reading the files."""
    labels: set[str | None] = set()
    for entry in entries:
        with suppress(FileError, OSError):  # reading it will say what is wrong
            labels.add(_label_foreseen(entry))
    return set(filter(None, labels))


def _label_foreseen(entry: Entry) -> str | None:
    if entry.overrules or entry.name.suffix.lower() in PICTURE_SUFFIXES:
        return entry.label
    if ".npy" in entry.name.suffixes:
        return None if is_paired(entry.disk_path) else entry.label
    return first_label(entry.disk_path)


def labelled_samples(
    data: str, complain: Complain, note: Note, part: str = "test", check: CheckLabels | None = None
) -> Iterable[Sample]:
    """Read labelled samples from "mnist", a file, a folder or its zip.

    If it holds both training and test samples, `part` says which to read. `check` is given a folder's
    `labels_foreseen`, and can refuse the folder before any time goes into reading it.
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
        raise FileError(data, "it has no labels. To label pictures, put them in a subfolder for each label")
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
        read = partial(read_one_file, part=part)

        def note_shortfall(taken: int, total: int) -> None:
            note(f"{data}: {shortfall(taken, total)}")

        yield from samples_in(entries, read, FOLDER_LIMIT, complain, note_shortfall)
