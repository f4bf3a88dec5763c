"""A sample as a JSON file, and a zip of those. docs/files.md has the format.

It holds one mark as ink and not as a frame, so that it gains from any better framing to come.
"""

import base64
import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from network.data.dataset import Sample, as_writer
from network.data.formats.strokes import MAX_LINE, parse_drawing
from network.data.sets import NOTE, SymbolSet, decode_set
from network.errors import FileError
from network.files import AnyPath, written_whole
from network.ink.drawing import mark_of_strokes
from network.ink.marks import SIDE, Frame, Ink
from network.stopping import stop_if_asked

FORMAT = "inkling-sample"
VERSION = 1
MAX_IN_ARCHIVE = 20_000
MAX_ARCHIVE_BYTES = 50_000_000  # unpacked
AS_STORED = b"Inkling's own samples"  # the comment of a zip that was made for the trash, and not for someone else

_KEYS: WeakKeyDictionary[Ink, str] = WeakKeyDictionary()


def key_of(sample: Sample) -> str:
    """The same for the same ink, whatever its label."""
    if sample.ink not in _KEYS:
        _KEYS[sample.ink] = hashlib.sha256(json.dumps(sample.ink.stored()).encode()).hexdigest()[:24]
    return _KEYS[sample.ink]


def encode(sample: Sample) -> bytes:
    fields = {"format": FORMAT, "version": VERSION, "label": sample.label, **sample.ink.stored()}
    if sample.writer:
        fields["writer"] = sample.writer
    return json.dumps(fields, separators=(",", ":")).encode()


def decode(content: bytes, source: AnyPath) -> Sample:
    try:
        fields = json.loads(content)
        if fields["format"] != FORMAT:
            raise FileError(source, "this is not an Inkling sample")
        if fields["version"] > VERSION:
            raise FileError(source, "this sample needs a newer Inkling: update it")
        if not isinstance(label := fields["label"], str) or not label:
            raise ValueError("no label")
        writer = as_writer(str(fields.get("writer") or "")) or None
        if "strokes" in fields:
            first, *others = parse_drawing(fields).strokes
            return Sample(mark_of_strokes((first, *others)), label, writer)
        from network.ink.photo.cutout import Cutout

        picture = fields["picture"]
        pixels = np.frombuffer(base64.b64decode(picture["pixels"]), np.uint8).reshape(-1, picture["width"])
        ink = Frame(pixels.reshape(SIDE * SIDE)) if picture["framed"] else Cutout(pixels)
        return Sample((ink.ready_marks() or [])[0], label, writer)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise FileError(source, "this sample is damaged") from error


def write_archive(samples: Iterable[Sample], path: AnyPath, of_set: SymbolSet | None = None) -> None:
    with written_whole(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        if of_set:
            archive.writestr(NOTE, of_set._replace(renaming=None).encoded())
        for sample in samples:
            stop_if_asked()
            archive.writestr(f"{key_of(sample)}.json", encode(sample))


def zip_files(files: Iterable[Path], path: AnyPath) -> None:
    """An archive of stored samples just as they are, even if they are damaged."""
    with (
        written_whole(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.comment = AS_STORED
        for each in files:
            archive.write(each, each.name)


@contextmanager
def opened_zip(path: AnyPath) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise FileError(path, "this zip is cut short or damaged") from error
    except OSError as error:
        raise FileError(path, error) from error


def set_in_archive(path: AnyPath) -> SymbolSet | None:
    """None for handwritten digits."""
    with opened_zip(path) as archive:
        notes = [name for name in archive.namelist() if name.rpartition("/")[2] == NOTE]
        return decode_set("", archive.open(notes[0]).read(MAX_LINE), path) if notes else None


def is_from_the_trash(path: AnyPath) -> bool:
    with opened_zip(path) as archive:
        return archive.comment == AS_STORED


def read_archive(path: AnyPath) -> tuple[list[Sample], list[FileError]]:
    samples, problems = [], []
    with opened_zip(path) as archive:
        # macOS adds a "._" twin for each file when a folder is zipped again.
        members = [
            each for each in archive.infolist() if each.filename.endswith(".json") and "/._" not in each.filename
        ]
        if not members:
            raise FileError(path, "this zip holds no samples, pictures or data files; save a spreadsheet as CSV")
        sizes = [member.file_size for member in members]
        if len(sizes) > MAX_IN_ARCHIVE or sum(sizes) > MAX_ARCHIVE_BYTES or max(sizes) > MAX_LINE:
            raise FileError(path, f"the limit is {MAX_IN_ARCHIVE:,} samples and {MAX_ARCHIVE_BYTES // 10**6} MB")
        for member in members:
            stop_if_asked()
            source = f"{path}, {member.filename}"
            try:
                with archive.open(member) as file:
                    samples.append(decode(file.read(MAX_LINE), source))
            except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
                problems.append(FileError(source, "this sample is damaged or locked"))
            except FileError as error:
                problems.append(error)
    return samples, problems
