import numpy as np
import pytest
from handwriting import pictured, tabled, written
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from network import read
from network.ink.photo.geometry import squared_up, warped

MARKS = [["12", "", "340"], ["7", "85", ""], ["", "", ""], ["60", "-9", "2.5"]]
ROWS = ["20487536", "73920845", "65028374", "48273065"]


def shot(page, corners=((170, 130), (830, 170), (870, 720), (110, 680)), desk=None):
    """The page on a desk, seen at an angle, in uneven light."""
    random = np.random.default_rng(0)
    matrix, box = squared_up(np.array(corners, float))
    rgba = np.asarray(page.convert("RGBA").resize((round(box.width), round(box.height)), Image.Resampling.LANCZOS))
    seen = Image.fromarray(warped(rgba, np.linalg.inv(matrix), (1000, 850)))
    cloth = Image.fromarray(random.integers(40, 170, (280, 330, 3), np.uint8)).resize(seen.size)
    ground = Image.new("RGB", seen.size, desk) if desk else cloth
    ground.paste(seen, mask=seen)
    light = np.linspace(0.6, 0.9, 1000)[:, None] * np.asarray(ground.filter(ImageFilter.GaussianBlur(0.7)))
    return Image.fromarray((light + random.normal(0, 2, light.shape)).clip(0, 255).astype(np.uint8))


def tinted(page, box, colour):
    tint = Image.new("RGB", page.size, "white")
    ImageDraw.Draw(tint).rectangle(box, colour)
    return Image.fromarray((np.asarray(page.convert("RGB")) * (np.asarray(tint) / 255)).astype(np.uint8))


def with_lines(image, *lines, ink=0, width=2):
    for line in lines:
        ImageDraw.Draw(image).line(line, ink, width)
    return image


@pytest.mark.parametrize("desk", [None, (90, 60, 30), (150, 150, 150)], ids=str)
def test_a_sheet_is_found_and_flattened(desk):
    reading = read(shot(pictured(" ".join(ROWS)), desk=desk))
    assert reading.rows == [[row] for row in ROWS]
    first = reading.found[0].mark.box
    assert (first.left, first.top) == pytest.approx((205, 170), abs=25)


@pytest.mark.parametrize("degrees", [-20, -5, 5, 12])
def test_sloping_rows(degrees):
    page = pictured(" ".join(ROWS), scale=0.5, pen=4).rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=255)
    assert read(page).rows == [[row] for row in ROWS]


def test_rows_that_crowd_and_wander_are_kept_apart():
    strokes = [np.add(stroke, [0, 115 * row + 0.1 * stroke[0, 0]]) for row in range(3) for stroke in written(ROWS[row])]
    assert read(strokes).rows == [[row] for row in ROWS[:3]]


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_page_is_turned_upright_and_its_boxes_are_not(quarters):
    page = pictured("40725 374")
    turned = page.rotate(90 * quarters, expand=True)
    reading = read(turned)
    assert (reading.text, reading.turns) == ("40725 374", quarters)
    assert (
        read(
            turned.crop(np.add(reading.found[0].mark.box, [-9, -9, 9, 9]).tolist()).rotate(-90 * quarters, expand=True)
        ).text
        == "4"
    )
    assert read(tabled(MARKS).rotate(90 * quarters, expand=True)).tables == [MARKS]


@pytest.mark.parametrize("text", ["6", "9", "7", "69", "1001"])
def test_a_lone_digit_or_one_that_reads_either_way_is_never_turned(text):
    assert [read(pictured(text).rotate(90 * quarters, expand=True)).turns for quarters in (0, 2)] == [0, 0]


@pytest.mark.parametrize("digit", "0123456789")
@pytest.mark.parametrize("pen", [3, 14])
def test_a_digit_cropped_to_its_ink_reads_as_with_a_margin(digit, pen):
    image = pictured(digit, pen=pen)
    assert read(image.crop(ImageOps.invert(image).getbbox())).text == read(image).text == digit


