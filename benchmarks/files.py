"""Time and memory for reading large tables and photos. See docs/measurements.md."""

import tempfile
import tracemalloc
from pathlib import Path

import numpy as np
from common import interleaved
from PIL import Image, ImageDraw, ImageFont

from network import load_model
from network.data.formats.pictures import read_picture
from network.data.formats.tables import read_table
from network.data.mnist import mnist
from network.reading.reader import Reader


def tables(folder):
    pixels, labels = mnist("train").pixels, mnist("train").classes
    whole, tenth = folder / "whole.csv", folder / "tenth.csv"
    for path, count in ((whole, 60_000), (tenth, 6_000)):
        np.savetxt(path, np.column_stack([labels, pixels])[:count], "%d", ",")
    contenders = {
        "ours": lambda: read_table(whole),
        "loadtxt": lambda: np.loadtxt(whole, np.uint8, delimiter=","),
        "tenth": lambda: read_table(tenth),
    }
    ours, loadtxt, small = interleaved(contenders, 5).values()
    tracemalloc.start()
    read_table(whole)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"60,000 rows: {ours:.2f} s, {ours / loadtxt:.2f}x np.loadtxt, "
        f"{ours / small:.1f}x 6,000 rows, {peak / 1e6:.0f} MB"
    )


def photos(folder):
    model = load_model()
    for width, height in ((4000, 3000), (8160, 6120)):
        page = Image.new("L", (width, height), 215)
        for y in range(0, height, height // 12):
            ImageDraw.Draw(page).line([(0, y), (width, y + 60)], 165, width // 800)
        ImageDraw.Draw(page).text((width / 4, height / 3), "40726", 40, ImageFont.load_default(height / 7))
        grain = np.random.default_rng(0).integers(0, 12, (height, width), np.uint8)
        path = folder / "photo.jpg"
        Image.fromarray(np.asarray(page) + grain).convert("RGB").save(path, quality=90)
        contenders = {
            "ours": lambda path=path: Reader(model).read(read_picture(path)),
            "decode": lambda path=path: Image.open(path).load(),
        }
        ours, decode = interleaved(contenders, 5).values()
        text = contenders["ours"]().text
        print(f"{width * height / 1e6:.0f} MP photo, read as {text}: {ours:.2f} s, {ours / decode:.1f}x a full decode")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        tables(Path(name))
        photos(Path(name))
