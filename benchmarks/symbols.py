"""How well `inkling train --data` learns other symbols from a few samples. See docs/measurements.md."""

import argparse
import json
import os
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import is_held_out

from network.data.formats.strokes import read_strokes
from network.reading.evaluation import evaluate
from network.reading.reader import Reader
from network.training.recipes import PRESETS
from network.training.run import Run


def trained(training, seed=0):
    path, preset = Path(os.environ["INKLING_HOME"], "samples.jsonl"), PRESETS["default"]
    path.write_text("\n".join(json.dumps({"label": each.label, **each.ink.stored()}) for each in training))
    recipe = replace(preset.recipe, data=str(path), seed=seed)
    run = Run(recipe, "Symbols", lambda _: None, fixed=preset.fixed_in(recipe))
    list(run.train())
    return run.result


def trained_and_tested(training, tests, seed):
    """The share that it reads right, the share that is sure and wrong, and the seconds that it trained."""
    start, model = time.perf_counter(), trained(training, seed)
    seconds, evaluation = time.perf_counter() - start, evaluate(model, tests, "the rest", print)
    return evaluation.accuracy, evaluation.confidently_wrong, seconds


def sure_of_others(groups):
    """Having learned three of the labels, the share of the other labels' samples of which it is sure."""
    model = trained([each for group in groups[::9] for each in group[:3]])
    others = [each for group in groups for each in group if each.label not in model.labels]
    return np.mean([reading.confidence > 0.9 for _, reading in Reader(model).read_samples(others)])


def by_label(samples):
    groups = defaultdict(list)
    for sample in samples:
        groups[sample.label].append(sample)
    return list(groups.values())


def report(what, results):
    right, sure_and_wrong, seconds = np.mean(results, axis=0)
    each = ", ".join(f"{result[0]:.1%}" for result in results)
    print(f"{what}: {right:.1%} right ({each}), {sure_and_wrong:.1%} sure and wrong, {seconds:.1f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=["held-out", "studied"], default="held-out")
    arguments = parser.parse_args()
    letters, results, sure = read_strokes(arguments.folder / "strokes" / "alphabet.jsonl.gz"), [], []
    for writer in sorted({each.writer for each in letters}):
        if is_held_out(writer) == (arguments.half == "held-out"):
            groups = by_label(each for each in letters if each.writer == writer)
            training, tests = ([each for group in groups for each in group[own]] for own in np.s_[:3, 3:])
            results.append(trained_and_tested(training, tests, 0))
            sure.append(sure_of_others(groups))
    report("A to Z from three of each", results)
    print(f"Three letters: sure of {np.mean(sure):.1%} of the other letters")

    # Doodles have no writers. The last third is only for reporting, so tuning sets the other two against each other.
    kinds, results = [read_strokes(path) for path in sorted((arguments.folder / "quickdraw").glob("*.ndjson"))], []
    numbered = [(3 * place // len(kind), each) for kind in kinds for place, each in enumerate(kind)]
    splits = [({0, 1}, {2})] * 3 if arguments.half == "held-out" else [({0}, {1}), ({1}, {0})]
    for seed, split in enumerate(splits):
        training, tests = ([each for third, each in numbered if third in thirds] for thirds in split)
        results.append(trained_and_tested(training, tests, seed))
    report("Quick, Draw!", results)


if __name__ == "__main__":
    main()