BOXES = [(30, 40, 530, 40), (30, 140, 530, 140), *((x, 40, x, 140) for x in range(30, 531, 100))]
COMB = [(30, 152, 530, 152), *((x, 120, x, 152) for x in range(30, 531, 100))]


@pytest.mark.parametrize(
    "lines",
    [[(20, 151, 540, 151)], [(20, 135, 540, 139)], BOXES, COMB, [(20, 30, 540, 30, 540, 170, 20, 170, 20, 30)]],
    ids=["standing", "crossing", "boxes", "comb", "frame"],
)
def test_rules_are_no_digits_and_digits_survive_them(lines):
    reading = read(with_lines(pictured("40736", gap=38, size=(570, 200)), *lines))
    assert (reading.text, reading.tables) == ("40736", [])


def test_ones_on_a_line_are_no_comb():
    assert read(with_lines(pictured("1111", gap=60, size=(350, 200)), (20, 151, 330, 151))).text == "1111"


@pytest.mark.parametrize("how", [{}, {"border": False}, {"rule": 170}, {"wobble": 3}, {"width": 6}], ids=str)
def test_a_table_is_read_cell_by_cell(how):
    for image in (tabled(MARKS, **how), shot(tabled(MARKS, **how))):
        reading = read(image)
        assert reading.tables == [MARKS]
        assert reading.rows == [["12", "340"], ["7", "85"], ["60", "-9", "2.5"]]


@pytest.mark.parametrize("degrees", [-30, -4, 9])
def test_a_table_at_a_slope(degrees):
    assert read(tabled(MARKS).rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=255)).tables == [MARKS]


@pytest.mark.parametrize("cells", [[["12"], ["7"], ["305"]], [["12", "7", "305"]], [["", "", ""]] * 2], ids=str)
def test_a_table_of_any_shape(cells):
    assert read(tabled(cells)).tables == [cells]


def test_words_and_tints_in_a_table():
    page = tinted(tabled([["", ""], ["", "48"], ["", "75"]]), (40, 40, 440, 130), (190, 210, 240))
    font = ImageFont.load_default(44)
    for place, word in {(55, 60): "Name", (255, 60): "Total", (55, 150): "Maths", (55, 240): "Art"}.items():
        ImageDraw.Draw(page).text(place, word, "black", font)
    assert read(page).tables == read(shot(page)).tables == [[["?", "?"], ["?", "48"], ["?", "75"]]]


def test_the_largest_table_comes_first_and_what_is_outside_is_read_too():
    page, small = Image.new("L", (760, 900), 255), [["3", "4"], ["5", "6"]]
    page.paste(tabled(small), (0, 0))
    page.paste(tabled(MARKS), (0, 300))
    page.paste(pictured("2026", scale=0.5, pen=4, at=(20, 20)), (30, 760))
    reading = read(page)
    assert reading.tables == [MARKS, small]
    assert (reading.rows[0], reading.rows[-1]) == (["3", "4"], ["2026"])
    assert reading.cells[0][0][0].box == pytest.approx((40, 340, 240, 430), abs=4)


@pytest.mark.parametrize("quarters", [0, 1])
def test_a_long_line_in_a_cell_is_no_sure_minus(quarters):
    page = tabled(MARKS)
    ImageDraw.Draw(page).line((275, 285, 405, 285), 0, 4)
    assert list(read(page.rotate(90 * quarters, expand=True)).doubtful_cells) == ["B3"]


@pytest.mark.parametrize("skew", [0, 2])
def test_a_chequered_speck_is_no_table(skew):
    page = pictured("9", scale=3, pen=3, ink=40, paper=210)
    for offset in range(0, 25, 5):
        ImageDraw.Draw(page).line((211 + offset, 40, 211 + offset + skew * offset / 20, 60), 60)
        ImageDraw.Draw(page).line((211, 40 + offset, 231, 40 + offset), 60)
    assert (read(page).text, read(page).tables) == ("9", [])


def test_a_doubtful_cell_is_named():
    reading = read(tabled([["12", "4K"], ["30", "7"]]))
    assert list(reading.doubtful_cells) == ["B1"]
    assert reading.in_words() == "a table of 2 by 2 cells; check B1"


