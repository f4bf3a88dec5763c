"""Fits the weights with which the reader combines the finder's chances and the model's, by logistic regression.

It reads generated pages whose scanned digits the finder has never seen. weights/README.md has the command.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from network.arrays import Floats, Integers
from network.data.pages.dice import Dice
from network.data.pages.generator import GeneratedPage, some_page
from network.data.pages.stock import Stock, load_stock
from network.finder.look import Look, softmax
from network.finder.outputs import KINDS
from network.finder.pictures import PictureSurvey, writing_in
from network.finder_reading.candidates import candidates_in
from network.finder_reading.scoring import FEATURES, MISCUT, NO_MARK, SCORING_PATH, WAYS, features, way_of
from network.ink.marks import Box
from network.models.library import load_model
from network.models.model import Model
from network.training.finder_targets import LOST, TrueMarks, true_marks

PEN = 2  # pixels that are added round a box before two are compared, since a dot's box is next to nothing
SAME_MARK = 0.55  # the least intersection over union of two boxes of one mark
PART_OF_A_MARK = 0.7  # the share of a box that lies in a mark's, from which it is that mark's ink


def examples(generated: GeneratedPage, model: Model) -> Iterator[tuple[Floats, int]]:
    """Yield the features of each candidate on a page, with the number of the right way to read it."""
    look = Look(generated.page, 0j, 1)
    found = writing_in(look, np.ones(len(look.detections.chances), bool), [])
    survey = PictureSurvey(**vars(found), looks=[look], zooms=np.ones(len(found.spots.points)))
    candidates = candidates_in(survey)
    marks = true_marks(generated)
    if not candidates or (not marks.is_readable[marks.seen > LOST].any() and generated.glyphs):
        return
    outputs = model.network.predict([each.mark.frame for each in candidates])
    ways = _right_ways([each.box for each in candidates], marks)
    yield from (
        (own, WAYS.index(way))
        for own, way in zip(features(candidates, model, outputs), ways, strict=True)
        if way is not None
    )


def _right_ways(boxes: list[Box], marks: TrueMarks) -> list[str | None]:
    """Return how the ink in each box should be read, or None where the page's edge has cut its mark."""
    is_mark = (marks.kinds >= 0) & (marks.seen > 0)
    if not is_mark.any():
        return [NO_MARK] * len(boxes)
    room = np.array([-PEN, -PEN, PEN, PEN])
    found, true = np.array(boxes)[:, None] + room, marks.boxes[is_mark] + room + np.sign(room)
    shared = (np.minimum(found[..., 2:], true[:, 2:]) - np.maximum(found[..., :2], true[:, :2])).clip(0).prod(axis=2)
    areas, true_areas = ((each[..., 2:] - each[..., :2]).prod(axis=-1) for each in (found, true))
    fits = shared / (areas + true_areas - shared)
    ways: list[str | None] = []
    for number, best in enumerate(fits.argmax(axis=1)):
        is_its_best = fits[:, best].argmax() == number
        if shared[number, ~marks.is_readable[is_mark]].any():
            ways.append(None)
        elif is_its_best and fits[number, best] > SAME_MARK:
            ways.append(way_of(KINDS[marks.kinds[is_mark][best]]))
        else:  # a scrap of a mark that has been found as well is best left out
            is_ink = shared[number, best] > PART_OF_A_MARK * min(areas[number, 0], true_areas[best])
            ways.append(MISCUT if is_ink and is_its_best else NO_MARK)
    return ways


def fit(values: Floats, right: Integers) -> Floats:
    """Return the weights that give the right ways the least cross-entropy."""

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        chances = softmax(values @ weights)
        loss = -np.log(chances[np.arange(len(right)), right]).mean()
        chances[np.arange(len(right)), right] -= 1
        return float(loss), np.tensordot(chances, values, 2) / len(right)

    weights: Floats = minimize(loss_and_gradient, np.zeros(len(FEATURES)), jac=True, method="L-BFGS-B").x
    return weights


def fit_scoring(stock: Stock, pages: int) -> dict[str, dict[str, float]]:
    dice = Dice(0)
    model = load_model()
    stock.draw_afresh(pages // 4 + 1, dice)
    fitted = {}
    for source in ("drawing", "picture"):
        generated = (
            some_page(stock, dice, is_strip=dice.chance(0.5), is_photo=source == "picture") for _ in range(pages)
        )
        values, right = zip(*(example for page in generated for example in examples(page, model)), strict=True)
        fitted[source] = dict(zip(FEATURES, fit(np.array(values), np.array(right)).round(2).tolist(), strict=True))
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"), help="a folder with those of fonts.toml")
    parser.add_argument("--extra", type=Path, help="more scanned digits")
    parser.add_argument("--pages", type=int, default=3000)
    arguments = parser.parse_args()
    fitted = fit_scoring(load_stock(arguments.fonts, arguments.extra, is_held_back=True), arguments.pages)
    SCORING_PATH.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
