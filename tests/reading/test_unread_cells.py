import pytest
from handwriting import pictured, tabled
from PIL import Image, ImageDraw, ImageFont

from network import read


def test_a_number_that_was_not_read_is_marked_and_a_word_is_not():
    page = tabled([["", "48"], ["", "75"], ["", "30"], ["", "2K"]])
    for row, word in enumerate(["Maths", "Drama", "French", "Music"]):
        ImageDraw.Draw(page).text((55, 60 + 90 * row), word, 0, ImageFont.load_default(44))
    reading = read(page)
    assert reading.tables == [[["?", "48"], ["?", "75"], ["?", "30"], ["?", "2?"]]]
    assert list(reading.doubtful_cells) == ["B4"]


def test_a_number_that_is_crossed_out_is_no_settled_word():
    page = tabled([["12", "48"], ["305", "75"]])
    ImageDraw.Draw(page).line([(65 + 9 * step, 150 + 50 * (step % 2)) for step in range(15)], 0, 4)
    assert list(read(page).doubtful_cells) == ["A2"]


def test_a_number_among_the_words_of_a_heading_is_marked():
    page = tabled([["", "", "0", ""], ["12", "48", "7", "36"], ["30", "75", "9", "24"]])
    for column, word in ((0, "Maths"), (1, "Drama"), (3, "Music")):
        ImageDraw.Draw(page).text((55 + 200 * column, 60), word, 0, ImageFont.load_default(44))
    assert list(read(page).doubtful_cells) == ["C1"]


@pytest.mark.parametrize("boxes", [[["", "", "", ""]], [["", "7", "", ""]], [["", "", ""]] * 2])
def test_unused_boxes_do_not_hide_the_sum_under_them(boxes):
    page = Image.new("L", (900, 500), 255)
    page.paste(tabled(boxes))
    page.paste(pictured("25+38=", scale=0.5, pen=4, at=(10, 10)).crop((0, 0, 500, 80)), (100, 350))
    reading = read(page)
    assert (reading.tables, reading.result) == ([], "63")
