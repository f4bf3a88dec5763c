"""Hands tables to a spreadsheet: as a workbook, or as text in the way of the user's country."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from network.errors import FileError
from network.files import AnyPath, written_whole
from network.reading.cells import Cell, as_cell

Rows = Sequence[Sequence[Cell]]

MOST_SHEETS = 1000
LONGEST_NAME = 31  # of a sheet
WIDTHS = 9, 40  # of a column, in characters
DOUBTFUL_LOOK = {"bg_color": "#FEF1D2", "underline": True}
_NOT_IN_A_NAME = re.compile(r"[][:*?/\\'\x00-\x1f\ud800-\udfff]")
_LIKE_A_NUMBER = re.compile(r"\(?[.,]?\d[-\d.,:/%) ]*([eE][-+]?\d+)?")  # it would become a number or a date


class Sheet(NamedTuple):
    name: str
    rows: Rows


def is_workbook(path: AnyPath) -> bool:
    return Path(path).suffix.lower() == ".xlsx"


def write_workbook(sheets: Sequence[Sheet], path: AnyPath, author: str = "Inkling") -> None:
    """Write numbers as numbers, and all else as text, which never runs."""
    from xlsxwriter import Workbook

    if len(sheets) > MOST_SHEETS:
        raise FileError(path, f"not written, since the limit is {MOST_SHEETS:,} sheets: name a .csv file")
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"author": author})

        @cache
        def style(number_format: str, is_doubtful: bool) -> object:
            return book.add_format({"num_format": number_format} | (DOUBTFUL_LOOK if is_doubtful else {}))

        taken: set[str] = set()
        for name, rows in sheets:
            sheet = book.add_worksheet(_free_name(name, taken))
            taken.add(sheet.name.lower())
            widths: dict[int, int] = {}
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    look = style(cell.format, cell.is_doubtful)
                    if cell.number:
                        sheet.write_number(row, column, float(cell.number), look)
                    elif cell.text:
                        sheet.write_string(row, column, _encodable(cell.text), look)
                    elif cell.is_doubtful:
                        sheet.write_blank(row, column, None, look)
                    widths[column] = max(widths.get(column, WIDTHS[0]), len(cell.text) + 2)
            for column, width in widths.items():
                sheet.set_column(column, column, min(width, WIDTHS[1]))
    with written_whole(path) as file:
        file.write(content.getvalue())


def _encodable(text: str) -> str:
    """Escape the bytes that are no characters, which a file's name may hold."""
    return text.encode(errors="backslashreplace").decode()


def _free_name(wanted: str, taken: set[str]) -> str:
    """Return a name that a workbook allows. The end of a long one is kept, since that is where names differ."""
    name = legal = _NOT_IN_A_NAME.sub("_", wanted)
    number = 1
    while name[-LONGEST_NAME:].lower() in taken:
        number += 1
        name = f"{legal} ({number})"
    return name[-LONGEST_NAME:]


def is_untouched_workbook(path: AnyPath, author: str) -> bool:
    """Return whether a workbook is as `write_workbook` left it. Whatever saves it again notes when, or by whom."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open("docProps/core.xml") as file:
            properties = file.read(4096).decode()
    except Exception:  # zipfile fails in many ways, and each means that the file is not ours
        return False
    stamp = rf">{author}</cp:lastModifiedBy><dcterms:created[^>]*>([^<]+)</dcterms:created><dcterms:modified[^>]*>\1<"
    return bool(re.search(stamp, properties))


def local_text(cell: Cell, decimal_sign: str) -> str:
    """Return what a spreadsheet with that decimal sign takes for this cell, and for nothing else."""
    if cell.number:
        return cell.number.replace(".", decimal_sign)
    if _LIKE_A_NUMBER.fullmatch(cell.text):
        return f"'{cell.text}"
    return cell.text if cell.text == "-" else as_cell(cell.text)


def write_local_csv(rows: Rows, path: AnyPath, decimal_sign: str) -> None:
    """Write a CSV file. Where the comma marks decimals, a spreadsheet expects semicolons between the cells."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_sign == "," else ",", quoting=csv.QUOTE_ALL)
    writer.writerows([local_text(cell, decimal_sign) for cell in row] for row in rows)
    encoding = "ascii" if text.getvalue().isascii() else "utf-8-sig"  # Excel knows UTF-8 only by its byte order mark
    with written_whole(path) as file:
        file.write(text.getvalue().encode(encoding, errors="backslashreplace"))
