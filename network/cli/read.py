"""inkling read"""

import argparse
import csv
import io
import os
from collections.abc import Iterator

from network.cli.console import Console, expanded
from network.cli.destination import Kind, check_out, starts_with
from network.data.sources import files_in, read_file
from network.errors import FileError
from network.files import written_whole
from network.models.library import load_reading_model, locate
from network.reading.cells import as_cell
from network.reading.reader import Reader
from network.reading.reading import Found, Reading

# A spreadsheet saves it again without these quotes, and then it is the user's own work.
RESULTS = Kind("a table of results from `inkling read`", starts_with(b'"source","text","confidence"\r\n'))


def run(arguments: argparse.Namespace, console: Console) -> None:
    model = load_reading_model(arguments.model)
    sources = list(_sources(arguments.files, console))
    if arguments.out:
        check_out(arguments.out, RESULTS, locate(arguments.model), *sources)
    table = []
    for source in console.progress(sources, "file"):
        try:
            samples = read_file(source, console.complain)
            for number, (_, reading) in enumerate(Reader(model).read_samples(samples), start=1):
                if arguments.json:
                    console.json({"source": source, "record": number, **_details(reading)})
                else:
                    where = f"{source} #{number}" if len(samples) > 1 else source
                    console.result(f"{where}: {_in_words(reading)}")
                table.append((source, reading.text, reading.confidence))
        except FileError as error:
            console.complain(error)
    if arguments.out and table:
        _write_table(table, arguments.out)


def _sources(patterns: list[str], console: Console) -> Iterator[str]:
    for source in expanded(patterns):
        if not os.path.isdir(source):
            yield source
        elif inside := files_in(source):
            yield from map(str, inside)
        else:
            console.complain(FileError(source, "this folder has no files in it"))


def _in_words(reading: Reading) -> str:
    if not reading.found:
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
        "result": reading.result,
        "obstacle": reading.obstacle,
        "digits": [about(guess) | {"outputs": guess.outputs.tolist()} for guess in reading.guesses],
        "signs": list(map(about, reading.signs)),
    }


def _write_table(table: list[tuple[str, str, float | None]], path: str) -> None:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["source", "text", "confidence"])
    for source, answer, confidence in table:
        # A spreadsheet would run "=…" as a formula. With "./" in front it is text, and still the same file.
        is_risky = source.lstrip().startswith(("=", "+", "-", "@")) or source[0] in "\t\r\n"
        writer.writerow(
            ["./" * is_risky + source, as_cell(answer), None if confidence is None else round(confidence, 4)]
        )
    with written_whole(path) as file:
        file.write(text.getvalue().encode(errors="backslashreplace"))
