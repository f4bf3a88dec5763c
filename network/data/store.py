"""The user's own labelled samples.

Each is one small file, named for its ink. So damage to one spares the rest, two windows never write over
each other, and importing a sample twice keeps it once.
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

Stamp = tuple[int, int]


def renamed(samples: Iterable[Sample], old: str, new: str) -> list[Sample]:
    return [each._replace(label=new) if each.label == old else each for each in samples]


class Store:
    """One folder of samples. It remembers what it has read, so a second look costs little."""

    def __init__(self, place: str = "samples") -> None:
        self.place = place
        self._known: dict[tuple[str, int, int], Sample] = {}

    @property
    def path(self) -> Path:
        return home() / self.place

    def path_of(self, sample: Sample) -> Path:
        return self.path / f"{key_of(sample)}.json"

    def names(self) -> list[str]:
        """Of its files. A folder that is missing or cannot be entered has none."""
        with suppress(OSError):
            return sorted(name for name in os.listdir(self.path) if name.endswith(".json"))  # noqa: PTH208
        return []

    def stamp(self) -> Stamp:
        """How many files there are, and when the folder last changed."""
        files = len(self.names())
        return files, self.path.stat().st_mtime_ns if files else 0

    def read(self) -> tuple[list[Sample], list[FileError]]:
        """The samples, the oldest first, and what is wrong with any that cannot be read. Those are left as they are."""
        renamings = [renaming_in(self.path)]
        samples, problems = self._read_files()
        renamings.append(renaming_in(self.path))  # one may have begun meanwhile
        for old, new in filter(None, renamings):
            samples = renamed(samples, old, new)
        return samples, problems

    def finish_renaming(self) -> None:
        """Writes a renamed symbol's new name into its samples' files. It can be cut short, and run again."""
        if (renaming := renaming_in(self.path)) is None:
            return
        old, new = renaming
        for sample in self._read_files()[0]:
            if sample.label != old:
                continue
            if renaming_in(self.path) != renaming:  # another window has finished it
                return
            if (current := self.like(sample)) and current.label == old:  # and not deleted or relabelled meanwhile
                stop_if_asked()
                self._write(current._replace(label=new))
        end_renaming(self.path.name, renaming)

    def _read_files(self) -> tuple[list[Sample], list[FileError]]:
        earlier, known, problems, place = self._known, {}, [], self.path
        for name in self.names():
            stop_if_asked()
            try:
                status = os.stat(f"{place}/{name}")  # noqa: PTH116 (a Path for each of 20,000 takes thrice as long)
                version = name, status.st_mtime_ns, status.st_ino
                if version not in earlier:  # kept at once, in case this reading is called off
                    earlier[version] = decode((place / name).read_bytes(), place / name)
                known[version] = earlier[version]
            except FileNotFoundError:
                pass  # another window has just deleted it
            except OSError as error:
                problems.append(FileError(place / name, error))
            except FileError as error:
                problems.append(error)
        self._known = known
        samples = (known[version] for version in sorted(known, key=lambda version: version[1]))
        return list({key_of(sample): sample for sample in samples}.values()), problems

    def like(self, sample: Sample) -> Sample | None:
        """What is kept for the same ink, perhaps under another label."""
        try:
            path = self.path_of(sample)
            return decode(path.read_bytes(), path)
        except (OSError, FileError):
            return None

    def keep(self, samples: Iterable[Sample]) -> None:
        folder(self.place)
        with ThreadPoolExecutor(WRITERS) as pool:
            for _ in pool.map(self._write, samples):  # Leaving the loop cancels those that have not begun.
                stop_if_asked()

    def _write(self, sample: Sample) -> None:
        with written_whole(self.path_of(sample)) as file:
            file.write(encode(sample))

    def add(self, samples: Iterable[Sample]) -> int:
        """How many were new. One that is here already keeps the label it has here."""
        new = {key_of(sample): sample for sample in samples if self.like(sample) is None}
        self.keep(new.values())
        return len(new)

    def import_archive(self, path: AnyPath) -> tuple[int, list[FileError]]:
        """A sample that names no writer was drawn by whoever exported it, who is then named after the file."""
        samples, problems = read_archive(path)
        if not is_from_the_trash(path):
            sender = self._sender_of([each for each in samples if not each.writer], Path(path).stem)
            samples = [each._replace(writer=each.writer or sender) for each in samples]
        return self.add(samples), problems

    def _sender_of(self, theirs: list[Sample], name: str) -> str:
        """Someone who has sent some of these before keeps their name. Two people never share one."""
        writers = {key_of(each): each.writer for each in self.read()[0]}
        for each in theirs:
            if known := writers.get(key_of(each)):
                return known
        taken = {ME, *writers.values()}
        name = as_writer(name[: LONGEST_LABEL - 4]) or "someone"  # with room for a number
        names = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(each for each in names if each not in taken)
