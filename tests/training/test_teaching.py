import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from handwriting import ODD_SIGN, arc, pictured, sample, stroke_file, written

from network import Network, load_model, read
from network.data.dataset import Dataset, Sample
from network.data.formats.archive import encode, key_of, write_archive
from network.data.store import Store
from network.data.synthetic.styles import generate
from network.errors import FileError, SettingError
from network.ink.drawing import Drawing, mark_of_strokes
from network.models import library
from network.models.model import Model, read_model
from network.reading.reader import Reader
from network.training.adaptation import MOST_NEURONS, adapt
from network.training.growing import with_room_to_grow
from network.training.personal import personal_model, personal_path, save_personal
from network.training.recipes import PRESETS
from network.training.training_data import gather, load_source_data


def labels():
    return sorted(int(each.label) for each in Store().read()[0])


def test_teach_learns_a_new_sign_and_keeps_the_rest(inkling, shipped):
    stroke_file("mine.jsonl", [("9", ODD_SIGN)])
    assert inkling("read", "mine.jsonl", "--json").objects[0]["text"] != "9"
    assert inkling("teach", "mine.jsonl", "--out", "mine.npz").code == 0
    mine, mnist = inkling("evaluate", "mine.jsonl", "mnist", "--model", "mine.npz", "--json").objects
    assert mine["accuracy"] == 1
    assert mnist["accuracy"] >= shipped.card.scores["mnist_test"] - 0.003


@pytest.mark.parametrize(
    ("label", "strokes"), [("none", [[[10, 0], [0, 25]]]), ("6", written("0")), ("1", written("7"))]
)
def test_no_correction_costs_any_digit_a_point_and_a_failure_is_told(inkling, label, strokes):
    result = inkling("teach", stroke_file("mine.jsonl", [(label, strokes)]), "--out", "mine.npz")
    (before,) = inkling("evaluate", "mnist", "--json").objects
    mine, after = inkling("evaluate", "mine.jsonl", "mnist", "--model", "mine.npz", "--json").objects
    assert all(after["per_digit"][digit] >= share - 0.01 for digit, share in before["per_digit"].items())
    assert ("could not be learned" in result.err) == (mine["accuracy"] == 0)


def slashed_zero(width, lean, overshoot):
    ring = arc(0, 0, width, 50, -90, 270)
    return [ring, [[overshoot * lean, -overshoot * 50], [-overshoot * lean, overshoot * 50]]]


def frames_of(label, drawings):
    return Dataset.of(Sample(mark_of_strokes(Drawing.of(strokes).strokes), label) for strokes in drawings)


def test_one_correction_fixes_others_like_it_and_most_digits_get_the_very_same_outputs(shipped, digits):
    base, others = shipped, digits.take(np.flatnonzero(digits.classes[:2000] != 9))
    alike = frames_of("9", ([np.array(each) @ [[wide, 0], [slant, 1]] for each in ODD_SIGN]
                            for wide in (0.9, 1.1) for slant in (-0.1, 0, 0.1)))  # fmt: skip
    taught = adapt(base, frames_of("9", [ODD_SIGN]))
    assert (base.is_right_on(alike).sum(), taught.is_right_on(alike).sum() >= 5) == (0, True)
    assert np.isclose(taught.outputs_for(others), base.outputs_for(others), atol=1e-5).all(axis=1).mean() > 0.8


def test_a_taught_mark_is_no_longer_doubtful_when_it_is_drawn_again(shipped):
    again = Drawing.of(np.array(each) @ [[1.1, 0], [0.1, 1]] for each in ODD_SIGN)
    taught = adapt(shipped, frames_of("9", [ODD_SIGN]))
    adapt(taught, frames_of("4", [written("4")])).save("taught twice.npz")
    for model in (taught, read_model("taught twice.npz")):
        reading = Reader(model).read(again)
        assert (reading.text, reading.confidence > 0.9) == ("9", True)


def test_teaching_joins_a_digit_that_the_finder_cuts_in_two(shipped):
    def two_rings(gap):
        return [arc(30, 20, 20, 20, 0, 360), arc(30, 64 + gap, 24, 24, 0, 360)]

    gap = next(gap for gap in range(4, 60, 2) if len(read(two_rings(gap)).found) == 2)
    taught = adapt(shipped, frames_of("8", [two_rings(gap)]))
    assert Reader(taught).read(Drawing.of(two_rings(gap))).text == "8"


