"""The settings of a run, checked as they are typed: the main ones in plain view, and more under Advanced."""

from itertools import chain

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLineEdit, QWidget

from gui.state.messages import explained
from gui.training.fields import Dial, Layers, OneOf
from gui.widgets.builders import button, choice, column, holding, label, named, row, sized, spaced, tip
from gui.widgets.data_chooser import DataChooser
from gui.widgets.icons import give_icon, size_icon
from network.core.checks import count_parameters
from network.core.design import Shape
from network.data.sets import symbol_sets
from network.errors import InklingError
from network.models.library import load_reading_model
from network.training.command import command_for
from network.training.recipes import PRESETS, Preset, Recipe

RATES = [factor * 10.0**power for power in range(-4, 1) for factor in (1, 2, 3, 5)]
EPOCHS = [1.0, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 60, 100]
SAMPLES = ["all", "100", "500", "5000"]
ADVANCED = {  # the command line has a few more, which no lesson needs
    "Against overfitting": ("dropout", "weight_decay", "distortion"),
    "The steps": ("batch_size", "schedule", "seed"),
    "The network": ("init", "loss", "bias", "start_from"),
    "The samples": ("styles", "handwriting", "test_writer"),
}
_OUTPUTS = {"10": "10 digits", "11": "10 digits, and ?"}

Field = OneOf | QLineEdit | Dial | Layers | DataChooser


class SettingsForm(QWidget):
    checked = Signal()
    command_copied = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.recipe: Recipe | None = None  # while the settings make one
        self.problem = ""  # and otherwise
        self._compared: str | None = None
        self._presets = [preset for preset in PRESETS.values() if preset.is_quick]
        self._preset = choice("Preset", [preset.title for preset in self._presets], characters=12)
        self._layers, self._outputs = Layers(), choice("Outputs", list(_OUTPUTS.values()), characters=6)
        self._fields: dict[str, Field] = {
            "data": DataChooser(
                "What to learn",
                lambda: {"mnist": "Digits (MNIST)"} | {str(each.path): each.name for each in symbol_sets()},
            ),
            "layers": self._layers,
            "learning_rate": Dial("Learning rate (step size)", RATES),
            "epochs": Dial("Epochs (times through)", EPOCHS),
        }
        self._fields["samples"] = OneOf("Samples", SAMPLES, is_open=True)
        self._fields["data"].setMinimumWidth(1)  # so that it gives way to the samples beside it
        for name in ("activation", "optimizer", *chain(*ADVANCED.values())):
            self._fields[name] = _field_for(name)
        self._advice = label(role="small", name="advice", wrap=True)
        self._size = label(role="small", name="size", wrap=True)
        self._advanced = self._lay_out_advanced()
        self._fold = button("Advanced", lambda: self._unfold(self._advanced.isHidden()), "fold")
        size_icon(self._fold, 2)
        fields = self._fields
        groups = (
            _titled("Start from a preset", self._preset, self._advice),
            row(_titled("Learn", fields["data"]), _titled("Samples", sized(fields["samples"], 11)), stretch=(1, 0)),
            _titled("Hidden layers, and their neurons", self._layers, self._size),
            row(_titled("Activation", fields["activation"]), _titled("Optimizer", fields["optimizer"]), stretch=(1, 1)),
        )
        self.setLayout(column(*groups, fields["learning_rate"], fields["epochs"], self._fold, self._advanced, None))
        for name, field in self._fields.items():
            field.setObjectName(name)
            field.setToolTip(tip(Recipe.declared()[name].help) if name not in ("data", "layers") else "")
            field.textChanged.connect(self._check)
        self._outputs.activated.connect(self._set_outputs)
        self._preset.activated.connect(lambda index: self.show_recipe(self._presets[index].recipe))
        self._unfold(False)
        self.show_recipe(self._presets[0].recipe)

    def _lay_out_advanced(self) -> QWidget:
        grid = spaced(QGridLayout(), 0.75)
        grid.setColumnStretch(1, 1)
        for title, names in ADVANCED.items():
            parts: dict[str, QWidget] = {Recipe.declared()[name].label: self._fields[name] for name in names}
            if title == "The network":
                parts["Outputs"] = self._outputs
            heading = sized(label(title, "strong"), height=3.5)
            heading.setAlignment(Qt.AlignmentFlag.AlignBottom)
            grid.addWidget(heading, grid.rowCount(), 0, 1, 2)
            for text, part in parts.items():
                line = grid.rowCount()
                grid.addWidget(label(text, "small"), line, 0)
                grid.addWidget(part, line, 1)
        copy = button("Copy command", self._copy, hint="Copy the terminal command that repeats this run.")
        grid.addWidget(copy, grid.rowCount(), 0, 1, 2)
        return holding(grid)

    @property
    def preset(self) -> Preset:
        return self._presets[self._preset.currentIndex()]

    def _unfold(self, shown: bool) -> None:
        self._advanced.setVisible(shown)
        give_icon(self._fold, "chevron-down" if shown else "chevron-right")

    def set_compared(self, name: str | None) -> None:
        """Grey out the setting whose values are given elsewhere."""
        self._compared = name
        self._check()

    def set_text(self, name: str, text: str) -> None:
        self._fields[name].setText(text)

    def show_recipe(self, recipe: Recipe) -> None:
        self._base, self._is_filling = recipe, True
        for place, preset in enumerate(self._presets):
            if preset.recipe == recipe:
                self._preset.setCurrentIndex(place)
        for name in self._fields:
            self.set_text(name, Recipe.declared()[name].show(getattr(recipe, name)))
        self._is_filling = False
        self._check()

    def _set_outputs(self, index: int) -> None:
        self._layers.outputs = list(_OUTPUTS)[index]
        self._check()

    def _check(self) -> None:
        if self._is_filling:
            return
        texts = {name: each.text() for name, each in self._fields.items()}
        try:
            recipe = self._base.changed(texts)
            if recipe.start_from and recipe != (
                shaped := recipe.shaped_like(load_reading_model(recipe.start_from).network)
            ):
                self.show_recipe(shaped)  # which checks it again
                return
        except InklingError as error:
            self.recipe, self.problem = None, explained(error)
            self._size.clear()
        else:
            self.recipe, self.problem = recipe, ""
            self._outputs.setEnabled(recipe.start_from is None)
            for name, field in self._fields.items():
                is_inherited = recipe.start_from is not None and name in Shape.declared()
                field.setEnabled(not is_inherited and name != self._compared)
            self._outputs.setCurrentText(_OUTPUTS.get(self._layers.outputs, ""))
            self._advice.setText(self.preset.hint_for(recipe))
            for place, each in enumerate(self._presets):
                is_changed = each is self.preset and vars(recipe) | {"data": "mnist"} != vars(each.recipe)
                self._preset.setItemText(place, each.title + ", changed" * is_changed)
            about = "About " * (recipe.data != "mnist")  # its outputs are not known yet
            self._size.setText(f"{about}{count_parameters(recipe.layers, recipe.bias):,} weights and biases")
        self.checked.emit()

    def _copy(self) -> None:
        if self.recipe:
            self.command_copied.emit(command_for(self.recipe))


def _field_for(name: str) -> Field:
    setting = Recipe.declared()[name]
    if setting.choices:
        return OneOf(setting.label, setting.choices, is_open=name == "activation")
    return named(QLineEdit(), setting.label)


def _titled(title: str, *parts: QWidget) -> QBoxLayout:
    return column(label(title, "small"), *parts, gap=0.5)
