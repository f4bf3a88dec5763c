"""Accuracy on real handwriting, through the reader behind `inkling evaluate`. See docs/measurements.md."""

import argparse
import io
import re
from itertools import product
from pathlib import Path

import numpy as np
from common import is_held_out, reader_for
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from network import evidence, load_model
from network.core.calibration import calibration_error
from network.data.dataset import Sample
from network.data.formats.pictures import picture_of, read_picture
from network.data.formats.strokes import read_strokes
from network.data.mnist import mnist
from network.ink.marks import Box, Frame, to_floats
from network.reading.evaluation import is_right
from network.reading.sums import NoResult, work_out

LINES = ("written", "negatives", "decimals", "sums")
NOTATION = ("fractions", "powers", "roots", "columns")


def pictured(record, pen):
    """Black on white, 120 pixels tall, with smooth edges."""
    box = Box.around(stroke.box for stroke in record.ink.strokes)
    scale = 240 / box.height
    image = Image.new("L", (int(box.width * scale) + 80, 320), 255)
    for stroke in record.ink.strokes:
        points = [tuple(point) for point in (stroke.points - box[:2]) * scale + 40]
        ImageDraw.Draw(image).line([*points, points[-1]], 0, 2 * pen, joint="curve")
        for x, y in (points[0], points[-1]):  # a round nib, so that a click shows
            ImageDraw.Draw(image).ellipse((x - pen, y - pen, x + pen, y + pen), 0)
    return record._replace(ink=picture_of(image.reduce(2)))


def printed(path, random):
    """Each digit of a font at ten sizes: crisp, and as a blurred and grainy photo."""
    for size, digit, is_photo in product((20, 24, 28, 32, 40, 48, 60, 72, 90, 120), "0123456789", (False, True)):
        image = Image.new("L", (2 * size, 2 * size), 255)
        ImageDraw.Draw(image).text((size, size), digit, 40, ImageFont.truetype(path, size), anchor="mm")
        if is_photo:
            blurred = image.rotate(random.uniform(-4, 4), Image.Resampling.BICUBIC, fillcolor=255).filter(
                ImageFilter.GaussianBlur(size / 40)
            )
            image = Image.fromarray((0.75 * np.asarray(blurred) + random.normal(0, 3, image.size)).astype(np.uint8))
        yield Sample(picture_of(image), digit)


def real_sets(folder, wanted):
    def strokes(name):
        return [each for each in read_strokes(folder / "strokes" / f"{name}.jsonl.gz") if wanted(each.writer)]

    for name in ("pendigits", "digilets", "unipen", "letters", "doodles", "strays", "numbers", *LINES, *NOTATION):
        yield name, strokes(name)
    for name in ("numbers", *LINES, *NOTATION):
        yield f"{name} as pictures", (pictured(each, (3, 5, 8)[index % 3]) for index, each in enumerate(strokes(name)))
    for name in ("drawn", "photos"):
        paths = [path for path in sorted((folder / name).glob("*/*")) if wanted(f"{path.parent.name}/{path.name}")]
        yield name, (Sample(read_picture(path), path.parent.name) for path in paths)


def as_scored(text, name):
    """CROHME labels some commas as points, and its formulas have no spaces.

    With notation, a multiplying dot is labelled as a point, and brackets that change no value do not count.
    """
    text = text.replace(",", ".")
    if name.startswith(("sums", *NOTATION)):
        text = text.replace(" ", "")
    if name.startswith(("sums", *NOTATION[:3])):
        text = text.replace("÷", "/").replace("×", ".")
    return text


def is_alike(text, label, name):
    text, label = as_scored(text, name), as_scored(label, name)
    if is_right(text, label) or not name.startswith(NOTATION) or re.sub("[()]", "", text) != re.sub("[()]", "", label):
        return is_right(text, label)
    return values_of(text) == values_of(label)


def values_of(text):
    values = []
    for side in text.replace(".", "×").split("="):
        try:
            values.append(work_out(re.sub(r"/([\d×]+)\(", r"/\1×(", side)))
        except NoResult:
            values.append(side)
    return values


def scored(model, name, samples):
    """Whether each is right, and how sure."""
    for sample, reading in reader_for(model).read_samples(samples):
        yield is_alike(reading.text, sample.label, name), reading.confidence or 0


def report(name, scores):
    right, sure = (np.array(each) for each in zip(*scores, strict=True))
    print(
        f"{name:24} {len(right):6} {right.mean():8.2%}   over 90% sure {np.mean(sure > 0.9):6.1%}, "
        f"and wrong {np.mean((sure > 0.9) & ~right):.2%}, calibration {calibration_error(sure, right):.3f}",
        flush=True,
    )


def faithfulness(net, frames, labels):
    random, gaps = np.random.default_rng(0), []
    for frame, digit in zip(frames, labels, strict=True):
        ink = np.flatnonzero(frame)
        ranked, by_chance = np.tile(frame, (2, 1))
        ranked[ink[np.argsort(-evidence(net, frame, digit)[ink])[: len(ink) // 5]]] = 0
        by_chance[random.choice(ink, len(ink) // 5, replace=False)] = 0
        gaps.append(np.diff(net.predict([ranked, by_chance])[:, digit]))
    return np.mean(gaps)


def png_agrees(model, pixels):
    file = io.BytesIO()
    Image.fromarray(pixels.reshape(28, 28)).save(file, "PNG")
    return reader_for(model).read(picture_of(Image.open(file))).text == reader_for(model).read(Frame(pixels)).text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="shipped")
    parser.add_argument("--half", choices=["held-out", "studied", "both"], default="held-out")
    parser.add_argument("--fonts", type=Path, nargs="+", help="font files that the model has never seen")
    parser.add_argument("--finder", action="store_true", help="read with the finder")
    arguments = parser.parse_args()
    model, test = load_model(arguments.model), mnist("test")

    def wanted(name):
        return arguments.half == "both" or is_held_out(name) == (arguments.half == "held-out")

    lines = []
    for name, samples in real_sets(arguments.folder, wanted):
        report(name, scores := list(scored(model, name, samples)))
        lines += scores * (name in LINES)
    report("the four sets of lines", lines)
    if arguments.fonts:
        random = np.random.default_rng(0)
        report("print", scored(model, "print", (each for path in arguments.fonts for each in printed(path, random))))
    if arguments.half != "studied":  # the test set is for reporting, not for choosing
        report("MNIST test", scored(model, "MNIST", test))
        print(f"PNG agrees with its row  {np.mean([png_agrees(model, each) for each in test.pixels]):.2%}")
        gap = faithfulness(model.network, to_floats(test.pixels[:1000]), test.classes[:1000])
        print(f"evidence beats chance by {gap:.2f}")


if __name__ == "__main__":
    main()