def test_teaching_makes_unlike_ink_no_surer(shipped):
    taught = adapt(shipped, frames_of("9", [ODD_SIGN]))
    for ink in (Drawing.of(written(text)) for text in ("0", "1", "7", "10")):
        assert Reader(taught).read(ink).confidence == pytest.approx(Reader(shipped).read(ink).confidence, abs=1e-4)


def test_a_correction_spares_drawn_digits_of_the_same_style(shipped):
    """None of these sevens is rehearsed, so only the margin keeps the new neuron away from them."""
    drawn = generate(6000, True, np.random.default_rng(1))
    outputs = shipped.outputs_for(drawn)
    sevens = drawn.take(np.flatnonzero((drawn.classes == 7) & (outputs.argmax(axis=1) == 7)))
    for row in np.argsort(-shipped.outputs_for(sevens)[:, 1])[:5]:
        taught = adapt(shipped, Dataset.named(sevens.pixels[[row]], np.array(["1"])))
        assert taught.is_right_on(sevens).mean() > 0.99


def test_samples_that_are_read_surely_still_teach_the_hand(shipped):
    own = Dataset.of(sample(digit) for digit in "0123456789").for_labels(shipped.labels)
    before, after = (1 - model.outputs_for(own).max(axis=1) for model in (shipped, adapt(shipped, own)))
    assert np.median(after / before) < 0.5


def test_three_slashed_zeros_among_thirty_samples_teach_the_rest(shipped):
    plain = Dataset.of(sample(digit) for digit in "123456789" * 3).for_labels(shipped.labels)
    shown = frames_of("0", [slashed_zero(*each) for each in ((30, 35, 1.3), (36, 45, 1.2), (27, 30, 1.4))])
    rest = frames_of("0", [slashed_zero(width, lean, 1.3) for width in (28, 33, 38) for lean in (28, 38, 48)])
    assert adapt(shipped, plain + shown).is_right_on(rest).all()


@pytest.mark.parametrize(
    ("sizes", "activation", "loss", "bias"),
    [
        ([784, 10], "relu", "cross_entropy", True),
        ([784, 30, 10], "relu", "cross_entropy", False),
        ([784, 30, 10], "sigmoid", "squared_error", True),
        ([784, 30, 20, 11], "gelu", "cross_entropy", True),
    ],
)
def test_any_kind_of_network_is_taught_and_stays_a_plain_model(sizes, activation, loss, bias, digits):
    base, own = Model(Network(sizes, activation, loss, bias, seed=0)), frames_of("3", [ODD_SIGN])
    frames = digits.pixels[:20] / 255
    assert with_room_to_grow(base.network).predict(frames) == pytest.approx(base.network.predict(frames), abs=1e-5)
    adapt(base, own).save("taught.npz")
    assert (base.is_right_on(own)[0], read_model("taught.npz").is_right_on(own)[0]) == (False, True)


def test_a_whole_class_is_learned_with_a_few_neurons(digits):
    tiny, class_samples = load_model("tiny"), digits.take(slice(2500))
    taught = adapt(tiny, class_samples)
    assert taught.network.sizes == [784, 16, 16 + MOST_NEURONS, 10]
    assert taught.is_right_on(class_samples).sum() > tiny.is_right_on(class_samples).sum()


def test_a_model_that_overflows_is_refused():
    net = Network([784, 8, 10], "relu", seed=0)
    net.weights = [1e30 * each for each in net.weights]
    with pytest.raises(SettingError, match="cannot be taught"):
        adapt(Model(net), frames_of("9", [ODD_SIGN]))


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
            assert (Store().like(kept).ink.to_frame() == guess.mark.to_frame()).all()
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
        gather(load_source_data(recipe.data, print).data, replace(recipe, handwriting=each), [*"0123456789"], print)
        for each in (False, True)
    )
    assert set(mixed.training.classes[len(plain.training) :]) == {8}
    assert np.array_equal(plain.validation.pixels, mixed.validation.pixels)
