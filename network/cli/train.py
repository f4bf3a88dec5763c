"""inkling train"""

import argparse
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from network import library
from network.cli.console import Console
from network.cli.destination import MODEL, check_out
from network.errors import Diverged, SettingError
from network.mlp import Network
from network.model import Card, Model
from network.recipes import PRESETS, XOR_INPUTS, XOR_TARGETS, Recipe, recipe_of
from network.run import Run
from network.settings import SETTINGS, changed
from network.training import Descent, train


def run(arguments: argparse.Namespace, console: Console) -> None:
    preset = PRESETS[arguments.preset or "default"]
    texts = {each.name: getattr(arguments, each.name) for each in SETTINGS if getattr(arguments, each.name) is not None}
    if "layers" in texts:
        texts["layers"] = ",".join(size.strip(",") for size in texts["layers"])
    recipe = changed(preset.recipe, texts)
    name = preset.name_for(recipe)
    start = library.load_model(recipe.start_from) if recipe.start_from else None
    if start:
        recipe = changed(preset.recipe.shaped_like(start.network) if arguments.preset else recipe_of(start), texts)
        name = f"{start.card.name} further"
        if recipe != recipe.shaped_like(start.network):
            raise SettingError("a model that is trained further keeps its layers, activation, loss and biases")

    name = " ".join((arguments.name or "").split()) or name
    out = Path(arguments.out) if arguments.out else None
    if out:
        check_out(out, MODEL, recipe.data, *([library.locate(recipe.start_from)] if recipe.start_from else []))
    if recipe.is_xor:
        _train_xor(start.network if start else recipe.new_network(), recipe, name, out, console)
    else:
        _train_digits(Run(recipe, name, console.note, out), console)


def _train_xor(net: Network, recipe: Recipe, name: str, out: Path | None, console: Console) -> None:
    def report(epoch: int, error: float) -> None:
        if epoch == 1 or epoch % max(1, recipe.epochs // 50) == 0:
            console.result(f"epoch {epoch:>6}  error {error:.5f}")

    descent = {key: getattr(recipe, key) for key in asdict(Descent())}
    errors = train(net, XOR_INPUTS, XOR_TARGETS, on_epoch=report, **descent)
    console.result(f"ended after {len(errors)} epochs with error {errors[-1]:.5f}")
    for (first, second), (target,), (output,) in zip(XOR_INPUTS, XOR_TARGETS, net.predict(XOR_INPUTS), strict=True):
        console.result(f"{first} xor {second} -> {output:.3f}  (target {target})")
    if recipe.tolerance and errors[-1] > recipe.tolerance:
        console.note("It did not reach the tolerance. Some starts get stuck: try another --seed, or more --epochs.")
    if out:
        Model(net, Card(name=name, recipe=asdict(recipe))).save(out)


def _train_digits(run: Run, console: Console) -> None:
    epochs, reported = run.recipe.epochs, 0
    console.note(
        f"Training {'-'.join(map(str, run.recipe.layers))} on {run.recipe.data}. Ctrl+C stops, and keeps the best."
    )
    shape = "{percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"
    bar = tqdm(total=10_000, bar_format=shape, smoothing=0.05, leave=False, disable=None)

    def follow() -> None:
        nonlocal reported
        bar.update(int(run.done * 10_000) - bar.n)
        for epoch in run.curves[reported:]:
            reported += 1
            console.note(
                f"epoch {reported:>{len(str(epochs))}}/{epochs}  error {epoch.loss:.4f}  "
                f"validation: error {epoch.validation_loss:.4f}, {epoch.validation_accuracy:.2%} right"
            )

    try:
        with bar:
            model = run.execute(follow)
            follow()
    except Diverged:
        if run.saved_to:
            console.note(f"The best epoch before that is in {run.saved_to}")
        raise
    if model:
        scores = model.card.scores
        console.result(
            f"{scores['validation']:.2%} right on validation, {scores['mnist_test']:.2%} on the MNIST test set"
        )
        console.result(f'Saved "{model.card.name}" to {run.saved_to}')
    if model is None or model.card.status == "stopped":
        raise KeyboardInterrupt
