"""Nothing that a user has stored gets lost."""

import errno
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from handwriting import ROOT

from network import Network, library, load_model
from network.errors import FileError, SettingError
from network.model import Card, Model
from network.recipes import PRESETS
from network.replay import MAX_BYTES, Replay
from network.run import Run, Stop
from network.teaching.samples import read_archive

STORED = Path(__file__).parent / "stored"


def tiny(name="Tiny"):
    return Model(Network([784, 3, 10], "tanh", "cross_entropy", seed=0), Card(name=name))


@pytest.fixture
def recipe(small_csv):
    return replace(PRESETS["linear"].recipe, data=str(small_csv))


def fill_the_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", refuse)


def test_files_of_format_1_open_whole():
    """The files in tests/stored were written by the release that introduced their format. Never rewrite them."""
    expected = json.loads((STORED / "model-1.json").read_text())
    model = load_model(STORED / "model-1.npz")
    assert model.network.predict(np.linspace(0, 1, 784))[0] == pytest.approx(expected["outputs"], abs=1e-5)
    assert (model.card.name, model.card.recipe["epochs"], len(model.card.curves)) == ("Format 1", 2, 2)
    assert model.card.scores == expected["scores"]
    samples, problems = read_archive(STORED / "samples-1.zip")
    assert [(type(each.mark.ink).__name__, each.label) for each in samples] == [
        ("Drawing", 4),
        ("Cutout", 5),
        ("Frame", 10),
    ]
    assert problems == []


def test_a_model_comes_back_as_it_was_saved():
    model = tiny("Ünï <b>")
    model.save("no suffix")
    loaded = load_model("no suffix")
    assert loaded.card == model.card
    assert (loaded.network.predict(np.ones(784)) == model.network.predict(np.ones(784))).all()


def rewrite(**changes):
    with np.load("m.npz") as old:
        arrays = dict(old)
    about = json.loads(arrays["about"].item()) | changes
    np.savez("m.npz", **arrays | {"about": json.dumps(about)})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path, content: path.write_bytes(b""), "empty"),
        (lambda path, content: path.write_bytes(content[:5000]), "cut short or damaged"),
        (
            lambda path, content: path.write_bytes(content[:5000] + bytes([content[5000] ^ 1]) + content[5001:]),
            "damaged",
        ),
        (lambda path, content: path.write_text("hello"), "not an Inkling model"),
        (lambda path, content: np.savez(path, x=np.ones(3)), "not an Inkling model"),
        (lambda path, content: np.savez(path, about=np.array([{}], object)), "damaged"),
        (lambda path, content: rewrite(version=2), "newer Inkling"),
        (lambda path, content: rewrite(layers=[784, 4, 10]), "expected weights of shapes"),
        (lambda path, content: rewrite(layers=[784, 10**9, 10]), "layer size"),
    ],
)
def test_a_bad_model_file_gets_a_clear_message(spoil, message):
    tiny().save("m.npz")
    spoil(Path("m.npz"), Path("m.npz").read_bytes())
    with pytest.raises(FileError, match=message):
        load_model("m.npz")


def test_a_damaged_model_does_not_hide_the_others():
    good, bad = library.add(tiny()), library.add(tiny())
    bad.path.write_bytes(b"PK")
    entries, problems = library.survey()
    assert (entries, len(problems)) == ([good], 1)


def test_renaming_refuses_a_name_in_use():
    first, _ = library.add(tiny("A")), library.add(tiny("B"))
    for name in ("b", " ", "Shipped"):
        with pytest.raises(SettingError):
            library.rename(first.path, name)
    library.rename(first.path, "../CON?")
    assert library.locate("../CON?") == first.path


def test_writers_at_the_same_time_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        added = list(pool.map(library.add, [tiny()] * 12))
    entries, problems = library.survey()
    assert ({entry.path for entry in entries}, problems) == ({entry.path for entry in added}, [])
    assert len(entries) == 12


def test_runs_that_start_together_get_different_names(recipe):
    runs = [Run(recipe, "Same", print) for _ in range(2)]
    assert [run.execute().card.name for run in runs] == ["Same", "Same 2"]


def test_a_full_disk_keeps_the_last_checkpoint_and_the_earlier_model(recipe, monkeypatch):
    monkeypatch.setattr("network.run.CHECKPOINT_SECONDS", -1)
    tiny().save("m.npz")
    run = Run(recipe, "New", print, Path("m.npz"))
    with pytest.raises(FileError, match="No space left"):
        run.execute(lambda: len(run.curves) == 3 and fill_the_disk(monkeypatch))
    assert load_model("m.npz").card.name == "Tiny"
    assert len(load_model("m.unfinished.npz").card.curves) == 3
    assert not list(Path().glob("*.part"))


def test_a_finished_run_leaves_no_checkpoint(recipe, monkeypatch):
    monkeypatch.setattr("network.run.CHECKPOINT_SECONDS", -1)
    Run(recipe, "New", print, Path("m.npz")).execute()
    assert [path.name for path in Path().glob("*.npz")] == ["m.npz"]


def test_a_killed_run_leaves_a_model_that_opens(small_csv):
    earlier = library.add(tiny())
    words = ["train", "--preset", "linear", "--data", str(small_csv), "--epochs", "1000000"]
    process = subprocess.Popen([sys.executable, str(ROOT / "main.py"), *words], stderr=subprocess.DEVNULL)
    try:
        while len(library.entries()) < 2 and process.poll() is None:
            time.sleep(0.1)
    finally:
        process.kill()
        process.wait()
    newest, oldest = library.entries()
    assert oldest == earlier
    assert load_model(newest.path).card.status == "unfinished"
    assert newest.card.scores["validation"] > 0.7


def test_a_stopped_run_keeps_its_best_epoch(recipe):
    run = Run(recipe, "New", print)

    def ruin_then_stop():
        if len(run.curves) == 4:
            run.network.weights[0][:] = 0
        if len(run.curves) == 5:
            raise Stop

    card = run.execute(ruin_then_stop).card
    accuracies = [epoch.validation_accuracy for epoch in card.curves]
    assert (card.status, card.scores["validation"]) == ("stopped", max(accuracies))
    assert card.scores["mnist_test"] > 0.6 > accuracies[-1]


def test_a_whole_set_batch_can_be_stopped_part_way():
    run, seen = Run(replace(PRESETS["linear"].recipe, batch_size=None, epochs=1), "New", print), []
    run.execute(lambda: seen.append(run.done))
    assert np.diff(seen).max() < 0.02


def test_a_replay_stays_within_its_memory():
    net = Network([784, 6000, 10])
    replay = Replay(net)
    for done in np.linspace(0, 1, 500):
        replay.offer(net, done)
    assert (replay.moments[0].done, replay.moments[-1].done) == (0, 1)
    assert sum(weights.nbytes for moment in replay.moments for weights in moment.network.weights) <= MAX_BYTES
