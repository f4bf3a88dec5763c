from pathlib import Path

import pypdfium2
import pytest
from handwriting import pictured
from PIL import Image

from network import read
from network.data.formats.pdf import read_pdf
from network.errors import FileError

LOCK = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U (%s) >>" % (b"o" * 32, b"u" * 32)


@pytest.fixture
def scan():
    pictured("305").save("scan.pdf", resolution=150)
    return Path("scan.pdf").read_bytes()


def test_every_page_is_a_record(inkling, caplog):
    first, *rest = pictured("12"), pictured("305", mode="1", paper=1), pictured("7", mode="RGB", paper="white")
    first.save("scan.pdf", save_all=True, append_images=rest, resolution=200)
    assert [record["text"] for record in inkling("read", "scan.pdf", "--json").objects] == ["12", "305", "7"]
    assert not caplog.records


def test_it_is_known_by_its_content(scan):
    Path("scan.jpg").write_bytes(b"\r\n" + scan)
    assert read("scan.jpg").text == "305"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda pdf: pdf[: len(pdf) // 2], "cut short or damaged"),
        (lambda pdf: pdf.replace(b"\xff\xc0", b"\0\0").replace(b"\xff\xd8", b"\0\0"), "page 1 is cut short or damaged"),
        (lambda pdf: pdf.replace(b"/Root", LOCK + b" /Root"), "locked"),
        (lambda pdf: pdf.replace(b"/image Do", b"\0" * 9), "empty or damaged"),
        (lambda pdf: pdf.replace(b"/Height ", b"/Height 99").replace(b"/Width ", b"/Width 99"), "million pixels"),
    ],
)
def test_what_is_wrong_with_it_is_named(scan, spoil, words):
    Path("scan.pdf").write_bytes(spoil(scan))
    with pytest.raises(FileError, match=words):
        read("scan.pdf")


def test_too_many_pages_are_refused_and_a_huge_one_is_drawn_small():
    page = Image.linear_gradient("L").resize((8, 8))
    page.save("many.pdf", save_all=True, append_images=[page] * 100)
    with pytest.raises(FileError, match="100 pages"):
        read_pdf("many.pdf")
    page.save("poster.pdf", resolution=0.05)
    assert max(read_pdf("poster.pdf")[0].rgb.shape) <= 2048


def test_a_scan_that_fails_its_checksum_is_not_read_in_part():
    document = pypdfium2.PdfDocument.new()
    page = document.new_page(100, 50)
    image = pypdfium2.PdfImage.new(document)
    image.set_bitmap(pypdfium2.PdfBitmap.from_pil(pictured("305", mode="RGB", paper="white")))
    image.set_matrix(pypdfium2.PdfMatrix().scale(100, 50))
    page.insert_obj(image)
    page.gen_content()
    document.save("scan.pdf")
    assert len(read_pdf("scan.pdf")) == 1
    pdf = Path("scan.pdf").read_bytes()
    middle = len(pdf) // 2
    Path("scan.pdf").write_bytes(pdf[:middle] + bytes(50) + pdf[middle + 50 :])
    with pytest.raises(FileError, match="page 1 is cut short or damaged"):
        read_pdf("scan.pdf")
