"""This module unpacks a zip of a folder, whichever system it was made on."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from network.data.formats.archive import opened_zip
from network.errors import FileError
from network.files import MAX_UNPACKED, AnyPath, is_clutter
from network.stopping import stop_if_asked

MAX_FILES = 100_000
_ENCRYPTED = 0x1  # These two are flags of a file in a zip.
_NAMED_IN_UTF8 = 0x800


def members_of(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Return a zip's files by their paths, except hidden ones and those that an operating system made for itself."""
    members = {}
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")  # as older PowerShells write them
        if not member.flag_bits & _NAMED_IN_UTF8:
            with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
                name = name.encode("cp437").decode()
        path = PurePosixPath(name.lstrip("/"))
        if path.name and not name.endswith("/") and not any(map(is_clutter, path.parts)):
            members[path] = member
    return members


@contextmanager
def unzipped(path: AnyPath) -> Iterator[dict[PurePosixPath, Path]]:
    """Unpack a zip into a temporary folder, and give the path on the disk for each of its files.

    Its folders get numbers instead of names, since not every system can tell `a` from `A`, or allows a `?`.
    """
    with tempfile.TemporaryDirectory(prefix="inkling-", ignore_cleanup_errors=True) as scratch:
        with opened_zip(path) as archive:
            members = members_of(archive)
            if len(members) > MAX_FILES or sum(each.file_size for each in members.values()) > MAX_UNPACKED:
                raise FileError(
                    path, f"the limit for a zip is {MAX_FILES:,} files and {MAX_UNPACKED // 10**9} GB unpacked"
                )
            if any(each.flag_bits & _ENCRYPTED for each in members.values()):
                raise FileError(path, "this zip has a password: unpack it first")
            folders: dict[PurePosixPath, Path] = {}
            disk_paths = {}
            for name, member in members.items():
                stop_if_asked()
                folder = folders.setdefault(name.parent, Path(scratch, str(len(folders))))
                disk_path = folder / re.sub(r'[<>:"|?*\x00-\x1f]', "_", name.name)
                if disk_path.exists():  # its name differs from another's only in its case
                    disk_path = Path(tempfile.mkdtemp(dir=scratch), disk_path.name)
                disk_path.parent.mkdir(exist_ok=True)
                with archive.open(member) as packed, disk_path.open("wb") as file:
                    shutil.copyfileobj(packed, file)
                disk_paths[name] = disk_path
        yield disk_paths
