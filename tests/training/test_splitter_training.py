from dataclasses import replace

import numpy as np

from network.models.model import read_model
from network.reading.splitter import JUNK, SPLITTER_PATH
from network.training.splitter_training import DESIGN, lessons, train_splitter


def test_the_shipped_splitter_fits_todays_lessons_and_a_new_one_learns_them(monkeypatch):
    """This fails when the candidates' views have changed and the splitter was not trained again."""
    monkeypatch.setattr("network.training.splitter_training.TRACED", 200)
    data = lessons(250, np.random.default_rng(99))
    assert read_model(SPLITTER_PATH).is_right_on(data).mean() > 0.9
    always_junk = np.mean(data.truths == JUNK)
    assert train_splitter(data, replace(DESIGN, batch_size=32)).is_right_on(data).mean() > always_junk + 0.1
