import errno
import subprocess
import sys
import time
from contextvars import Context
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from handwriting import ROOT, finish, tiny

from network.core.mlp import Network
from network.data.mnist import mnist
from network.errors import FileError
from network.models import library
from network.models.library import load_model
from network.models.model import Model
from network.stopping import is_asked_to_stop
from network.training.recipes import PRESETS
from network.training.replay import MAX_BYTES, Replay
from network.training.run import Run


@pytest.fixture
def recipe(small_csv):
    return replace(PRESETS["linear"].recipe, data=str(small_csv))


def fill_the_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", refuse)


def test_runs_that_start_together_get_different_names(recipe):
    runs = [Run(recipe, "Same", print) for _ in range(2)]
    assert [finish(run).card.name for run in runs] == ["Same", "Same 2"]


def test_a_full_disk_keeps_the_last_checkpoint_and_the_earlier_model(recipe, monkeypatch):
    monkeypatch.setattr("network.training.run.CHECKPOINT_SECONDS", -1)
    tiny().save("m.npz")
    run = Run(recipe, "New", print, Path("m.npz"))
    with pytest.raises(FileError, match="No space left"):
        finish(run, lambda: len(run.curves) == 3 and fill_the_disk(monkeypatch))
    assert load_model("m.npz").card.name == "Small"
    assert len(load_model("m.unfinished.npz").card.curves) == 3
    assert not list(Path().glob("*.part"))


def test_a_finished_run_leaves_no_checkpoint(recipe, monkeypatch):
    monkeypatch.setattr("network.training.run.CHECKPOINT_SECONDS", -1)
    finish(Run(recipe, "New", print, Path("m.npz")))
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
            run.learner.network.weights[0][:] = 0
        return len(run.curves) == 5

    card = finish(run, ruin_then_stop).card
    accuracies = [epoch.validation_accuracy for epoch in card.curves]
    assert (card.status, card.scores["validation"]) == ("stopped", max(accuracies))
    assert card.scores["mnist_test"] > 0.6 > accuracies[-1]


def test_a_whole_set_batch_can_be_stopped_part_way():
    run, asked = Run(replace(PRESETS["linear"].recipe, batch_size=None, epochs=1), "New", print), count()
    batches = run.train()
    next(batches)

    def stop_early():
        is_asked_to_stop.set(lambda: next(asked) > 20)
        return list(batches)

    assert (Context().run(stop_early), next(asked), run.result) == ([], 22, None)


def test_a_replay_stays_within_its_memory():
    net = Network([784, 6000, 10])
    replay = Replay(net)
    for done in np.linspace(0, 1, 500):
        replay.offer(done, lambda: Model(net.copy()))
    assert (replay.moments[0].done, replay.moments[-1].done) == (0, 1)
    assert sum(weights.nbytes for moment in replay.moments for weights in moment.model.network.weights) <= MAX_BYTES


def test_a_rate_that_is_too_high_visibly_fails():
    assert finish(Run(PRESETS["too-fast"].recipe, "Fast", print)).card.scores["validation"] < 0.6


def test_training_and_unseen_samples_are_measured_alike_from_the_first_step(small_csv):
    recipe = replace(PRESETS["overfit"].recipe, data=str(small_csv), layers=(784, 32, 10), epochs=20)
    run = Run(recipe, "Alike", print)
    finish(run)
    card, (unseen, training) = (
        load_model("Alike").card,
        mnist("train").take(slice(600)).split_each_label(lambda n: n // 10),
    )
    training = training.take(slice(500))
    for data, loss, accuracy in ((training, *card.measures[-1][1::2]), (unseen, *card.measures[-1][2::2])):
        assert accuracy == pytest.approx(run.learner.is_right_on(data).mean())
        assert loss == pytest.approx(run.learner.network.error(data.pixels / 255, np.eye(10)[data.classes]), abs=1e-4)
    assert (card.measures[0].epoch, card.measures[-1].epoch, card.seconds > 0) == (0, 20, True)
