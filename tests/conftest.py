import json
import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from typing import NamedTuple

import pytest
from threadpoolctl import threadpool_limits

from main import main
from network import load_model
from network.data.mnist import mnist

threadpool_limits(1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's library."""
    monkeypatch.setenv("INKLING_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shipped():
    return load_model()


@pytest.fixture(scope="session")
def digits():
    return mnist("test")


@pytest.fixture
def small_csv(tmp_path):
    pixels, labels = mnist("train").pixels, mnist("train").classes
    path = tmp_path / "small.csv"
    rows = zip(labels[:600].tolist(), pixels[:600].tolist(), strict=True)
    path.write_text("".join(",".join(map(str, [label, *row])) + "\n" for label, row in rows))
    return path


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def inkling(capsys, monkeypatch):
    def run(*words):
        monkeypatch.setattr("sys.argv", ["inkling", *map(str, words)])
        try:
            code = main()
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return run
