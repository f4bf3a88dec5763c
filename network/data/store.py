"""This module stores the user's own labelled samples.

Each is one small file, named after a hash of its ink. So a damaged file loses only one sample, two windows never write
over each other, and a sample that is imported twice is kept once.
"""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

from network.data.dataset import LONGEST_LABEL, ME, Sample, as_writer
from network.data.formats.archive import decode, encode, is_from_the_trash, key_of, read_archive
from network.data.sets import end_renaming, renaming_in
from network.errors import FileError
from network.files import AnyPath, written_whole
from network.home import folder, home
from network.stopping import stop_if_asked

WRITERS = 4  # threads. Writing a sample is mostly waiting for the disk.

_FileVersion = tuple[str, int, int]  # a file's name, the time of its last change, and its inode


def renamed(samples: Iterable[Sample], old: str, new: str) -> list[Sample]:
    """Return the samples, with the label `old` replaced by `new`."""
    return [each._replace(label=new) if each.label == old else each for each in samples]


class Store:
    """A store is one folder of samples. It caches what it has read, so reading it again is quick."""

    def __init__(self, place: str = "samples") -> None:
        self.place = place  # its path from the folder of the user's data
        self._cache: dict[_FileVersion, Sample] = {}

    @property
    def path(self) -> Path:
        return home() / self.place

    def path_of(self, sample: Sample) -> Path:
        return self.path / f"{key_of(sample)}.json"

    def names(self) -> list[str]:
        """List the names of its files. A folder that is missing or unreadable has none."""
        with suppress(OSError):
            return sorted(name for name in os.listdir(self.path) if name.endswith(".json"))  # noqa: PTH208
        return []

    def stamp(self) -> tuple[int, int]:
        """Return how many files there are and when the folder last changed, which shows whether to read it again."""
        files = len(self.names())
        return files, self.path.stat().st_mtime_ns if files else 0

    def read(self) -> tuple[list[Sample], list[FileError]]:
        """Return the samples, oldest first, and an error for each file that cannot be read. No file is changed."""
        renamings = [renaming_in(self.path)]
        samples, problems = self._read_files()
        renamings.append(renaming_in(self.path))  # one may have begun meanwhile
        for old, new in filter(None, renamings):
            samples = renamed(samples, old, new)
        return samples, problems

    def finish_renaming(self) -> None:
        """Write a renamed symbol's new name into its samples' files. This can be interrupted, and run again."""
        if (renaming := renaming_in(self.path)) is None:
            return
        old, new = renaming
        for sample in self._read_files()[0]:
            if sample.label != old:
                continue
            if renaming_in(self.path) != renaming:  # another window has finished it
                return
            current = self.like(sample)
            if current and current.label == old:  # It may have been deleted or relabelled meanwhile.
                self.keep([current._replace(label=new)])
        end_renaming(self.path.name, renaming)

    def _read_files(self) -> tuple[list[Sample], list[FileError]]:
        path = self.path
        cache = self._cache
        present = {}
        problems = []
        for name in self.names():
            stop_if_asked()
            try:
                status = os.stat(f"{path}/{name}")  # noqa: PTH116 (making a Path for each takes three times as long)
                version = (name, status.st_mtime_ns, status.st_ino)
                if version not in cache:  # It is cached at once, in case the reading is stopped.
                    cache[version] = decode((path / name).read_bytes(), path / name)
                present[version] = cache[version]
            except FileNotFoundError:
                pass  # Another window has just deleted it.
            except OSError as error:
                problems.append(FileError(path / name, error))
            except FileError as error:
                problems.append(error)
        self._cache = present
        oldest_first = (present[version] for version in sorted(present, key=lambda version: version[1]))
        one_for_each_ink = {key_of(sample): sample for sample in oldest_first}
        return list(one_for_each_ink.values()), problems

    def like(self, sample: Sample) -> Sample | None:
        """Return the stored sample that has the same ink, if there is one. Its label may differ."""
        try:
            path = self.path_of(sample)
            return decode(path.read_bytes(), path)
        except (OSError, FileError):
            return None

    def keep(self, samples: Iterable[Sample]) -> None:
        """Write the samples, and replace any that have the same ink."""
        folder(self.place)
        with ThreadPoolExecutor(WRITERS) as pool:
            for _ in pool.map(self._write, samples):  # Leaving the loop cancels those that have not begun.
                stop_if_asked()

    def _write(self, sample: Sample) -> None:
        with written_whole(self.path_of(sample)) as file:
            file.write(encode(sample))

    def add(self, samples: Iterable[Sample]) -> int:
        """Write the samples that are new, and return how many. One that is already stored keeps its label."""
        new = {key_of(sample): sample for sample in samples if self.like(sample) is None}
        self.keep(new.values())
        return len(new)

    def import_archive(self, path: AnyPath) -> tuple[int, list[FileError]]:
        """Add a zip's samples. One that has no writer was drawn by the sender, who is named after the zip."""
        samples, problems = read_archive(path)
        if not is_from_the_trash(path):
            sender = self._sender_of([each for each in samples if not each.writer], Path(path).stem)
            samples = [each._replace(writer=each.writer or sender) for each in samples]
        return self.add(samples), problems

    def _sender_of(self, theirs: list[Sample], name: str) -> str:
        """Choose a writer's name. Whoever sent some of these before keeps theirs, and two people never share one."""
        writers = {key_of(each): each.writer for each in self.read()[0]}
        for each in theirs:
            if known := writers.get(key_of(each)):
                return known
        taken = {ME, *writers.values()}
        name = as_writer(name[: LONGEST_LABEL - 4]) or "someone"  # A number may be added to it.
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(each for each in names if each not in taken)
