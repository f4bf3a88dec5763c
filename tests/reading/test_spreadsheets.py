import csv
from pathlib import Path

import openpyxl
import pytest
from handwriting import tabled

from network.errors import FileError
from network.reading.cells import Cell, cell_name, cells_of
from network.reading.spreadsheets import MOST_SHEETS, Sheet, write_local_csv, write_workbook
from network.reading.totals import wrong_sums

NUMBERS = {
    "12": (12, "General"),
    "-4": (-4, "General"),
    "08": (8, "00"),
    "12,5": (12.5, "0.0"),
    ".5": (0.5, "0.0"),
    "0.992": (0.992, "0.000"),
    "1.250": (1.25, "0.000"),
    "1.250,75": (1250.75, "0.00"),
    "5 1/2": (5.5, "# ?/2"),
    "-5 1/2": (-5.5, "# ?/2"),
    "12/20": (0.6, "?/20"),
    "12.5%": (0.125, "0.0%"),
}
TEXTS = ["007", "+4930123", "1234567890123456", "10:45", "1.2.2025", "03/04", "1/0", "5 7/2", "12 34", "4?", "-", "."]
TEXTS += ["=1+2", "-5+3", "@SUM(A1)", "{=A1}", "https://example.org", "nan", "1e5", "Zoë", "²"]


def saved(text):
    write_workbook([Sheet("a", cells_of([[text]]))], "a.xlsx")
    return openpyxl.load_workbook("a.xlsx").active["A1"]


@pytest.mark.parametrize("text", NUMBERS)
def test_a_number_is_a_number_that_looks_as_it_was_written(text):
    cell = saved(text)
    assert (cell.value, cell.number_format) == NUMBERS[text]


@pytest.mark.parametrize("text", TEXTS)
def test_all_else_is_text(text):
    cell = saved(text)
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


@pytest.mark.parametrize(
    ("row", "decimal_sign", "number", "is_ambiguous"),
    [
        (["1.250"], ",", "1.250", True),
        (["1,250"], ",", "1.250", True),
        (["1,250"], ".", "1250", True),
        (["1,250", "0,5"], ".", "1.250", False),
        (["1.250", "2.000.000"], ".", "1250", False),
        (["1.250", "12,5"], ",", "1.250", True),
    ],
)
def test_the_other_numbers_settle_thousands_or_decimals(row, decimal_sign, number, is_ambiguous):
    cell = cells_of([row], decimal_sign)[0][0]
    assert (cell.number, cell.is_ambiguous) == (number, is_ambiguous)


@pytest.mark.parametrize(("sign", "delimiter"), [(".", ","), (",", ";")])
def test_a_csv_is_in_the_way_of_the_country(sign, delimiter):
    write_local_csv(cells_of([["1.250", "12,5", "1/2", "007", "10:45", "5 7/3", "=1+2", "-", "Zoë"]]), "a.csv", sign)
    assert Path("a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    (row,) = csv.reader(Path("a.csv").read_text("utf-8-sig").splitlines(), delimiter=delimiter)
    assert row == [f"1{sign}250", f"12{sign}5", f"0{sign}5", "'007", "'10:45", "'5 7/3", "'=1+2", "-", "Zoë"]


def test_any_names_make_sheets():
    names = ["a.png", "A.png", "'a[1]:?.png'", "x" * 40 + " #2", "y" + "x" * 40 + " #2", "\udcff.png"]
    write_workbook([Sheet(name, [[Cell(name)]]) for name in names], "a.xlsx")
    made = openpyxl.load_workbook("a.xlsx").sheetnames
    assert made == ["a.png", "A.png (2)", "_a_1___.png_", "x" * 28 + " #2", "x" * 24 + " #2 (2)", "_.png"]
    with pytest.raises(FileError, match="1,000 sheets"):
        write_workbook([Sheet("a", [])] * (MOST_SHEETS + 1), "a.xlsx")


def test_read_writes_a_sheet_for_each_table_and_replaces_only_its_own_workbook(inkling):
    page = tabled([["12", "4K"], ["30", "2.5"], ["7", "-9"]]).crop((0, 0, 480, 640))
    page.paste(255, (0, 350, 480, 640))
    page.paste(tabled([["3", "4"], ["5", "6"]]), (0, 370))
    page.save("two.png")
    tabled([["48", "75"]], rule=255).save("loose.png")
    assert inkling("read", "loose.png", "--table", "out.xlsx").code == 0
    assert inkling("read", "two.png", "loose.png", "--table", "out.xlsx").code == 0
    book = openpyxl.load_workbook("out.xlsx")
    assert {sheet.title: list(sheet.values) for sheet in book} == {
        "two.png": [(12, "4?"), (30, 2.5), (7, -9)],
        "two.png table 2": [(3, 4), (5, 6)],
        "loose.png": [(48, 75)],
    }
    assert [cell.coordinate for row in book["two.png"] for cell in row if cell.fill.fill_type] == ["B1"]
    book.save("edited.xlsx")
    write_workbook([Sheet("a", [[Cell("corrected")]])], "from the window.xlsx")
    Path("cut.xlsx").write_bytes(Path("out.xlsx").read_bytes()[:2000])
    for name in ("edited.xlsx", "from the window.xlsx", "cut.xlsx"):
        content = Path(name).read_bytes()
        assert "give --table another name" in inkling("read", "loose.png", "--table", name).err
        assert Path(name).read_bytes() == content


def blamed(*rows):
    return sorted(cell_name(*place) for place in wrong_sums(cells_of([row.split() for row in rows])))


def test_a_row_that_does_not_add_up_is_marked():
    rows = ["? 1 2 ?", "1 12 30 42", "2 7.1 8.2 15.3", "3 30 11 49", "4 ? 9 9", "5 20 5 25"]
    assert blamed(*rows) == ["B4", "C4", "D4"]
    assert blamed(*(" ".join(row.split()[::-1]) for row in rows)) == ["A4", "B4", "C4"]
    assert blamed(*map(" ".join, zip(*map(str.split, rows), strict=True))) == ["D2", "D3", "D4"]
    assert blamed(*rows[:3], *rows[4:]) == []


def test_totals_both_ways_point_at_one_cell():
    assert blamed("1 2 3 6", "4 5 6 15", "7 30 9 54", "2 2 5 9", "14 47 23 84") == ["B3"]


def test_subtotals_add_up_to_a_total():
    assert blamed("1 2 3 4 5 9 12", "2 2 4 1 5 6 10", "3 5 8 1 1 2 10", "6 1 7 2 3 5 72") == ["G4"]


def test_columns_that_merely_agree_are_no_totals():
    assert blamed("? 10 10", "? 10 10", "? 9 9", "? 10 10", "? 8 7") == []
    assert blamed("1 2 3", "2 2 4", "3 5 8", "4 4 1", "9 2 7") == []


def test_a_csv_of_results_is_not_passed_off_as_a_workbook(inkling):
    tabled([["12", "48"]] * 2).save("marks.png")
    assert "--table" in inkling("read", "marks.png", "--out", "marks.xlsx").err
    assert not Path("marks.xlsx").exists()
