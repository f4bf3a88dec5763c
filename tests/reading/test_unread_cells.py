from handwriting import tabled
from PIL import ImageDraw, ImageFont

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
