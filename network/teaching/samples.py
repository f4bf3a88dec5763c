"""The user's own labelled samples. docs/files.md has the format.

Each is one small file, named for its ink. So damage to one spares the rest, two windows never write over
each other, and importing a sample twice keeps it once.
"""

import base64
import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from network import library
from network.data.records import CLASS_LABELS, Record
from network.data.stroke_files import MAX_LINE, parse_drawing
from network.errors import FileError
from network.files import AnyPath, written_whole
from network.ink.drawing import Drawing
from network.ink.marks import SIDE, Frame, Ink, Mark

FORMAT = "inkling-sample"
VERSION = 1
MAX_IN_ARCHIVE = 20_000
MAX_ARCHIVE_BYTES = 50_000_000  # unpacked


@dataclass(frozen=True, eq=False)
class Sample:
    """One mark, kept as ink and not as a frame, so that it gains from any better framing to come."""

    mark: Mark
    label: int

    def marks(self) -> list[Mark]:
        return [self.mark]

    @property
    def record(self) -> Record:
        return Record(self, CLASS_LABELS[self.label])

    @cached_property
    def _ink_fields(self) -> dict[str, Any]:
        return _encode(self.mark.ink)

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(self._ink_fields).encode()).hexdigest()[:24]

    def to_bytes(self) -> bytes:
        fields = {"format": FORMAT, "version": VERSION, "label": CLASS_LABELS[self.label], **self._ink_fields}
        return json.dumps(fields, separators=(",", ":")).encode()


def _encode(ink: Ink) -> dict[str, Any]:
    if isinstance(ink, Drawing):
        return {"strokes": [stroke.points.tolist() for stroke in ink.strokes]}
    from network.ink.cutout import Cutout

    assert isinstance(ink, Cutout | Frame)
    pixels = ink.pixels.reshape(SIDE, SIDE) if isinstance(ink, Frame) else ink.pixels
    packed = base64.b64encode(pixels.tobytes()).decode()
    return {"picture": {"width": pixels.shape[1], "pixels": packed, "framed": isinstance(ink, Frame)}}


def _decode(content: bytes, source: AnyPath) -> Sample:
    try:
        fields = json.loads(content)
        if fields["format"] != FORMAT:
            raise FileError(source, "this is not an Inkling sample")
        if fields["version"] > VERSION:
            raise FileError(source, "this sample needs a newer Inkling: update it")
        label = CLASS_LABELS.index(fields["label"])
        if "strokes" in fields:
            return Sample(parse_drawing(fields).as_one_mark(), label)
        from network.ink.cutout import Cutout

        picture = fields["picture"]
        pixels = np.frombuffer(base64.b64decode(picture["pixels"]), np.uint8).reshape(-1, picture["width"])
        ink = Frame(pixels.reshape(SIDE * SIDE)) if picture["framed"] else Cutout(pixels)
        return Sample(ink.marks()[0], label)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise FileError(source, "this sample is damaged") from error


def path_of(sample: Sample) -> Path:
    return library.folder("samples") / f"{sample.key}.json"


def _stored_paths() -> list[Path]:
    return library.stored("samples", "*.json")


def stored_samples() -> tuple[list[Sample], list[FileError]]:
    """The samples, and what is wrong with any that cannot be read. Those are left as they are."""
    samples, problems = {}, []
    for path in _stored_paths():
        try:
            sample = _decode(path.read_bytes(), path)
            samples[sample.key] = sample
        except FileNotFoundError:
            pass  # another window has just deleted it
        except OSError as error:
            problems.append(FileError(path, error))
        except FileError as error:
            problems.append(error)
    return list(samples.values()), problems


def stamp() -> tuple[int, int]:
    """How many sample files there are, and when that folder last changed."""
    paths = _stored_paths()
    return len(paths), paths[0].parent.stat().st_mtime_ns if paths else 0


def stored_like(sample: Sample) -> Sample | None:
    """What is kept for the same ink, perhaps under another label."""
    try:
        return _decode(path_of(sample).read_bytes(), path_of(sample))
    except (OSError, FileError):
        return None


def keep(sample: Sample) -> None:
    with written_whole(path_of(sample)) as file:
        file.write(sample.to_bytes())


def discard(sample: Sample) -> None:
    library.delete(path_of(sample))


def write_archive(samples: Iterable[Sample], path: AnyPath) -> None:
    with written_whole(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for sample in samples:
            archive.writestr(f"{sample.key}.json", sample.to_bytes())


def read_archive(path: AnyPath) -> tuple[list[Sample], list[FileError]]:
    samples, problems = [], []
    try:
        with zipfile.ZipFile(path) as archive:
            # macOS adds a "._" twin for each file when a folder is zipped again.
            members = [
                each for each in archive.infolist() if each.filename.endswith(".json") and "/._" not in each.filename
            ]
            if not members:
                raise FileError(
                    path, "this zip holds no Inkling samples; save a spreadsheet as CSV, or unpack pictures"
                )
            sizes = [member.file_size for member in members]
            if len(sizes) > MAX_IN_ARCHIVE or sum(sizes) > MAX_ARCHIVE_BYTES or max(sizes) > MAX_LINE:
                raise FileError(path, f"the limit is {MAX_IN_ARCHIVE:,} samples and {MAX_ARCHIVE_BYTES // 10**6} MB")
            for member in members:
                source = f"{path}, {member.filename}"
                try:
                    with archive.open(member) as file:
                        samples.append(_decode(file.read(MAX_LINE), source))
                except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
                    problems.append(FileError(source, "this sample is damaged or locked"))
                except FileError as error:
                    problems.append(error)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise FileError(path, "this zip is cut short or damaged") from error
    except OSError as error:
        raise FileError(path, error) from error
    return samples, problems


def import_archive(path: AnyPath) -> tuple[int, list[FileError]]:
    """How many samples were new. One that is here already keeps the label it has here."""
    samples, problems = read_archive(path)
    added = 0
    for sample in samples:
        if stored_like(sample) is None:
            keep(sample)
            added += 1
    return added, problems
