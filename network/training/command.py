"""How recipes differ, and the command that repeats one."""

import re
import shlex
import sys
from collections.abc import Mapping

from network.training.recipes import PRESETS, Recipe


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def differences(recipes: list[Mapping[str, object]]) -> list[dict[str, str]]:
    """For each recipe, its values of the settings in which they are not all alike."""
    shown = [
        {name: each.show(recipe.get(name, getattr(Recipe, name))) for name, each in Recipe.declared().items()}
        for recipe in recipes
    ]
    differing = [name for name in Recipe.declared() if len({texts[name] for texts in shown}) > 1]
    return [{name: texts[name] for name in differing} for texts in shown]


def command_for(recipe: Recipe) -> str:
    """The `inkling train` command that repeats a run, from whichever preset makes it shortest."""
    options = {name: differences([vars(recipe), vars(preset.recipe)])[0] for name, preset in PRESETS.items()}
    preset = min(options, key=lambda name: len(options[name]))
    words = ["inkling", "train", "--preset", preset]
    for name, text in options[preset].items():
        words += [f"{flag(name)}={text}"] if text.startswith("-") else [flag(name), text]
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if sys.platform == "win32":  # for PowerShell, which takes curly quotes for quotes too
        return word if re.fullmatch(r"[\w.\-]+", word) else "'" + re.sub("(['\u2018-\u201b])", r"\1\1", word) + "'"
    return shlex.quote(word)
