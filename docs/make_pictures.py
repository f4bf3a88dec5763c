"""Makes the screenshots and the README's animation by driving the real window. It needs a display."""

import os
import tempfile
from pathlib import Path

import numpy as np
from photo_picture import draw_the_steps
from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton
from search_picture import draw_the_search

from gui.inside.panel import InsidePanel
from gui.inside.signal_view import SignalView
from gui.inside.step_view import StepView
from gui.launch import prepare_application
from gui.playground.xor_view import XorView
from gui.studio import Studio
from gui.widgets.canvas import Canvas
from gui.window import MainWindow
from network.data.synthetic.lines import write_line

SEED = 4
FOLDER = Path(__file__).parent / "pictures"


def wait(ms, until=lambda: True):
    loop, timer = QEventLoop(), QTimer(interval=ms)
    timer.timeout.connect(lambda: until() and loop.quit())
    timer.start()
    loop.exec()


def grab(widget):
    wait(30)
    return ImageQt.fromqpixmap(widget.grab()).convert("RGB")


class Film:
    def __init__(self, window):
        self.window, self.frames, self.durations = window, [], []

    def hold(self, ms):
        self.frames.append(grab(self.window))
        self.durations.append(ms)

    def draw(self, text, size, at, seed=SEED):
        random = np.random.default_rng(seed)
        for stroke in (
            stroke * size + at for _, glyph in write_line(text, False, random, [[]] * len(text)) for stroke in glyph
        ):
            path = [QPoint(round(x), round(y)) for x, y in stroke]
            QTest.mousePress(self.window.findChild(Canvas), Qt.LeftButton, pos=path[0])
            for number, point in enumerate(path):
                QTest.mouseMove(self.window.findChild(Canvas), point)
                if number % 3 == 2:
                    self.hold(70)
            QTest.mouseRelease(self.window.findChild(Canvas), Qt.LeftButton, pos=path[-1])

    def save(self, path):
        sheet = Image.fromarray(np.vstack([np.asarray(frame) for frame in self.frames[::-6]]))
        palette = sheet.quantize(255)  # one for all frames, so that only changes are stored
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def main():
    prepare_application()
    window = MainWindow()
    window.resize(1000, 600)
    window.show()
    film = Film(window)

    def save(widget, name):
        grab(widget).save(FOLDER / f"{name}.png", optimize=True)

    film.hold(600)
    film.draw("12+7=", 92, (40, 160))
    window.state.live.select(1)
    film.hold(1600)
    save(window, "window")

    window.findChild(QAction, "clear").trigger()
    window.findChild(QAction, "inside").trigger()
    inside = window.findChild(InsidePanel)
    signal, step, xor = map(inside.findChild, (SignalView, StepView, XorView))
    wait(100, lambda: signal.favourites.digits)
    film.draw("8", 190, (160, 40), seed=SEED + 2)
    film.hold(1600)
    save(inside, "signal")
    inside.compare_with(3)
    film.hold(1800)
    save(inside, "why")
    inside.setCurrentWidget(step)
    wait(100, lambda: step.step)
    for stage in range(5):
        step.stages.go_to(stage)
        film.hold(1200)
        if stage == 2:
            save(inside, "step")
    inside.setCurrentWidget(xor)
    xor.run.click()
    wait(100, lambda: xor.lab.is_solved)
    save(inside, "xor")
    film.save(FOLDER / "inkling.gif")

    window.findChild(QAction, "inside").trigger()
    window.findChild(QAction, "train").trigger()
    window.findChild(QPushButton, "start").click()
    wait(100, lambda: window.state.training.run.done > 0.8)
    save(window.findChild(Studio), "studio")
    window.close()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    draw_the_search(FOLDER / "splitter.png")
    draw_the_steps(FOLDER / "photo.png")
    with tempfile.TemporaryDirectory() as home:
        os.environ["INKLING_HOME"] = home
        main()
