"""What teaching gains on the page's reading, and what it costs other people. See docs/measurements.md."""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from common import is_held_out
from threadpoolctl import threadpool_limits

from network import load_model
from network.data.dataset import NONE, Dataset, Sample
from network.data.formats.strokes import read_strokes
from network.data.mnist import mnist
from network.ink.drawing import mark_of_strokes
from network.reading.reader import Reader
from network.training.adaptation import adapt

WORST_WRITERS = 5
FEWEST_SAMPLES = 40  # of a writer, so that some are left to read after thirty
CORRECTIONS = 30  # for each set
SURE = 0.9


def framed(samples):
    """Make each drawing one mark, as the window does when it asks for a digit."""
    return Dataset.of(Sample(mark_of_strokes(each.ink.strokes), each.label) for each in samples)


def texts(model, samples):
    return np.array([reading.text for _, reading in Reader(model).read_samples(samples)])


def errors(model, samples):
    return int(np.sum(texts(model, samples) != [each.label for each in samples]))


class Others:
    """Other people's writing. It is read as frames, since it is read again after every lesson."""

    def __init__(self, base, digits, doodles):
        self.writers = np.array([each.writer for each in digits])
        self.sets = {"a digit of MNIST": mnist("test"), "a digit of the other writers": framed(digits)}
        if NONE in base.labels:
            self.sets["refusing doodles"] = framed(doodles)
        self.before = {name: base.is_right_on(data) for name, data in self.sets.items()}
        self.losses = defaultdict(list)

    def measure(self, model, writer):
        """Note the worst-hit label of each set: the points that it has lost, and the counts behind them."""
        for name, data in self.sets.items():
            lost = self.before[name].astype(int) - model.is_right_on(data)
            rows = self.writers != writer if "writers" in name else slice(None)
            classes = data.classes[rows]
            counts, totals = np.bincount(classes, lost[rows]), np.maximum(np.bincount(classes), 1)
            worst = np.argmax(counts / totals)
            detail = f"{counts[worst]:.0f} of {totals[worst]} with the label {data.labels[worst]}"
            self.losses[name].append((100 * counts[worst] / totals[worst], detail))

    def report(self):
        for name, losses in self.losses.items():
            mean, (worst, detail) = np.mean([points for points, _ in losses]), max(losses)
            print(f"  points lost on {name}: mean {mean:.2f}, worst {worst:.2f} ({detail})", flush=True)
        self.losses.clear()


class Teacher:
    def __init__(self, base):
        self.base, self.seconds = base, []

    def teach(self, samples):
        start = time.process_time()
        model = adapt(self.base, framed(samples))
        self.seconds.append(time.process_time() - start)
        return model

    def report(self):
        first, median, most = self.seconds[0], np.median(self.seconds), max(self.seconds)
        print(f"  processor time: first {first:.2f} s, median {median:.2f} s, most {most:.2f} s", flush=True)
        self.seconds.clear()


def one_correction(name, samples, answers, teacher, others):
    """Teach a misread drawing, and read it again, and then those that its writer had misread in the same way."""
    misread = [(each, answer) for each, answer in zip(samples, answers, strict=True) if answer != each.label]
    chosen, fixed, shares = np.random.default_rng(0).permutation(len(misread))[:CORRECTIONS], 0, []
    in_frames = sure = 0
    for sample, answer in (misread[index] for index in chosen):
        model, kind = teacher.teach([sample]), (sample.writer, sample.label, answer)
        reading = Reader(model).read(sample.ink)
        fixed += reading.text == sample.label
        sure += reading.text == sample.label and reading.confidence > SURE
        in_frames += int(model.is_right_on(framed([sample]))[0])
        if alike := [each for each, said in misread if (each.writer, each.label, said) == kind and each is not sample]:
            shares.append(1 - errors(model, alike) / len(alike))
        others.measure(model, sample.writer)
    print(f"  {name}: fixes {fixed} of {len(chosen)} drawings on the page ({sure} sure), and {in_frames} as one mark")
    if shares:
        print(f"  {name}: fixes {np.mean(shares):.0%} of the others like it, for the {len(shares)} that have any")


def thirty_samples(name, samples, answers, teacher, others):
    """Teach the worst-read writers their first three of each digit, and read the rest."""
    random, by_writer = np.random.default_rng(0), defaultdict(list)
    for sample, answer in zip(samples, answers, strict=True):
        by_writer[sample.writer].append((sample, answer != sample.label))
    writers = [own for own in by_writer.values() if len(own) >= FEWEST_SAMPLES]
    writers.sort(key=lambda own: -np.mean([is_wrong for _, is_wrong in own]))
    counts = np.zeros(4, int)
    for own in writers[:WORST_WRITERS]:
        shown = [each for digit in "0123456789" for each in [each for each, _ in own if each.label == digit][:3]]
        rest, were_wrong = zip(*(pair for pair in own if pair[0] not in shown), strict=True)
        model = teacher.teach(shown)
        others.measure(model, shown[0].writer)
        slip = random.integers(len(shown))
        shown[slip] = shown[slip]._replace(label=str((int(shown[slip].label) + random.integers(1, 10)) % 10))
        counts += len(rest), sum(were_wrong), errors(model, rest), errors(teacher.teach(shown), rest)
    print("  {}: errors in {}: {} before, {} after, {} with one wrong label".format(name, *counts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="shipped")
    parser.add_argument("--studied", action="store_true", help="only the writers whose errors may be studied")
    arguments = parser.parse_args()
    threadpool_limits(1)

    def half_of(name):
        samples = read_strokes(arguments.folder / "strokes" / f"{name}.jsonl.gz")
        return [each for each in samples if is_held_out(each.writer) != arguments.studied]

    base = load_model(arguments.model)
    sets = {name: half_of(name) for name in ("pendigits", "unipen")}
    answers = {name: texts(base, samples) for name, samples in sets.items()}
    teacher, others = Teacher(base), Others(base, sets["pendigits"] + sets["unipen"], half_of("doodles"))
    for title, lesson in (("One correction", one_correction), ("Thirty samples", thirty_samples)):
        print(title)
        for name, samples in sets.items():
            lesson(name, samples, answers[name], teacher, others)
        others.report()
        teacher.report()


if __name__ == "__main__":
    main()
