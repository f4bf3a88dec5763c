"""What teaching gains and costs, writer by writer. See docs/measurements.md."""

import argparse
import time
from itertools import groupby
from pathlib import Path

import numpy as np
from common import is_held_out
from threadpoolctl import threadpool_limits

from network import load_model
from network.data.dataset import Dataset, Sample
from network.data.formats.strokes import read_strokes
from network.data.mnist import load_mnist
from network.ink.drawing import mark_of_strokes
from network.training.adaptation import adapt


class Pile:
    """Samples that are framed once, each as one mark, and then read by many models."""

    def __init__(self, samples):
        self.frames = Dataset.of(samples)

    def wrong(self, model):
        return ~model.is_right_on(self.frames)


def taught(base, samples, labels):
    marks = (mark_of_strokes(sample.ink.strokes) for sample in samples)
    return adapt(base, Dataset.of(map(Sample, marks, map(str, labels))))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="shipped")
    parser.add_argument("--studied", action="store_true", help="only the writers whose errors may be studied")
    arguments = parser.parse_args()
    threadpool_limits(1)
    base, random = load_model(arguments.model), np.random.default_rng(0)
    digits, doodles = (
        [
            each
            for each in read_strokes(arguments.folder / "strokes" / f"{name}.jsonl.gz")
            if is_held_out(each.writer) != arguments.studied
        ]
        for name in ("pendigits", "doodles")
    )
    doodles, (frames, truth) = Pile(doodles), load_mnist("test")

    def scores(model):
        right = model.network.predict(frames).argmax(axis=1) == truth
        return right.mean(), 1 - doodles.wrong(model).mean(), *(np.bincount(truth, right) / np.bincount(truth))

    errors, after, seconds = np.zeros(3, int), [], []
    for _, records in groupby(sorted(digits, key=lambda each: each.writer), key=lambda each: each.writer):
        own = list(records)
        shown = [record for digit in "0123456789" for record in [each for each in own if each.label == digit][:3]]
        others, labels = Pile([each for each in own if each not in shown]), [int(each.label) for each in shown]
        start = time.perf_counter()
        personal = taught(base, shown, labels)
        seconds.append(time.perf_counter() - start)
        slip = random.integers(len(labels))
        labels[slip] = (labels[slip] + random.integers(1, 10)) % 10
        errors += [others.wrong(each).sum() for each in (base, personal, taught(base, shown, labels))]
        after.append(scores(personal))

    print("errors: {} before, {} taught, {} with one wrong label in thirty".format(*errors))
    lost = 100 * (np.array(scores(base)) - after).T
    for name, losses in (("MNIST", lost[0]), ("doodles", lost[1]), ("MNIST's worst-hit digit", lost[2:].max(axis=0))):
        print(f"points lost on {name}: mean {losses.mean():.2f}, worst {losses.max():.2f}")
    misread = [each for each, wrong in zip(digits, Pile(digits).wrong(base), strict=True) if wrong]
    fixed, worst = 0, 0
    for each in misread:
        corrected = taught(base, [each], [int(each.label)])
        fixed += not Pile([each]).wrong(corrected)[0]
        worst = max(worst, *(100 * (np.array(scores(base)) - scores(corrected)))[2:])
    print(f"one correction costs a digit of MNIST at most {worst:.2f} points")
    print(f"one correction fixes {fixed} of {len(misread)} misread drawings")
    print(f"teaching takes {np.median(seconds):.1f} s")


if __name__ == "__main__":
    main()
