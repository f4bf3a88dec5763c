"""Exports tables for the user's spreadsheet program, as a file or as text for the clipboard."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLocale

from gui.shared.answer_lines import with_results
from gui.state.background import Saving
from gui.state.canvas_page import CanvasPage
from gui.state.state import State
from gui.widgets.builders import counted, naming_the_first
from network.errors import FileError
from network.failures import skipped_on_failure
from network.models.model import Model
from network.reading.cells import as_cell
from network.reading.corrections import typed_by_cell
from network.reading.reader import Reader
from network.reading.reading import Reading
from network.reading.spreadsheets import MOST_SHEETS, Sheet, is_workbook, local_text, write_local_csv, write_workbook
from network.reading.tables import with_typed_cells

FILE_TYPES = "Workbook", "CSV table (*.csv)"  # for `ask_where_to_save`, with a name that ends in .xlsx


def decimal_sign() -> str:
    return "," if QLocale().decimalPoint() == "," else "."


def write_sheets(sheets: Sequence[Sheet], path: Path) -> None:
    if is_workbook(path):
        write_workbook(sheets, path)
    else:
        write_local_csv([row for sheet in sheets for row in sheet.rows], path, decimal_sign())


def _sheets_of(reading: Reading, name: str) -> list[Sheet]:
    return reading.sheets(name, decimal_sign(), None if reading.cells else with_results(reading))


def clipboard_text(reading: Reading, table: int) -> str:
    """Return a table, or else the rows, with tabs between the cells. A lone 3/4 or 10:45 stays as it was written."""
    rows = [row for sheet in _sheets_of(reading, "")[table : table + 1] for row in sheet.rows]
    if list(map(len, rows)) == [1] and (not rows[0][0].number or {"/", "%"} & set(rows[0][0].text)):
        return as_cell(rows[0][0].text)
    text = io.StringIO()
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerows([local_text(cell, decimal_sign()) for cell in row] for row in rows)
    return text.getvalue().removesuffix("\n")


def save_numbers(state: State, path: Path, table: int) -> None:
    """Save the numbers that were read. A CSV gets one table, and a workbook every table of every open page."""
    shown = state.document.page
    model = state.live.model
    messages = state.messages
    own = _sheets_of(state.live.reading, _name_of(shown))
    records = shown.table or ()
    problems: list[FileError] = []

    def write(sheets: list[Sheet]) -> None:
        news = f"Saved as {path.name}" + (f", with {len(sheets)} sheets." if len(sheets) > 1 else ".")
        if doubts := sum(cell.is_doubtful for sheet in sheets for row in sheet.rows for cell in row):
            news += f" It has {counted(doubts, 'cell')} still to check."
        if is_workbook(path) and len(records) > MOST_SHEETS:
            news += f" It has only the page that is shown, since more than {MOST_SHEETS:,} are open."
        with messages.reporting():
            write_sheets(sheets, path)
            if problems:
                messages.tell(naming_the_first(f"{news} It is missing {counted(len(problems), 'page')}", problems))
            else:
                messages.mention(news)

    if not is_workbook(path) or not 1 < len(records) <= MOST_SHEETS:
        write(own if is_workbook(path) else own[table : table + 1])
        return
    pages = [state.document.page_at(row) for row in range(len(records)) if records[row].ink.is_picture]

    def read_all() -> list[Sheet]:
        sheets = []
        for page in pages:
            with skipped_on_failure(_name_of(page), problems.append):
                found = own if page.row == shown.row else _sheets_of(_read(page, model), _name_of(page))
                if not found:
                    raise FileError(_name_of(page), "no writing was found")
                sheets += found
        return sheets

    messages.mention(f"Reading all {len(pages)} pages for {path.name}…")
    Saving(messages).start(read_all, write)


def _name_of(page: CanvasPage) -> str:
    return f"{page.caption} #{page.record + 1}" if page.record else page.caption


def _read(page: CanvasPage, model: Model) -> Reading:
    corrections = page.corrections_on_ink
    reading = Reader(model).read(page.ink, corrections.marks)
    return with_typed_cells(reading, typed_by_cell(reading, corrections.cells))
