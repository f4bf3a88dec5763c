"""Runs `inkling read`, which prints what each file says and can write the results as a table."""

import argparse
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from network.cli.console import Console, expanded
from network.cli.destination import FileKind, check_out, starts_with
from network.data.dataset import NOTATION, SIGNS
from network.data.folders import files_in
from network.data.sources import read_each_file
from network.errors import FileError
from network.evaluation.labelling import doubt_about
from network.evaluation.records import Record, read_records, records_of
from network.failures import skipped_on_failure
from network.files import AnyPath, write_csv
from network.models.library import load_reading_model, locate
from network.models.model import Model
from network.reading.cells import as_cell
from network.reading.found import Found
from network.reading.reading import Reading
from network.reading.spreadsheets import Sheet, is_untouched_workbook, is_workbook, write_workbook
from network.reading.wording import describe_tables, remark_on


def _is_a_written_table(path: AnyPath) -> bool:
    """Return whether a file looks exactly like a CSV that --table wrote, so that it is safe to replace."""
    cell = f'"[{re.escape("".join(SIGNS + NOTATION))}0-9? \']*"'
    with Path(path).open(encoding="utf-8", errors="replace", newline="") as file:
        return all(re.fullmatch(f"({cell}(,{cell})*)?\r\n", line) for line in file)


# A spreadsheet saves either again without these quotes, and then it is the user's own work.
RESULTS = FileKind("a table of results from `inkling read`", starts_with(b'"source","text","confidence"\r\n'))
TABLE = FileKind("a table from `inkling read --table`", _is_a_written_table)
AUTHOR = "inkling read"  # of a workbook. One from the window has another, since it holds the user's corrections.
WORKBOOK = FileKind("a workbook as `inkling read --table` left it", lambda path: is_untouched_workbook(path, AUTHOR))


def run(arguments: argparse.Namespace, console: Console) -> None:
    """Read every file that the arguments name, print each reading, and write the files that are asked for."""
    if arguments.out and is_workbook(arguments.out):
        raise FileError(arguments.out, "--out writes a CSV: for a workbook, use --table")
    model = load_reading_model(arguments.model)
    sources = list(_sources(arguments.files, console))
    wants_workbook = bool(arguments.table) and is_workbook(arguments.table)
    table_kind = WORKBOOK if wants_workbook else TABLE
    for flag, path, kind in (("--out", arguments.out, RESULTS), ("--table", arguments.table, table_kind)):
        if path:
            check_out(path, kind, locate(arguments.model), *sources, flag=flag)
    if arguments.out and arguments.table and os.path.realpath(arguments.out) == os.path.realpath(arguments.table):
        raise FileError(arguments.out, "--out and --table need a file each")
    results = []
    sheets: list[Sheet] = []
    rows: list[list[str]] = []
    for source in console.progress(sources, "file"):
        for file, record, reading in _results(source, model, console):
            if arguments.json:
                console.result(json.dumps({"source": file, "record": record.number, **_details(reading)}))
            else:
                console.result(f"{record.name}: {_in_words(reading)}")
            results.append((file, reading.text, reading.confidence))
            if wants_workbook:
                sheets += reading.sheets(Path(record.name).name)
            elif arguments.table and (own := reading.spreadsheet):
                rows += [*own, []]  # a blank row separates two pages
    if arguments.out and results:
        with skipped_on_failure(arguments.out, console.complain):
            _write_results(results, arguments.out)
    if sheets:
        write_workbook(sheets, arguments.table, AUTHOR)
    elif rows:
        write_csv(rows[:-1], arguments.table)
    elif arguments.table and results:
        console.complain(FileError(arguments.table, "not written, since no writing was found"))


def _results(source: str, model: Model, console: Console) -> Iterator[tuple[str, Record, Reading]]:
    """Yield each reading with its file and its record. A failure to print is not the file's fault."""
    with skipped_on_failure(source, console.complain):
        for file, samples in read_each_file(source, console.complain):
            if doubt := doubt_about(samples):
                console.note(f"{file}: {doubt}")
            for record, reading in read_records(model, records_of(samples, file), console.complain):
                yield file, record, reading


def _sources(patterns: list[str], console: Console) -> Iterator[str]:
    """Yield each file that the patterns match. A folder stands for the files in it."""
    for source in expanded(patterns):
        if not os.path.isdir(source):
            yield source
        elif inside := files_in(source):
            yield from map(str, inside)
        else:
            console.complain(FileError(source, "this folder has no files in it"))


def _in_words(reading: Reading) -> str:
    """Return the line that is printed for a reading: its text, any result, and how sure it is."""
    if not reading.found and not reading.cells:
        return "(no ink)"
    result = f" {reading.result}" if reading.result else ""
    remark = describe_tables(reading) if reading.cells else remark_on(reading).text
    return f"{reading.text}{result}  ({remark})"


def _details(reading: Reading) -> dict[str, object]:
    """Return the fields that --json prints for a reading."""

    def about(found: Found) -> dict[str, object]:
        return {"text": found.text, "box": list(found.mark.box), "confidence": found.confidence}

    return {
        "text": reading.text,
        "confidence": reading.confidence,
        "rows": reading.rows,
        "tables": reading.tables,
        "doubtful_cells": [
            {"cell": name, "text": cell.text, "box": list(cell.box), "confidence": cell.row.confidence}
            for name, cell in reading.doubtful_cells.items()
        ],
        "turned": 90 * reading.turns,
        "result": reading.result,
        "check": reading.check,
        "obstacle": reading.obstacle,
        "digits": [about(guess) | {"outputs": guess.outputs.tolist()} for guess in reading.guesses],
        "signs": list(map(about, reading.signs)),
    }


def _write_results(table: list[tuple[str, str, float | None]], path: str) -> None:
    rows: list[list[object]] = [["source", "text", "confidence"]]
    for source, answer, confidence in table:
        # A spreadsheet would run "=…" as a formula. With "./" in front it is text, and still the same file.
        is_risky = source.lstrip().startswith(("=", "+", "-", "@")) or source[0] in "\t\r\n"
        safe_source = f"./{source}" if is_risky else source
        rows.append([safe_source, as_cell(answer), None if confidence is None else round(confidence, 4)])
    write_csv(rows, path)
