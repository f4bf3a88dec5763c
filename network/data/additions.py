"""Turns whatever is dropped on a set of symbols into samples for it."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path, PurePath

from network.data.dataset import MAX_LABELS, Sample, Samples, as_label
from network.data.folders import Complain, Entry, Note, label_in_name, opened_folder, samples_in
from network.data.quota import Size, shortfall
from network.data.sources import is_zipped_folder, labels_foreseen, read_member
from network.errors import FileError, SettingError
from network.failures import skipped_on_failure

ROOM = Size(5_000, 50_000, 1_000_000)  # at one go: each record becomes a file, and the set must fit in an export


def symbols_in(paths: Iterable[str], chosen: str | None, complain: Complain, note: Note) -> list[Sample]:
    """A record keeps its own label. One without gets that of its .npy file or its folder, or else `chosen`."""
    found = []
    with ExitStack() as stack:
        entries: list[Entry] = []
        for path in paths:
            with skipped_on_failure(path, complain):
                entries += _entries_of(path, chosen, stack)
        if (count := len(labels_foreseen(entries))) > MAX_LABELS:
            raise SettingError(f"these files have {count:,} labels, and a set can have at most {MAX_LABELS} symbols")
        for sample in samples_in(entries, _read, ROOM, complain, lambda *counts: note(shortfall(*counts))):
            with skipped_on_failure(str(sample.source), complain):
                found.append(_as_a_symbol(sample))
    return found


def _as_a_symbol(sample: Sample) -> Sample:
    if not sample.label:
        raise FileError(str(sample.source), "name a symbol for it first")
    if not (marks := sample.ink.as_one_mark()):
        raise FileError(str(sample.source), "no ink was found in it")
    return Sample(marks[0], sample.label, sample.writer)


def _read(path: Path, complain: Complain, per_label: int | None) -> Samples:
    return read_member(path, complain, per_label, search=False, part="train")


def _entries_of(path: str, chosen: str | None, stack: ExitStack) -> list[Entry]:
    if os.path.isdir(path) or is_zipped_folder(path):
        inside = stack.enter_context(opened_folder(path)).entries()
        entries = [each._replace(label=as_label(each.name.parent.name.removesuffix(".zip"))) for each in inside]
    else:
        entries = [Entry(PurePath(path), Path(path), chosen)]
    return [
        each._replace(label=label_in_name(each.name.name)) if ".npy" in each.name.suffixes else each for each in entries
    ]