@pytest.mark.parametrize("pale", [(175, 175, 175), (240, 200, 60), (250, 170, 190)], ids=str)
def test_pale_writing_beside_bold(pale):
    page = pictured("40", pen=10, mode="RGB", ink="black", paper="white", size=(560, 400))
    page.paste(pictured("726", pen=4, mode="RGB", ink=pale, paper="white", at=(10, 50)), (230, 0))
    assert read(page).text == read(shot(page, desk=(90, 60, 30))).text == "40726"


@pytest.mark.parametrize("at", [(40, 480), (680, 380)], ids=["under", "beside"])
def test_small_writing_with_large(at):
    page = pictured("40", scale=3.8, pen=16, size=(900, 600))
    page.paste(pictured("726", scale=0.35, pen=3, at=(5, 5)), at)
    assert read(page).text == "40 726"


def test_ink_that_is_left_out_lowers_the_confidence():
    page = pictured("407", size=(600, 300))
    page.paste(pictured("25", ink=234, at=(10, 50)), (350, 0))
    assert read(page).text == "40725" or read(page).confidence < 0.85 < read(pictured("407")).confidence


def test_bars_are_never_a_confident_row_of_ones():
    bars = [(x, 40, x, 160) for x in range(40, 500, 37)]
    assert read(with_lines(Image.new("L", (540, 200), 255), *bars, width=4)).confidence < 0.6


def test_a_highlighted_row_is_read_like_the_others():
    assert read(tinted(tabled(MARKS), (40, 130, 640, 220), (255, 240, 60))).tables == [MARKS]


def test_a_dark_heading_hides_no_row():
    page = tabled([["", ""], ["12", "48"], ["30", "75"]])
    ImageDraw.Draw(page).rectangle((40, 40, 440, 130), 40)
    ImageDraw.Draw(page).text((55, 60), "Name     Total", 255, ImageFont.load_default(44))
    assert read(page).tables[0][-2:] == [["12", "48"], ["30", "75"]]


@pytest.mark.parametrize("desk", [None, (90, 60, 30)], ids=str)
def test_a_blank_sheet_has_no_numbers(desk):
    assert read(shot(Image.new("L", (600, 500), 255), desk=desk)).text == ""


def test_boxes_that_stand_apart_are_no_marks():
    page = Image.new("L", (640, 220), 255)
    for place, digit in enumerate("4071"):
        page.paste(pictured(digit, scale=0.7, pen=5, at=(10, 10), size=(80, 90)), (55 + 145 * place, 65))
        ImageDraw.Draw(page).rectangle((30 + 145 * place, 45, 150 + 145 * place, 175), outline=0, width=2)
    assert read(page).text.replace(" ", "") == "4071"


def test_a_notebook_with_a_margin_is_no_table():
    page = pictured("4171 2014 7410", at=(150, 60), size=(640, 560))
    rules = [(0, y, 640, y) for y in range(12, 560, 75)]
    reading = read(shot(with_lines(page, *rules, (100, 0, 100, 560), ink=160)))
    assert (reading.text, reading.tables) == ("4171 2014 7410", [])


def test_tall_ones_make_no_column():
    page = tabled([["", "48"], ["", "75"], ["", "30"]])
    ones = [(130 + 3 * row, 46 + 90 * row, 126 + 3 * row, 126 + 90 * row) for row in range(3)]
    assert read(with_lines(page, *ones, width=5)).tables == [[["1", "48"], ["1", "75"], ["1", "30"]]]


def test_a_word_that_looks_like_a_number_is_doubted_among_words():
    page = tabled([["", "48"], ["", "75"], ["", "30"], ["", "26"]])
    for row, word in enumerate(["Maths", "Art", "SO", "Music"]):
        ImageDraw.Draw(page).text((55, 60 + 90 * row), word, 0, ImageFont.load_default(44))
    reading = read(page)
    assert reading.tables[0][2][0] == "?" or "A3" in reading.doubtful_cells


def test_a_negative_number_begins_its_own_column():
    assert read(pictured("12___-7___305", gap=18)).rows == [["12", "-7", "305"]]
