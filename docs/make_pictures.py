"""Makes the screenshots and the README's animation by driving the real window. It needs a display."""

import os
import tempfile
from pathlib import Path

import numpy as np
from finder_pictures import draw_generated_pages, draw_heat_and_boxes
from photo_picture import draw_the_steps, photo_of_a_marks_sheet
from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTreeWidget, QWidget
from search_picture import draw_the_search

from gui.inside.screen import InsideScreen
from gui.launch import prepare_application
from gui.playground.screen import PlaygroundScreen
from gui.training.dialog import TrainingDialog
from gui.widgets.theme import look
from gui.window import MainWindow
from network.data.dataset import Sample
from network.data.sets import new_set
from network.data.store import Store
from network.data.synthetic.lines import write_line
from network.ink.drawing import Drawing
from network.models.library import BUNDLED
from network.training.recipes import PRESETS

SEED, SUM_SEED = 4, 84
FOLDER = Path(__file__).parent / "pictures"


def wait(ms, until=lambda: True):
    loop, timer = QEventLoop(), QTimer(interval=ms)
    timer.timeout.connect(lambda: until() and loop.quit())
    timer.start()
    loop.exec()


def grab(widget):
    wait(30)
    return ImageQt.fromqpixmap(widget.grab()).convert("RGB")


def find(window, name):
    named = [
        each for each in window.findChildren(QObject) if name in (each.objectName(), each.property("accessibleName"))
    ]
    return max(named, key=lambda each: isinstance(each, QWidget) and each.isVisible())


def save(widget, name):
    grab(widget).save(FOLDER / f"{name}.png", optimize=True)


class Film:
    def __init__(self, window):
        self.window, self.frames, self.durations = window, [], []

    def hold(self, ms):
        self.frames.append(grab(self.window))
        self.durations.append(ms)

    def draw(self, text, size, at, seed=SEED, name="canvas"):
        random, canvas = np.random.default_rng(seed), find(self.window, name)
        for stroke in (
            stroke * size + at for _, glyph in write_line(text, False, random, [[]] * len(text)) for stroke in glyph
        ):
            path = [QPoint(round(x), round(y)) for x, y in stroke]
            QTest.mousePress(canvas, Qt.LeftButton, pos=path[0])
            for number, point in enumerate(path):
                QTest.mouseMove(canvas, point)
                if number % 3 == 2:
                    self.hold(70)
            QTest.mouseRelease(canvas, Qt.LeftButton, pos=path[-1])

    def save(self, path):
        sheet = Image.fromarray(np.vstack([np.asarray(frame) for frame in self.frames[::-3]]))
        palette = sheet.quantize(255)  # one for all frames, so that only changes are stored
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def show_off(window):
    film, state = Film(window), window.state
    film.hold(600)
    film.draw("12+7=", 78, (36, 200), seed=SUM_SEED)
    film.hold(1200)
    state.live.choose(3)
    film.hold(1400)
    save(window, "window")

    state.document.clear()
    window.go_to("inside")
    state.answering.choose(BUNDLED["tiny"])
    inside = window.findChild(InsideScreen)
    wait(1000)
    film.draw("4", 125, (60, 50), name="inside canvas")
    film.hold(1800)
    save(window, "signal")
    state.answering.choose(BUNDLED["shipped"])
    inside.show_view("Why?")
    inside.views["Why?"].compare_with(9)
    wait(2500, lambda: inside.views["Why?"].changed is not None)
    film.hold(2200)
    save(window, "why")
    inside.show_view("Map")
    for layer in (0, 2, 4):
        find(window, "The layer that is mapped").setValue(layer)
        wait(1500)
        film.hold(1100)
    save(window, "map")
    inside.show_view("One step")
    wait(100, lambda: inside.views["One step"].step)
    inside.views["One step"].stages.tabs.pick(2)
    save(window, "step")
    film.save(FOLDER / "inkling.gif")

    window.go_to("playground")
    find(window, "run").click()
    wait(100, lambda: window.findChild(PlaygroundScreen).lab.is_solved)
    save(window, "xor")


def train(window):
    window.findChild(QAction, "train").trigger()
    dialog, training = window.findChild(TrainingDialog), window.state.training
    for name in ("default", "linear", "overfit"):
        training.start(PRESETS[name].recipe, PRESETS[name])
        if name == "default":
            wait(100, lambda: training.run.done > 0.8)
            save(dialog, "training")
        wait(100, lambda: not training.is_running)
    dialog.close()
    window.go_to("models")
    table = window.findChild(QTreeWidget)
    table.clearSelection()
    for line in range(3):
        table.topLevelItem(line).setSelected(True)
    save(window, "models")


def photograph(window, path):
    photo_of_a_marks_sheet().save(path)
    window.state.files.open(str(path))
    wait(100, lambda: window.state.live.reading.cells)
    save(window, "table")


def make_symbols(window):
    turn, random = np.linspace(0, 2 * np.pi, 41), np.random.default_rng(SEED)
    shapes = {
        "heart": [np.sin(turn) ** 3 + 1j * (np.cos(2 * turn) / 3 + np.cos(3 * turn) / 8 - 0.8 * np.cos(turn))],
        "smiley": [
            np.exp(1j * turn),
            0.55 * np.exp(1j * turn[3:18]),
            [-0.3 - 0.4j, -0.3 - 0.2j],
            [0.3 - 0.4j, 0.3 - 0.2j],
        ],
        "star": [-1j * np.exp(0.8j * np.pi * np.arange(6))],
    }
    store = Store(new_set("Shapes", list(shapes)).place)
    for name, strokes in list(shapes.items()) * 6:
        bend = np.eye(2) + random.normal(0, 0.12, (2, 2))
        store.keep(
            [Sample(Drawing.of(np.column_stack([np.real(each), np.imag(each)]) @ bend for each in strokes), name)]
        )
    window.go_to("samples")
    find(window, "Set of samples").activated.emit(1)
    wait(500)
    save(window, "symbols")


def main():
    prepare_application()
    window = MainWindow()
    look.choose("light", 1.0)
    window.resize(1024, 640)
    window.show()
    show_off(window)
    train(window)
    photograph(window, Path(os.environ["INKLING_HOME"], "marks.jpg"))
    make_symbols(window)
    window.close()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    draw_the_search(FOLDER / "splitter.png")
    draw_the_steps(FOLDER / "photo.png")
    draw_heat_and_boxes(FOLDER / "finder.png")
    draw_generated_pages(FOLDER / "pages.png")
    with tempfile.TemporaryDirectory() as home:
        os.environ["INKLING_HOME"] = home
        main()
