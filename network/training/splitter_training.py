"""Makes weights/splitter.npz from generated lines and MNIST's training digits. weights/README.md has the command."""

import argparse
from collections.abc import Sequence
from dataclasses import asdict
from typing import cast

import numpy as np
from numpy.random import Generator
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from network.arrays import Floats, Integers
from network.core.descent import descend
from network.core.design import Design
from network.core.mlp import Network
from network.data.dataset import Dataset
from network.data.mnist import mnist
from network.data.synthetic.traces import Trace, some_line, traced_marks
from network.ink.marks import to_bytes, to_floats
from network.models.model import Card, Model
from network.reading.candidates import Line
from network.reading.lines import in_order, lay_out
from network.reading.parts import pieces_of, whole
from network.reading.splitter import JUNK, KINDS, SPLITTER_PATH
from network.reading.views import CLOSE_UP, COLUMNS, INPUTS, MEASURES, ROWS, views
from network.training.detectors import stroke_detectors

LINES = 240_000
DESIGN = Design(
    layers=(INPUTS, 416, 192, len(KINDS)),
    activation="relu",
    loss="cross_entropy",
    optimizer="adam",
    learning_rate=0.002,
    schedule="one_cycle",
    batch_size=256,
    epochs=6,
    weight_decay=0.1,
)
CUT_LEEWAY = 0.27  # of a mark's ink
TRACED = 10_000
JUNK_KEPT = 0.35  # most candidates are no mark, and most of those plainly so
ON_THE_CLOSE_UP, ON_THE_LINE = 0.42, 0.13  # the shares of the first layer that start as stroke detectors


def true_kinds(line: Line, signs: list[str], totals: Floats) -> Integers:
    """For each candidate its place in KINDS, or -1 for a cut that is too close to call."""
    shares, is_entangled = np.zeros((len(line.parts), len(signs))), np.zeros(len(signs), bool)
    for row, part in enumerate(line.parts):
        for piece in cast(Sequence[Trace], pieces_of(part.keys)):
            shares[row] += np.bincount(piece.marks, piece.weights, len(signs))
        marks = cast(Trace, part.key[0]).marks
        is_entangled[marks] |= marks.min() < marks.max()
    kinds = []
    for candidate in line.candidates:
        own = shares[candidate.members].sum(axis=0)
        mark = int(own.argmax())
        amiss = own.sum() + totals[mark] - 2 * own[mark]
        # No cut between two marks that touch is exact.
        leeway = CUT_LEEWAY * min(totals[mark], 3) if is_entangled[mark] else 0.02 + 0.1 * line.is_picture
        kinds.append(KINDS.index(signs[mark]) if amiss < leeway else -1 if amiss < 1.45 * leeway else KINDS.index(JUNK))
    return np.array(kinds)


def lessons(lines: int, random: Generator) -> Dataset:
    traced, pixels, kinds = traced_marks(mnist("train").hold_back(TRACED)[1]), bytearray(), bytearray()
    for _ in tqdm(range(lines), unit="line", disable=None):
        pieces, signs, is_picture = some_line(random, traced)
        totals = np.sum([np.bincount(piece.marks, piece.weights, len(signs)) for piece in pieces], axis=0)
        for parts in lay_out([whole(piece) for piece in pieces]).lines:
            line = Line(in_order(parts, is_picture), is_picture)
            truths = true_kinds(line, signs, totals)
            is_kept = (truths != KINDS.index(JUNK)) | (random.random(len(truths)) < JUNK_KEPT)
            rows = np.flatnonzero((truths >= 0) & is_kept)
            if len(rows):
                pixels += to_bytes(views(line, [line.candidates[row] for row in rows])).tobytes()
                kinds += truths[rows].astype(np.uint8).tobytes()
    return Dataset(np.frombuffer(pixels, np.uint8).reshape(-1, INPUTS), np.frombuffer(kinds, np.uint8), KINDS)


def _new_network(design: Design) -> Network:
    """Some neurons start as stroke detectors on the candidate's own ink. The others weigh its measures heavily."""
    net, random = design.new_network(), np.random.default_rng([design.seed, 3])
    weights, biases = net.weights[0], net.biases[0]
    close, small = (int(share * len(biases)) for share in (ON_THE_CLOSE_UP, ON_THE_LINE))
    own_in_line, others = slice(-MEASURES - ROWS * COLUMNS, -MEASURES), slice(close + small, None)
    weights[:, : close + small] = 0
    weights[: CLOSE_UP**2, :close] = stroke_detectors(close, (CLOSE_UP, CLOSE_UP), 1, random)
    weights[own_in_line, close : close + small] = stroke_detectors(small, (ROWS, COLUMNS), 5, random)
    weights[-MEASURES:, others] = random.standard_normal(weights[-MEASURES:, others].shape)
    biases[others] = -weights[-MEASURES:, others].sum(axis=0) / 2  # a measure is usually near a half
    return net


def train_splitter(data: Dataset, design: Design = DESIGN) -> Model:
    net, targets = _new_network(design), np.eye(len(KINDS), dtype=np.float32)
    for epoch, _, error in descend(
        net, len(data), lambda rows: (to_floats(data.pixels[rows]), targets[data.classes[rows]]), design
    ):
        if error is not None:
            print(f"epoch {epoch}: error {error:.4f}", flush=True)
    return Model(net, Card(name="Splitter", recipe=asdict(design)), KINDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the splitter, in place of the one in weights/.")
    parser.add_argument("--lines", type=int, default=LINES)
    with threadpool_limits(1):
        train_splitter(lessons(parser.parse_args().lines, np.random.default_rng(0))).save(SPLITTER_PATH)
