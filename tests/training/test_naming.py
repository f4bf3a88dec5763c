import pytest
from handwriting import tiny

from network.errors import FileError, SettingError
from network.models import library
from network.training.comparing import WORTH_COMPARING, variations
from network.training.naming import name_for
from network.training.recipes import PRESETS, further

DEFAULT = PRESETS["default"]


@pytest.mark.parametrize(
    ("preset", "texts", "name"),
    [
        ("default", {"threads": "2"}, "Default"),
        ("linear", {"learning_rate": "0.5"}, "No hidden layer, rate 0.5"),
        ("linear", {"layers": "64"}, "784-64-10"),
        ("tiny", {"activation": "tanh", "seed": "3"}, "Tiny, activation tanh, seed 3"),
        ("too-fast", {"learning_rate": "0.05"}, "Rate 0.05"),
        ("vanishing", {"activation": "relu"}, "Activation relu"),
        ("default", {"data": "Pets/Cats.csv", "dropout": "0.2"}, "Cats, dropout 0.2"),
        (
            "default",
            {"bias": "no", "epochs": "1", "seed": "1", "styles": "0", "photos": "1"},
            "Default, biases no, epochs 1, seed 1, and 2 more",
        ),
    ],
)
def test_a_run_is_named_after_what_changed(preset, texts, name):
    assert name_for(PRESETS[preset].recipe.changed(texts), PRESETS[preset]) == name


def test_further_training_is_named_after_its_start():
    assert name_for(further("tiny").changed({"dropout": "0.1"}), DEFAULT) == "Tiny further, dropout 0.1"


def test_the_beginning_of_a_name_finds_a_model_while_no_other_has_it():
    first = library.add(tiny("Classic, epochs 2"))
    assert library.locate("classic") == first.path
    assert library.add(tiny("Classic, epochs 2")).card.name == "Classic, epochs 2 (2)"
    with pytest.raises(FileError, match="The models are"):
        library.locate("Classic")


@pytest.mark.parametrize("setting", WORTH_COMPARING)
def test_each_suggested_comparison_has_runs_with_names_of_their_own(setting):
    recipes = variations(DEFAULT.recipe, setting, WORTH_COMPARING[setting])
    names = {name_for(recipe, DEFAULT, setting) for recipe in recipes.values()}
    assert len(names) == len(WORTH_COMPARING[setting])
    assert "Default" not in names


@pytest.mark.parametrize("texts", [["0.1", " "], ["0.1", "0,1"], ["0.1", "0.2", "0.1"], ["0.1", "fast"], list("12345")])
def test_a_comparison_needs_a_few_different_values(texts):
    with pytest.raises(SettingError):
        variations(DEFAULT.recipe, "learning_rate", texts)


def test_a_model_that_is_trained_further_cannot_be_compared_by_its_shape():
    with pytest.raises(SettingError, match="keeps its activation"):
        variations(further("tiny"), "activation", ["relu", "tanh"])
