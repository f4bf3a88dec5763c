"""The user's own labelled samples.

Each is one small file, named for its ink. So damage to one spares the rest, two windows never write over
each other, and importing a sample twice keeps it once.
"""

from pathlib import Path

from network.data.dataset import Sample
from network.data.formats.archive import decode, encode, key_of, read_archive
from network.errors import FileError
from network.files import AnyPath, written_whole
from network.home import folder, stored
from network.stopping import stop_if_asked


def path_of(sample: Sample) -> Path:
    return folder("samples") / f"{key_of(sample)}.json"


def stored_samples() -> tuple[list[Sample], list[FileError]]:
    """The samples, and what is wrong with any that cannot be read. Those are left as they are."""
    samples, problems = {}, []
    for path in stored("samples", "*.json"):
        stop_if_asked()
        try:
            sample = decode(path.read_bytes(), path)
            samples[key_of(sample)] = sample
        except FileNotFoundError:
            pass  # another window has just deleted it
        except OSError as error:
            problems.append(FileError(path, error))
        except FileError as error:
            problems.append(error)
    return list(samples.values()), problems


def stamp() -> tuple[int, int]:
    """How many sample files there are, and when that folder last changed."""
    paths = stored("samples", "*.json")
    return len(paths), paths[0].parent.stat().st_mtime_ns if paths else 0


def stored_like(sample: Sample) -> Sample | None:
    """What is kept for the same ink, perhaps under another label."""
    try:
        return decode(path_of(sample).read_bytes(), path_of(sample))
    except (OSError, FileError):
        return None


def keep(*samples: Sample) -> None:
    for sample in samples:
        with written_whole(path_of(sample)) as file:
            file.write(encode(sample))


def import_archive(path: AnyPath) -> tuple[int, list[FileError]]:
    """How many samples were new. One that is here already keeps the label it has here."""
    samples, problems = read_archive(path)
    added = 0
    for sample in samples:
        if stored_like(sample) is None:
            keep(sample)
            added += 1
    return added, problems
