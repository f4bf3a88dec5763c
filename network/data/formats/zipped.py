"""A zip of a folder, as people make them on any system."""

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
_NAMED_IN_UTF8 = 0x800  # one of a member's flags


def members_of(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Its files by their paths, without what operating systems leave lying about."""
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
    """Unpacks it for the time being, and gives the place of each of its files.

    Its folders are numbered on the disk, since not every system can tell `a` from `A`, or have one called `?`.
    """
    with tempfile.TemporaryDirectory(prefix="inkling-", ignore_cleanup_errors=True) as scratch:
        with opened_zip(path) as archive:
            members = members_of(archive)
            if len(members) > MAX_FILES or sum(each.file_size for each in members.values()) > MAX_UNPACKED:
                raise FileError(
                    path, f"the limit for a zip is {MAX_FILES:,} files and {MAX_UNPACKED // 10**9} GB unpacked"
                )
            if any(each.flag_bits & 1 for each in members.values()):
                raise FileError(path, "this zip has a password: unpack it first")
            folders: dict[PurePosixPath, Path] = {}
            places = {}
            for name, member in members.items():
                stop_if_asked()
                folder = folders.setdefault(name.parent, Path(scratch, str(len(folders))))
                place = folder / re.sub(r'[<>:"|?*\x00-\x1f]', "_", name.name)
                if place.exists():  # its name differs from another's only in its case
                    place = Path(tempfile.mkdtemp(dir=scratch), place.name)
                place.parent.mkdir(exist_ok=True)
                with archive.open(member) as packed, place.open("wb") as file:
                    shutil.copyfileobj(packed, file)
                places[name] = place
        yield places
