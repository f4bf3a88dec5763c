"""Accuracy and speed on photos of amounts, pages and tables. See docs/measurements.md."""

import argparse
import io
import json
import subprocess
import sys
import tempfile
import time
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from common import interleaved, is_held_out, reader_for
from PIL import Image, ImageDraw, ImageFilter
from threadpoolctl import threadpool_limits

from network import load_model
from network.data.formats.pictures import read_pictures
from network.data.synthetic.templates import load_styles

MODEL = load_model()
PEAK = "import resource, sys, pages; pages.read(sys.argv[1]); print(resource.getrusage(0).ru_maxrss // 1024)"


def read(path):
    return reader_for(MODEL).read(read_pictures(path, search=False)[0])


def labelled(folder, wanted, name="labels.json"):
    labels = json.loads((folder / name).read_text(encoding="utf-8"))
    return [(folder / file, label) for file, label in labels.items() if wanted(file)]


def digits_in(text, also=""):
    return "".join(each for each in text if each.isdigit() or each in also)


def is_as_expected(reading, expected):
    """A sheet may have two wrong cells, if each is marked."""
    found = {"text": reading.text, "digits": reading.text.replace(" ", ""), "result": reading.result}
    if "table" not in expected:
        return all(found[key] == expected[key] for key in found.keys() & expected.keys())
    if not reading.tables or np.shape(reading.tables[0]) != np.shape(expected["table"]):
        return False
    cells = zip(np.ravel(expected["table"]), [cell for row in reading.cells[0] for cell in row], strict=True)
    wrong = [cell for truth, cell in cells if cell.text != truth]
    return len(wrong) <= (2 if expected["kind"] == "sheet" else 0) and all(cell.is_doubtful for cell in wrong)


def cases(folder):
    files = labelled(folder, bool, "expected.json")
    wrong = [path.name for path, expected in files if not is_as_expected(read(path), expected)]
    print(f"cases: {len(files) - len(wrong)} of {len(files)} right", *wrong)


def wild(files):
    for kinds in (("line", "page"), ("notation",)):
        scores = []
        for path, label in files:
            if label["kind"] in kinds:
                start, reading = time.perf_counter(), read(path)
                is_right = reading.text.replace(" ", "") == label["text"].replace(" ", "")
                scores.append((is_right, reading.confidence or 0, time.perf_counter() - start))
        right, sure, seconds = np.transpose(scores)
        print(
            f"wild, {' and '.join(kinds)}: {right.sum():.0f} of {len(right)} right, "
            f"{np.sum((sure > 0.9) & (right == 0))} sure and wrong; median {np.median(seconds):.2f} s"
        )


def grids(files):
    shaped = right = filled = invented = silent = 0
    for path, expected in files:
        reading = read(path)
        filled += sum(bool(cell) for row in expected for cell in row)
        if reading.tables and np.shape(reading.tables[0]) == np.shape(expected):
            shaped += 1
            for truth, cell in zip(np.ravel(expected), [cell for row in reading.cells[0] for cell in row], strict=True):
                right += bool(truth) and cell.text == truth
                invented += not truth and bool(cell.text)
                silent += cell.text != truth and not cell.is_doubtful
    print(
        f"grids: {shaped} of {len(files)} in their right shape, {right / filled:.1%} of {filled} filled cells right, "
        f"{invented} empty cells filled, {silent} wrong cells not marked"
    )


def pages(files):
    right = marks = extra = 0
    for path, label in files:
        truth, found = digits_in(label), digits_in(read(path).text)
        matched = sum(block.size for block in SequenceMatcher(None, truth, found, False).get_matching_blocks())
        right, marks, extra = right + matched, marks + len(truth), extra + len(found) - matched
    print(f"pages: {right / marks:.1%} of {marks} digits on {len(files)} pages right and in order, {extra} others read")


def amounts(files):
    scores = []
    for path, label in files:
        start, reading = time.perf_counter(), read(path)
        scores.append((digits_in(reading.text, "?") == label, reading.confidence or 0, time.perf_counter() - start))
    right, sure, seconds = np.transpose(scores)
    print(
        f"amounts: {right.mean():.1%} of {len(files)} right, {np.mean((sure > 0.9) & (right == 0)):.1%} sure and "
        f"wrong, {np.mean(sure > 0.9):.0%} sure; {1000 * seconds.mean():.0f} ms each, "
        f"{1000 * np.percentile(seconds, 95):.0f} at p95"
    )


def page_of(rows, random):
    """A 12 MP photo with five numbers of three digits in each row."""
    image, texts = Image.new("L", (3000, 4000), 215), []
    for row, column in np.ndindex(rows, 5):
        texts.append(str(random.integers(100, 1000)))
        for place, digit in enumerate(texts[-1]):
            for stroke in load_styles("digits").one(digit, random).strokes():
                points = stroke * 95 + [200 + 540 * column + 100 * place, 150 + 185 * row]
                ImageDraw.Draw(image).line(points.ravel().tolist(), 50, 8, joint="curve")
    light = np.linspace(0.7, 1, 3000, dtype=np.float32) * np.asarray(image.filter(ImageFilter.BoxBlur(1)))
    file = io.BytesIO()
    Image.fromarray((light + random.integers(8, size=light.shape)).astype(np.uint8)).convert("RGB").save(file, "JPEG")
    return file.getvalue(), texts


def speed():
    with tempfile.TemporaryDirectory() as folder:
        paths = {rows: Path(folder, f"{rows}.jpg") for rows in (2, 20)}
        for rows, path in paths.items():
            content, texts = page_of(rows, np.random.default_rng(0))
            path.write_bytes(content)
        few, many = interleaved({rows: lambda path=path: read(path) for rows, path in paths.items()}, 3).values()
        right = len(set(texts) & set(read(paths[20]).text.split())) / len(set(texts))
        command = [sys.executable, "-c", PEAK, paths[20], *sys.argv[1:]]
        peak = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path(__file__).parent)
    print(
        f"a 12 MP page of 100 numbers: {many:.2f} s, {int(peak.stdout)} MB, {right:.0%} of them right; "
        f"{many / few:.1f}x as long as one of 10"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--half", choices=["held-out", "studied"], default="held-out")
    parser.add_argument("--finder", action="store_true", help="read with the finder")
    arguments = parser.parse_args()
    threadpool_limits(1)
    speed()
    if arguments.folder:
        cases(arguments.folder / "cases")
        pages(labelled(arguments.folder / "pages", bool))  # too few to halve
        for measure in (grids, amounts, wild):
            folder = arguments.folder / measure.__name__
            measure(labelled(folder, lambda name: is_held_out(name) == (arguments.half == "held-out")))


if __name__ == "__main__":
    main()
