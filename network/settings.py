"""A recipe as text. The command's options and the dialog's fields are both made from this one table."""

import re
import shlex
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from network.activations import ACTIVATIONS
from network.errors import SettingError, look_up
from network.losses import LOSSES
from network.optimizers import OPTIMIZERS
from network.recipes import PRESETS, Recipe
from network.schedules import SCHEDULES


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _layers(text: str) -> tuple[int, ...]:
    return tuple(int(size) for size in re.split(r"[\s,x×]+|(?<=\d)-", text.strip("[]() ")))


def _yes_or_no(text: str) -> bool:
    return look_up("answer", text.lower(), {"yes": True, "no": False})


def _names(text: str) -> str:
    return ",".join(text.replace(",", " ").split())


_EXPECTED: dict[object, str] = {
    int: "a whole number",
    _number: "a number",
    _layers: "whole numbers, such as 784,100,10",
    _yes_or_no: "yes or no",
}
_YES_NO = ("yes", "no")


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    convert: Callable[[str], Any]
    help: str
    choices: tuple[str, ...] = ()
    nothing: str | None = None  # the word that stands for None

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def is_offered(self) -> bool:
        """Apple's Accelerate chooses its own number of threads."""
        return self.name != "threads" or np.show_config("dicts")["Build Dependencies"]["blas"]["name"] != "accelerate"

    def parse(self, text: str) -> Any:
        if self.nothing and text.strip().lower() in (self.nothing, "none", ""):
            return None
        try:
            return self.convert(text)
        except ValueError:
            expected = _EXPECTED[self.convert] + (f" or {self.nothing}" if self.nothing else "")
            raise SettingError(f"{self.label.lower()}: expected {expected}, not {text!r}") from None

    def show(self, value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple | list):
            return ",".join(map(str, value))
        if isinstance(value, float):
            return repr(value).removesuffix(".0")
        return str(self.nothing if value is None else value)


# fmt: off
SETTINGS = (
    Setting("layers", "Layers", _layers,
            "Neurons in each layer, such as 784,100,10, or just the hidden ones. "
            "An eleventh output learns to say 'not a digit'."),
    Setting("activation", "Activation", _names,
            "What a hidden neuron does with its weighted sum. Or list one for each layer, outputs included.",
            tuple(ACTIVATIONS)),
    Setting("loss", "Loss", str, "How wrongness is measured. Training makes this number small.", tuple(LOSSES)),
    Setting("bias", "Biases", _yes_or_no, "Whether each neuron adds a number of its own to its sum.", _YES_NO),
    Setting("optimizer", "Optimizer", str,
            "How a gradient becomes a step: plainly (sgd), with a run-up (momentum), or sized for each weight (adam).",
            tuple(OPTIMIZERS)),
    Setting("learning_rate", "Learning rate", _number, "The size of a step. Too small is slow; too large overshoots."),
    Setting("schedule", "Schedule", str,
            "How the rate changes: not at all, fading out (cosine), or rising and then fading (one_cycle).",
            tuple(SCHEDULES)),
    Setting("batch_size", "Batch size", int, "How many samples are looked at before each step, or 'all'.",
            nothing="all"),
    Setting("epochs", "Epochs", int, "How many times to go through the samples."),
    Setting("weight_decay", "Weight decay", _number,
            "Shrinks the weights a little at each step, against learning by heart. 0 is off."),
    Setting("smoothing", "Smoothing", _number,
            "Spreads this share of each target over all outputs, so that one odd sample pulls less hard. 0 is off."),
    Setting("tolerance", "Tolerance", _number, "Stop once an epoch's error is this small, or 'none'.", nothing="none"),
    Setting("samples", "Samples", int, "Train on only this many of the samples, or 'all'.", nothing="all"),
    Setting("distortion", "Distortion", _number,
            "How much each sample is turned, stretched and wobbled. 0 is off and 1 is strong."),
    Setting("styles", "Styles", _number,
            "Generated digits in the world's other styles, such as a crossed 7, for each real sample. 0 is off."),
    Setting("handwriting", "My handwriting", _yes_or_no, "Mix in the samples that you taught in the window.", _YES_NO),
    Setting("seed", "Seed", int, "Decides everything random. The same seed repeats a run exactly."),
    Setting("threads", "Threads", int, "Processor cores to use. More than are idle makes training much slower."),
    Setting("data", "Data", str, "'mnist', or a labelled table, IDX file, stroke file or folder of pictures."),
    Setting("start_from", "Start from", str,
            "A model to train further, by name or path, or 'none' for random weights.", nothing="none"),
)
# fmt: on


def changed(recipe: Recipe, texts: Mapping[str, str]) -> Recipe:
    """The recipe with the settings that a user typed."""
    values = {each.name: each.parse(texts[each.name]) for each in SETTINGS if each.name in texts}
    if (layers := values.get("layers")) and layers[0] != recipe.layers[0]:
        values["layers"] = (recipe.layers[0], *layers, recipe.layers[-1])
    return replace(recipe, **values)


def differences(recipes: list[Mapping[str, object]]) -> list[dict[Setting, str]]:
    """For each recipe, its values of the settings in which they are not all alike."""
    shown = [{each: each.show(recipe.get(each.name)) for each in SETTINGS} for recipe in recipes]
    differing = [each for each in SETTINGS if len({texts[each] for texts in shown}) > 1]
    return [{each: texts[each] for each in differing} for texts in shown]


def command_for(recipe: Recipe) -> str:
    """The `inkling train` command that repeats a run, from whichever preset makes it shortest."""
    options = {name: differences([vars(recipe), vars(preset.recipe)])[0] for name, preset in PRESETS.items()}
    preset = min(options, key=lambda name: len(options[name]))
    words = ["inkling", "train", "--preset", preset]
    for setting, text in options[preset].items():
        words += [f"{setting.flag}={text}"] if text.startswith("-") else [setting.flag, text]
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if sys.platform == "win32":  # for PowerShell, which takes curly quotes for quotes too
        return word if re.fullmatch(r"[\w.\-]+", word) else "'" + re.sub("(['\u2018-\u201b])", r"\1\1", word) + "'"
    return shlex.quote(word)
