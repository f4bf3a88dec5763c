import struct
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from handwriting import ROOT, pictured
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps, TiffImagePlugin

from network import read
from network.data.formats.pictures import picture_of, read_picture, read_pictures
from network.errors import FileError
from network.ink.marks import Box, Frame
from network.ink.photo.picture import Picture
from network.reading.reader import Reader


@pytest.fixture
def text_of(shipped):
    def save_and_read(image, name="picture.png", **how):
        image.save(name, **how)
        return Reader(shipped).read(read_picture(name)).text

    return save_and_read


def photographed(image, ruled=False, squared=False, tilt=2):
    """Greyish paper under a sloping shadow, blurred and grainy, perhaps with printed lines."""
    lines = Image.new("L", (image.width * 2, image.height * 2), 255)
    for offset in range(20, max(lines.size), 75 if squared else 150):
        if ruled or squared:
            ImageDraw.Draw(lines).line([(0, offset), (lines.width, offset)], 180, 2)
        if squared:
            ImageDraw.Draw(lines).line([(offset, 0), (offset, lines.height)], 180, 2)
    lines = lines.rotate(tilt, Image.Resampling.BILINEAR).crop(
        (np.array([1, 1, 3, 3]) * (image.size * 2) // 2).tolist()
    )
    light = np.linspace(0.45, 0.85, image.width)[:, None] * np.asarray(lines)[..., None] / 255
    rgb = np.asarray(image.convert("RGB").filter(ImageFilter.GaussianBlur(0.8))) * light
    return Image.fromarray((rgb + np.random.default_rng(0).normal(0, 2.5, rgb.shape)).clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize(
    "how",
    [
        {"pen": 1},
        {"pen": 16},
        {"ink": 255, "paper": 0},
        {"ink": 225},
        {"mode": "RGB", "ink": "yellow", "paper": "white"},
        {"mode": "RGB", "ink": "red", "paper": "green"},
        {"mode": "RGBA", "ink": (0, 0, 0, 255), "paper": (0, 0, 0, 0)},
        {"mode": "RGBA", "ink": (255, 255, 255, 255), "paper": (255, 255, 255, 0)},
        {"mode": "LA", "ink": (0, 255), "paper": (0, 0)},
        {"mode": "1", "paper": 1},
        {"size": (1600, 1200), "scale": 0.4, "pen": 3},
    ],
    ids=str,
)
def test_any_ink_on_any_ground(text_of, how):
    assert text_of(pictured("352", **how)) == "352"


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp", "gif", "tiff", "webp"])
def test_every_format(text_of, suffix):
    assert text_of(pictured("68").convert("RGB"), f"picture.{suffix}") == "68"


def test_deep_and_printers_colours_and_a_wrong_suffix(text_of):
    assert text_of(Image.fromarray(np.asarray(pictured("68", ink=40)).astype(np.uint16) * 257)) == "68"
    assert text_of(pictured("68").convert("CMYK"), "picture.jpg") == "68"
    assert text_of(pictured("68", mode="P", ink=(0, 0, 0), paper=(1, 1, 1)), transparency=0) == "68"
    assert text_of(pictured("68"), "picture.csv", format="PNG") == "68"


def test_heic_is_read_with_its_extra_and_names_it_without(text_of, monkeypatch):
    Path("phone.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(50))
    with monkeypatch.context() as patch, pytest.raises(FileError, match=r"inkling-digits\[heic\]"):
        patch.setitem(sys.modules, "pillow_heif", None)
        read_picture("phone.heic")
    pytest.importorskip("pillow_heif").register_heif_opener()
    assert text_of(pictured("68").convert("RGB"), "phone.heic") == "68"


def test_a_large_turned_photo_has_boxes_in_its_upright_pixels(shipped):
    exif = Image.Exif()
    exif[0x0112] = 6
    upright = pictured("7", size=(3000, 4000), at=(1000, 2000), scale=8, pen=30, paper=200)
    upright.rotate(90, expand=True).save("photo.jpg", exif=exif)
    reading = Reader(shipped).read(read_picture("photo.jpg"))
    assert reading.text == "7"
    assert reading.guesses[0].mark.box == pytest.approx((1000, 2000, 1496, 2800), abs=30)


@pytest.mark.parametrize("paper", [{}, {"ruled": True}, {"squared": True}, {"ruled": True, "tilt": -8}], ids=str)
def test_photos_of_paper(text_of, paper):
    page = pictured("2730 58", mode="RGB", ink=(40, 50, 140), paper="white", pen=4, size=(700, 520), at=(150, 130))
    assert text_of(photographed(page, **paper), "photo.jpg") == "2730 58"
    assert text_of(photographed(Image.new("L", (700, 520), 255), **paper), "blank.jpg") == ""


def test_chalk_on_a_board_and_a_sheet_on_a_table(text_of):
    assert text_of(photographed(pictured("36", ink=240, paper=60))) == "36"
    assert text_of(photographed(ImageOps.expand(pictured("36", size=(420, 320), at=(130, 110)), 130, 50))) == "36"


@pytest.mark.parametrize("size", [(1, 1), (28, 28), (300, 200)])
@pytest.mark.parametrize("grey", [0, 255])
def test_a_blank_page_has_no_answer(text_of, size, grey):
    assert text_of(Image.new("L", size, grey)) == ""


@pytest.mark.parametrize(("border", "margin"), [(2, 0), (3, 20), (25, 0)])
def test_a_frame_is_not_ink(text_of, border, margin):
    assert text_of(ImageOps.expand(ImageOps.expand(pictured("5"), border, 0), margin, 255)) == "5"


@pytest.mark.parametrize("text", ["0", "1", "7", "11", "80"])
def test_a_closely_cropped_digit_is_no_frame_or_ruling(text_of, text):
    image = pictured(text, pen=2 if text == "1" else 9)
    assert text_of(image.crop(ImageOps.invert(image).getbbox())) == text


@pytest.mark.parametrize("size", [20, 90])
def test_printed_digits(text_of, size):
    image = Image.new("L", (5 * size, 4 * size), 255)
    ImageDraw.Draw(image).text((size, size // 2), "01234\n56789", 0, ImageFont.load_default(size), spacing=size // 2)
    assert text_of(image) == "01234 56789"


def test_digits_that_touch_are_cut_apart(text_of):
    assert text_of(pictured("3068", gap=2)) == "3068"


@pytest.mark.parametrize("letters", ["M R K", "M A K"])
def test_letters_are_not_cut_into_digits(text_of, letters):
    image = Image.new("L", (420, 130), 255)
    ImageDraw.Draw(image).text((20, 10), letters, 0, ImageFont.load_default(90))
    assert text_of(image) == "?"


def test_a_part_of_a_picture(shipped):
    rgb = np.asarray(pictured("738", gap=40).convert("RGB"))
    (digit,) = Reader(shipped).read(Picture(rgb, part=Box(135, 20, 230, 180))).guesses
    assert digit.text == "3"
    assert 135 < digit.mark.box.left < digit.mark.box.right < 230


def test_an_mnist_png_reads_as_its_row(shipped, digits):
    def agrees(pixels):
        return (
            Reader(shipped).read(picture_of(Image.fromarray(pixels.reshape(28, 28)))).text
            == Reader(shipped).read(Frame(pixels)).text
        )

    assert sum(map(agrees, digits.pixels[:300])) >= 297


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    pictured("1").save("huge.png")
    content = Path("huge.png").read_bytes()
    header = b"IHDR" + struct.pack(">2I", side, side) + content[24:29]
    Path("huge.png").write_bytes(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])
    with pytest.raises(FileError, match="120 million pixels"):
        read_picture("huge.png")


def test_too_many_marks_are_refused(text_of):
    with pytest.raises(FileError, match="2,000 marks"):
        text_of(Image.fromarray(np.tile(np.pad(np.zeros((8, 2), np.uint8), 4, constant_values=255), (60, 100))))


@pytest.mark.parametrize("suffix", ["tiff", "png", "jpg", "webp"])
@pytest.mark.parametrize(
    ("orientation", "turn"), [(3, "ROTATE_180"), (5, "TRANSPOSE"), (6, "ROTATE_90"), (8, "ROTATE_270")]
)
def test_a_grey_picture_is_turned_as_its_exif_says(text_of, suffix, orientation, turn):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert text_of(pictured("407").transpose(Image.Transpose[turn]), f"picture.{suffix}", exif=exif) == "407"


def test_every_page_of_a_tiff_is_a_record_and_a_preview_is_none(inkling):
    first, *rest = pictured("12"), pictured("305", mode="1", paper=1), pictured("7", mode="RGB", paper="white")
    first.save("scan.tif", save_all=True, append_images=rest)
    assert [record["text"] for record in inkling("read", "scan.tif", "--json").objects] == ["12", "305", "7"]
    with TiffImagePlugin.AppendingTiffWriter("scan.tif") as file:
        first.reduce(4).save(file, "TIFF", tiffinfo={254: 1})
    assert len(read_pictures("scan.tif")) == 3


def test_too_many_pages_are_refused():
    page = Image.new("1", (8, 8))
    page.save("scan.tif", save_all=True, append_images=[page] * 100)
    with pytest.raises(FileError, match="100 pages"):
        read_pictures("scan.tif")


@pytest.mark.parametrize(
    ("kind", "name", "words"),
    [("PDF", "a.pdf", "a PDF"), ("PDF", "a.jpg", "a PDF"), ("JPEG2000", "a.jp2", "JPEG 2000")],
)
def test_a_format_that_is_not_read_is_named(kind, name, words):
    pictured("7").save(name, kind)
    with pytest.raises(FileError, match=words):
        read(name)


def test_a_format_that_this_pillow_lacks_is_named(monkeypatch):
    pictured("7").save("a.webp")
    monkeypatch.setattr("PIL.features.check", lambda name: False)
    with pytest.raises(FileError, match="Pillow cannot read WEBP"):
        read("a.webp")


@pytest.mark.parametrize("weight", ["Regular", "SemiBold"])
def test_a_printed_percent_sign_is_no_fraction(weight):
    image = Image.new("L", (300, 120), 255)
    font = ImageFont.truetype(ROOT / f"assets/fonts/Inter-{weight}.otf", 50)
    for left, top, sign, size in ((30, 30, "45", 50), (100, 33, "0", 28), (117, 30, "/", 50), (135, 52, "0", 28)):
        ImageDraw.Draw(image).text((left, top), sign, 0, font.font_variant(size=size))
    assert read(image).text == "45?"
