"""This module turns the files that are dropped on a set of symbols into samples for that set."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePath

from network.data.dataset import MAX_LABELS, Sample, as_label
from network.data.folders import Complain, Entry, Note, label_in_name, opened_folder, samples_in
from network.data.quota import Size, shortfall
from network.data.sources import is_zipped_folder, labels_foreseen, read_one_file
from network.errors import FileError, SettingError
from network.failures import skipped_on_failure

# One drop is limited because each record becomes a file, and the set must still fit in an export.
DROP_LIMIT = Size(5_000, 50_000, 1_000_000)


def symbols_in(paths: Iterable[str], chosen: str | None, complain: Complain, note: Note) -> list[Sample]:
    """Read the files as samples. A record without a label gets that of its .npy file or folder, or else `chosen`."""
    found = []
    with ExitStack() as stack:
        entries: list[Entry] = []
        for path in paths:
            with skipped_on_failure(path, complain):
                entries += _entries_of(path, chosen, stack)
        if (count := len(labels_foreseen(entries))) > MAX_LABELS:
            raise SettingError(f"these files have {count:,} labels, and a set can have at most {MAX_LABELS} symbols")
        read = partial(read_one_file, part="train")
        for sample in samples_in(entries, read, DROP_LIMIT, complain, lambda *counts: note(shortfall(*counts))):
            with skipped_on_failure(str(sample.source), complain):
                found.append(_as_a_symbol(sample))
    return found


def _as_a_symbol(sample: Sample) -> Sample:
    """Turn all of a sample's ink into one mark. Refuse a sample with no label or no ink."""
    if not sample.label:
        raise FileError(str(sample.source), "name a symbol for it first")
    if not (marks := sample.ink.as_one_mark()):
        raise FileError(str(sample.source), "no ink was found in it")
    return Sample(marks[0], sample.label, sample.writer)


def _entries_of(path: str, chosen: str | None, stack: ExitStack) -> list[Entry]:
    """List the files that a dropped path stands for. A zip stays unpacked until `stack` is closed."""
    if os.path.isdir(path) or is_zipped_folder(path):
        inside = stack.enter_context(opened_folder(path)).entries()
        entries = [each._replace(label=as_label(each.name.parent.name.removesuffix(".zip"))) for each in inside]
    else:
        entries = [Entry(PurePath(path), Path(path), chosen)]
    for index, entry in enumerate(entries):
        if ".npy" in entry.name.suffixes:
            entries[index] = entry._replace(label=label_in_name(entry.name.name))
    return entries
