"""inkling train"""

import argparse
import math
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from network.cli.console import Console
from network.cli.destination import MODEL, check_out
from network.core.descent import Descent, train
from network.core.design import Design
from network.core.mlp import Network
from network.errors import Diverged, SettingError
from network.explain.problems import XOR, XOR_INPUTS, XOR_TARGETS
from network.models import library
from network.models.model import Card, Model
from network.training.naming import name_for
from network.training.recipes import PRESETS, Recipe, further
from network.training.run import Run

LINES_IN_VIEW = 20  # After more epochs, a diagnosis may have scrolled away, and is repeated at the end.

D = TypeVar("D", bound=Design)


def run(arguments: argparse.Namespace, console: Console) -> None:
    typed = {name: getattr(arguments, name) for name in Recipe.declared()}
    typed["layers"] = arguments.layers and ",".join(size.strip(",") for size in arguments.layers)
    texts = {name: text for name, text in typed.items() if text is not None}
    start = Recipe.declared()["start_from"].parse(texts.get("start_from", ""))
    name, out = " ".join((arguments.name or "").split()), Path(arguments.out) if arguments.out else None
    if out:
        check_out(out, MODEL, texts.get("data", ""), library.locate(start or library.SHIPPED))
    model = library.load_model(start) if start else None
    if arguments.preset == "xor" or (model and not model.reads_frames):
        if texts.get("data", "xor") != "xor":
            raise SettingError("XOR has its own four samples, and takes no --data")
        design = _as_typed(XOR, model, texts)
        _train_xor(model.network if model else design.new_network(), design, name or "XOR", out, console)
    else:
        preset = PRESETS[arguments.preset or "default"]
        recipe = _as_typed(further(start) if start and not arguments.preset else preset.recipe, model, texts)
        fixed = preset.fixed_in(recipe) | set(texts)
        _train(Run(recipe, name or name_for(recipe, preset), console.note, out, fixed), console)


def _as_typed(usual: D, start: Model | None, texts: dict[str, str]) -> D:
    design = (usual.shaped_like(start.network) if start else usual).changed(texts)
    if start and design != design.shaped_like(start.network):
        raise SettingError(
            "a model that is trained further keeps its layers, activation, loss, biases and initialisation"
        )
    return design


def _train_xor(net: Network, recipe: Design, name: str, out: Path | None, console: Console) -> None:
    def report(epoch: int, error: float) -> None:
        if epoch == 1 or epoch % max(1, recipe.epochs // 50) == 0:
            console.result(f"epoch {epoch:>6}  error {error:.5f}")

    descent = {key: getattr(recipe, key) for key in Descent.declared()}
    errors = train(net, XOR_INPUTS, XOR_TARGETS, on_epoch=report, **descent)
    console.result(f"ended after {len(errors)} epochs with error {errors[-1]:.5f}")
    for (first, second), (target,), (output,) in zip(XOR_INPUTS, XOR_TARGETS, net.predict(XOR_INPUTS), strict=True):
        console.result(f"{first} xor {second} -> {output:.3f}  (target {target})")
    if recipe.tolerance and errors[-1] > recipe.tolerance:
        console.note("It did not reach the tolerance. Some starts get stuck: try another --seed, or more --epochs.")
    if out:
        Model(net, Card(name=name, recipe=asdict(recipe))).save(out)


def _train(run: Run, console: Console) -> None:
    epochs, reported = run.recipe.epochs, 0
    shape = "{percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"
    bar = tqdm(total=10_000, bar_format=shape, smoothing=0.05, leave=False, disable=None)

    causes_told: set[str] = set()

    def follow() -> None:
        nonlocal reported
        bar.update(int(run.done * 10_000) - bar.n)
        for epoch in run.curves[reported:]:
            reported += 1
            console.note(
                f"epoch {reported:>{len(str(epochs))}}/{epochs}  error {epoch.loss:.4f}"
                + f"  validation: error {epoch.validation_loss:.4f}, {epoch.validation_accuracy:.2%} right"
                * (not math.isnan(epoch.validation_accuracy))
            )
            if run.diagnosis and run.diagnosis.cause not in causes_told:
                causes_told.add(run.diagnosis.cause)
                console.note(run.warning)

    try:
        with bar, closing(run.train()) as batches:
            for number, _ in enumerate(batches):
                if number == 0:  # only now are the outputs known
                    layers = "-".join(map(str, run.recipe.layers))
                    console.note(f"Training {layers} on {run.recipe.data}. Ctrl+C stops, and keeps the best.")
                follow()
        follow()
    except KeyboardInterrupt:
        pass  # the run has saved its best epoch
    except Diverged:
        if run.saved_to:
            console.note(f"The best epoch before that is in {run.saved_to}")
        raise
    finally:
        if run.diagnosis and (run.diagnosis.cause not in causes_told or reported > LINES_IN_VIEW):
            console.note(run.warning)
    if model := run.result:
        places = {"validation": "right on validation", "mnist_test": "on the MNIST test set"}
        scores = [f"{model.card.scores[key]:.2%} {place}" for key, place in places.items() if key in model.card.scores]
        if scores:
            console.result(", ".join(scores))
        console.result(f'Saved "{model.card.name}" to {run.saved_to}')
    if model is None or model.card.status == "stopped":
        raise KeyboardInterrupt
