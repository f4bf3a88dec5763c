"""Accuracy on real handwriting, through the reader behind `inkling evaluate`. See docs/measurements.md."""

import argparse
import io
from pathlib import Path

import numpy as np
from common import is_held_out
from PIL import Image, ImageDraw

from network import evidence, load_model
from network.data.dataset import Sample
from network.data.formats.pictures import picture_of, read_picture
from network.data.formats.strokes import read_strokes
from network.data.mnist import mnist
from network.ink.marks import Box, Frame, to_floats
from network.reading.evaluation import evaluate
from network.reading.reader import Reader


def pictured(record, pen):
    """Black on white, 120 pixels tall, with smooth edges."""
    box = Box.around(stroke.box for stroke in record.ink.strokes)
    scale = 240 / box.height
    image = Image.new("L", (int(box.width * scale) + 80, 320), 255)
    for stroke in record.ink.strokes:
        points = [tuple(point) for point in (stroke.points - box[:2]) * scale + 40]
        ImageDraw.Draw(image).line([*points, points[-1]], 0, 2 * pen, joint="curve")
    return record._replace(ink=picture_of(image.reduce(2)))


def real_sets(folder, wanted):
    def strokes(name):
        return [each for each in read_strokes(folder / "strokes" / f"{name}.jsonl.gz") if wanted(each.writer)]

    for name in ("pendigits", "digilets", "letters", "doodles", "numbers", "strays"):
        yield name, strokes(name)
    yield "numbers as pictures", (pictured(each, (3, 5, 8)[index % 3]) for index, each in enumerate(strokes("numbers")))
    for name in ("drawn", "photos"):
        paths = [path for path in sorted((folder / name).glob("*/*")) if wanted(f"{path.parent.name}/{path.name}")]
        yield name, (Sample(read_picture(path), path.parent.name) for path in paths)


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
    return Reader(model).read(picture_of(Image.open(file))).text == Reader(model).read(Frame(pixels)).text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="shipped")
    parser.add_argument("--half", choices=["held-out", "studied", "both"], default="held-out")
    arguments = parser.parse_args()
    model, test = load_model(arguments.model), mnist("test")

    def wanted(name):
        return arguments.half == "both" or is_held_out(name) == (arguments.half == "held-out")

    def report(name, records):
        found = evaluate(model, records)
        line = f"{name:20} {found.count:6} {found.accuracy:8.2%}"
        if name in ("MNIST test", "pendigits", "digilets", "strays"):
            line += (
                f"   wrong and over 90% sure {found.confidently_wrong:.2%}, calibration {found.calibration_error:.4f}"
            )
        print(line, flush=True)

    for name, records in real_sets(arguments.folder, wanted):
        report(name, records)
    if arguments.half != "studied":  # the test set is for reporting, not for choosing
        report("MNIST test", test)
        print(f"PNG agrees with its row  {np.mean([png_agrees(model, each) for each in test.pixels]):.2%}")
        gap = faithfulness(model.network, to_floats(test.pixels[:1000]), test.classes[:1000])
        print(f"evidence beats chance by {gap:.2f}")


if __name__ == "__main__":
    main()
