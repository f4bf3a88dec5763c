import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from handwriting import ODD_SIGN, pictured, sample, stroke_file, written

from network import Network, load_model, read
from network.data.dataset import Sample
from network.data.formats.archive import encode, key_of, write_archive
from network.data.store import Store
from network.errors import FileError
from network.models import library
from network.models.model import Model
from network.training.gathering import gather, material_in
from network.training.personal import personal_model, personal_path, save_personal
from network.training.recipes import PRESETS


def labels():
    return sorted(int(each.label) for each in Store().read()[0])


def test_teach_learns_a_new_sign_and_keeps_the_rest(inkling, shipped):
    stroke_file("mine.jsonl", [("9", ODD_SIGN)])
    assert inkling("read", "mine.jsonl", "--json").objects[0]["text"] != "9"
    assert inkling("teach", "mine.jsonl", "--out", "mine.npz").code == 0
    mine, mnist = inkling("evaluate", "mine.jsonl", "mnist", "--model", "mine.npz", "--json").objects
    assert mine["accuracy"] == 1
    assert mnist["accuracy"] >= shipped.card.scores["mnist_test"] - 0.003


@pytest.mark.parametrize(("label", "strokes"), [("none", [[[10, 0], [0, 25]]]), ("6", written("0"))])
def test_no_correction_costs_any_digit_a_point_and_a_failure_is_told(inkling, label, strokes):
    result = inkling("teach", stroke_file("mine.jsonl", [(label, strokes)]), "--out", "mine.npz")
    (before,) = inkling("evaluate", "mnist", "--json").objects
    mine, after = inkling("evaluate", "mine.jsonl", "mnist", "--model", "mine.npz", "--json").objects
    assert all(after["per_digit"][digit] >= share - 0.01 for digit, share in before["per_digit"].items())
    assert ("could not be learned" in result.err) == (mine["accuracy"] == 0)


def test_teach_takes_an_exported_zip_and_fills_the_library(inkling):
    Model(Network([784, 10], seed=0)).save("base.npz")
    write_archive([sample("3"), sample("X", "none")], "class.zip")
    assert "Taught 1 sample" in inkling("teach", "class.zip", "--model", "base.npz").out
    assert load_model("Model + handwriting").reads_frames


def test_a_slip_among_good_samples_does_not_become_a_rule(inkling):
    def sevens(*slants):
        return [[stroke @ [[1, 0], [slant, 1]] for stroke in written("7")] for slant in slants]

    stroke_file("mine.jsonl", zip("7772", sevens(-0.2, 0, 0.2, 0.1), strict=True))
    stroke_file("others.jsonl", [("7", each) for each in sevens(-0.3, -0.1, -0.05, 0.25, 0.3)])
    inkling("teach", "mine.jsonl", "--out", "mine.npz")
    assert inkling("evaluate", "others.jsonl", "--model", "mine.npz", "--json").objects[0]["accuracy"] == 1


def test_every_kind_of_ink_comes_back_with_the_same_frame(digits):
    for source in (written("5"), pictured("5"), digits.pixels[0], pictured("3068", gap=2)):
        for guess in read(source).guesses:
            Store().keep([kept := Sample(guess.mark, "5")])
            assert (Store().like(kept).ink.frame == guess.mark.frame).all()
    assert labels() == [5] * 7


def test_a_sample_keeps_any_label():
    Store().keep([sample("K", "<b>Kay</b>")])
    assert [each.label for each in Store().read()[0]] == ["<b>Kay</b>"]


def test_one_damaged_or_half_written_sample_spares_the_others(home):
    for sign in "123":
        Store().keep([sample(sign)])
    (home / "samples" / f"{key_of(sample('2'))}.json").write_text('{"format": "inkl')
    (home / "samples" / ".killed.part").write_text('{"form')
    assert (labels(), len(Store().read()[1])) == ([1, 3], 1)


def test_a_class_can_pool_its_samples(home):
    write_archive([sample("1", "7"), sample("2")], "theirs.zip")
    with zipfile.ZipFile("theirs.zip", "a") as archive:
        archive.writestr("broken.json", "{")
        archive.writestr("../outside.json", encode(sample("4")))
    Store().keep([sample("1")])
    added, problems = Store().import_archive("theirs.zip")
    assert (added, len(problems), labels()) == (2, 1, [1, 2, 4])
    assert Store().import_archive("theirs.zip")[0] == 0
    assert not (home / "outside.json").exists()
    Path("cut.zip").write_bytes(Path("theirs.zip").read_bytes()[:200])
    with pytest.raises(FileError, match="cut short"):
        Store().import_archive("cut.zip")


def test_a_personal_model_depends_only_on_its_base_and_the_samples():
    base, other = (Model(Network([784, 10], seed=seed)) for seed in (0, 1))
    before, both = base.network.weights[0].copy(), [sample("1"), sample("2")]
    only_first = personal_model(base, both[:1])
    save_personal(base, personal_model(base, both))
    assert (personal_model(base, both[:1]).network.weights[0] == only_first.network.weights[0]).all()
    assert (base.network.weights[0] == before).all()
    assert personal_path(base).exists()
    assert not personal_path(other).exists()
    assert personal_model(base, [sample("X", "none")]) is None
    assert library.entries() == []


def test_training_can_mix_the_samples_in(small_csv):
    Store().keep([sample("8")])
    recipe = replace(PRESETS["linear"].recipe, data=str(small_csv))
    plain, mixed = (
        gather(material_in(recipe.data, print).data, replace(recipe, handwriting=each), [*"0123456789"], print)
        for each in (False, True)
    )
    assert set(mixed.training.classes[len(plain.training) :]) == {8}
    assert np.array_equal(plain.validation.pixels, mixed.validation.pixels)
