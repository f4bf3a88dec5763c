"""Names a run after what was changed in it."""

from pathlib import Path

from network.data.sets import set_at
from network.models.library import locate
from network.models.model import read_card
from network.training.command import differences
from network.training.recipes import PRESETS, Preset, Recipe, further

MOST_CHANGES = 3
UNNAMED = ("data", "start_from", "threads")  # the title has the first two, and the last changes nothing that is learned


def name_for(recipe: Recipe, preset: Preset, compared: str | None = None) -> str:
    """Return a name such as "Default, rate 0.01". The setting that is being `compared` is always in it."""
    usual = further(recipe.start_from) if recipe.start_from else preset.recipe
    changed = [name for name in differences([vars(recipe), vars(usual)])[0] if name not in UNNAMED]
    title = _title(recipe, preset, changed)
    if compared:
        changed = [compared, *(name for name in changed if name != compared)]
    changes = [_in_words(name, recipe) for name in changed]
    if len(changes) > MOST_CHANGES:
        changes[MOST_CHANGES:] = [f"and {len(changes) - MOST_CHANGES} more"]
    if title:
        return ", ".join([title, *changes])
    name = ", ".join(changes)
    return name[0].upper() + name[1:]


def _in_words(name: str, recipe: Recipe) -> str:
    if name == "layers":
        return "-".join(map(str, recipe.layers))
    setting = Recipe.declared()[name]
    return f"{setting.label.lower().removeprefix('learning ')} {setting.show(getattr(recipe, name))}"


def _title(recipe: Recipe, preset: Preset, changed: list[str]) -> str | None:
    """Name what the run starts from. A preset's title is used only while it is true."""
    if recipe.start_from:
        return f"{read_card(locate(recipe.start_from)).name} further"
    if own := set_at(recipe.data):
        return own.name
    if preset is PRESETS["default"] and recipe.data != "mnist":
        return Path(recipe.data).absolute().name.partition(".")[0] or preset.title
    return None if {"layers", *preset.point} & set(changed) else preset.title
