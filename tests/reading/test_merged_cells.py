import pytest
from handwriting import pictured, tabled
from PIL import ImageDraw, ImageFont

from network import read

BODY = [["12", "48", "7", "36"], ["30", "75", "9", "24"], ["56", "20", "4", "83"]]


def merged(rows, row, rules, word=""):
    """The table without some of its upright rules in one row."""
    page = tabled(rows)
    pen = ImageDraw.Draw(page)
    for rule in rules:
        pen.rectangle((36 + 200 * rule, 42 + 90 * row, 44 + 200 * rule, 128 + 90 * row), 255)
    pen.text((370, 60 + 90 * row), word, 0, ImageFont.load_default(44))
    return page


@pytest.mark.parametrize(("row", "rules", "last"), [(0, (1, 2, 3), ""), (2, (1, 2, 3), ""), (3, (1, 2), "95")])
def test_a_row_of_merged_cells_stays_in_its_table(row, rules, last):
    page = merged([*BODY[:row], ["", "", "", last], *BODY[row:]], row, rules, "Marks")
    assert read(page).tables == [[*BODY[:row], ["?", "", "", last], *BODY[row:]]]


def test_a_number_in_merged_cells_is_not_cut_in_two():
    page = merged([*BODY, ["", "", "", ""]], 3, (1, 2, 3))
    page.paste(pictured("308", scale=0.5, pen=4, at=(10, 10)).crop((0, 0, 170, 72)), (570, 320))
    assert read(page).tables == [[*BODY, ["", "", "308", ""]]]


def test_numbers_keep_their_columns_where_a_rule_is_missing():
    rows = [*BODY, ["", "5", "3", "60"]]
    assert read(merged(rows, 3, (1, 2, 3))).tables == [rows]


def test_a_table_with_other_columns_in_the_same_frame_stays_apart():
    page = merged([*BODY, *[["25", "", "", "64"]] * 2], 3, ())
    pen = ImageDraw.Draw(page)
    for x in (240, 440, 640):
        for top in (312, 402):
            pen.rectangle((x - 4, top, x + 4, top + 86), 255)
    pen.line((340, 310, 340, 490), 0, 2)
    assert read(page).tables == [BODY, [["25", "64"]] * 2]
