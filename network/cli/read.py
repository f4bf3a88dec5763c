"""inkling read"""

import argparse
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from network.cli.console import Console, expanded
from network.cli.destination import Kind, check_out, starts_with
from network.data.dataset import SIGNS
from network.data.sources import files_in, read_each_file
from network.errors import FileError
from network.failures import skipped_on_failure
from network.files import AnyPath, write_csv
from network.models.library import load_reading_model, locate
from network.models.model import Model
from network.reading.cells import as_cell
from network.reading.labelling import doubt_about
from network.reading.reading import Found, Reading
from network.reading.records import read_records, records_of


def _is_a_written_table(path: AnyPath) -> bool:
    cell = f'"[{re.escape("".join(SIGNS))}0-9? \']*"'
    with Path(path).open(encoding="utf-8", errors="replace", newline="") as file:
        return all(re.fullmatch(f"({cell}(,{cell})*)?\r\n", line) for line in file)


# A spreadsheet saves either again without these quotes, and then it is the user's own work.
RESULTS = Kind("a table of results from `inkling read`", starts_with(b'"source","text","confidence"\r\n'))
TABLE = Kind("a table from `inkling read --table`", _is_a_written_table)


def run(arguments: argparse.Namespace, console: Console) -> None:
    model = load_reading_model(arguments.model)
    sources = list(_sources(arguments.files, console))
    for flag, path, kind in (("--out", arguments.out, RESULTS), ("--table", arguments.table, TABLE)):
        if path:
            check_out(path, kind, locate(arguments.model), *sources, flag=flag)
    if arguments.out and arguments.table and os.path.realpath(arguments.out) == os.path.realpath(arguments.table):
        raise FileError(arguments.out, "--out and --table need a file each")
    table, sheets = [], []
    for source in console.progress(sources, "file"):
        for file, line, reading in _results(source, model, arguments.json, console):
            console.result(line)
            table.append((file, reading.text, reading.confidence))
            sheets.append(reading.spreadsheet if arguments.table else [])
    if arguments.out and table:
        with skipped_on_failure(arguments.out, console.complain):
            _write_results(table, arguments.out)
    if arguments.table and any(sheets):
        rows = [row for sheet in sheets if sheet for row in [*sheet, []]][:-1]  # a blank row parts two pages
        write_csv(rows, arguments.table)
    elif arguments.table and table:
        console.complain(FileError(arguments.table, "not written, since no writing was found"))


def _results(source: str, model: Model, as_json: bool, console: Console) -> Iterator[tuple[str, str, Reading]]:
    """Yield each reading with its file and its line of output. A failure to print is not the file's fault."""
    with skipped_on_failure(source, console.complain):
        for file, samples in read_each_file(source, console.complain):
            if doubt := doubt_about(samples):
                console.note(f"{file}: {doubt}")
            for record, reading in read_records(model, records_of(samples, file), console.complain):
                if as_json:
                    yield file, json.dumps({"source": file, "record": record.number, **_details(reading)}), reading
                else:
                    yield file, f"{record.name}: {_in_words(reading)}", reading


def _sources(patterns: list[str], console: Console) -> Iterator[str]:
    for source in expanded(patterns):
        if not os.path.isdir(source):
            yield source
        elif inside := files_in(source):
            yield from map(str, inside)
        else:
            console.complain(FileError(source, "this folder has no files in it"))


def _in_words(reading: Reading) -> str:
    if not reading.found and not reading.cells:
        return "(no ink)"
    outcome = f" {reading.result}" if reading.result else ""
    return f"{reading.text}{outcome}  ({reading.in_words()})"


def _details(reading: Reading) -> dict[str, object]:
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
        "obstacle": reading.obstacle,
        "digits": [about(guess) | {"outputs": guess.outputs.tolist()} for guess in reading.guesses],
        "signs": list(map(about, reading.signs)),
    }


def _write_results(table: list[tuple[str, str, float | None]], path: str) -> None:
    rows: list[list[object]] = [["source", "text", "confidence"]]
    for source, answer, confidence in table:
        # A spreadsheet would run "=…" as a formula. With "./" in front it is text, and still the same file.
        is_risky = source.lstrip().startswith(("=", "+", "-", "@")) or source[0] in "\t\r\n"
        rows.append(["./" * is_risky + source, as_cell(answer), None if confidence is None else round(confidence, 4)])
    write_csv(rows, path)
