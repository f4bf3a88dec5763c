"""Makes the screenshots and the README's animation by driving the real window. It needs a display."""

import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from gui.launch import prepare_application
from gui.window import MainWindow
from network.data.templates import load_templates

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

    def draw(self, digit, style, size, at):
        points, starts = load_templates("digits")[digit][style][0].write(0.012, np.random.default_rng(4))
        for stroke in np.split(points * size + at, starts[1:]):
            path = [QPoint(round(x), round(y)) for x, y in stroke]
            QTest.mousePress(self.window.canvas, Qt.LeftButton, pos=path[0])
            for number, point in enumerate(path):
                QTest.mouseMove(self.window.canvas, point)
                if number % 3 == 2:
                    self.hold(70)
            QTest.mouseRelease(self.window.canvas, Qt.LeftButton, pos=path[-1])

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
    for place, (digit, style) in enumerate((("4", 2), ("0", 0), ("7", 2))):
        film.draw(digit, style, 210, (60 + 190 * place, 120))
    film.hold(1600)
    save(window, "window")

    window.commands.clear.trigger()
    window.commands.inside.trigger()
    inside = window.inside
    wait(100, lambda: inside.signal.favourites.digits)
    film.draw("8", 0, 210, (160, 30))
    film.hold(1600)
    save(inside, "signal")
    inside.compare_with(3)
    film.hold(1800)
    save(inside, "why")
    inside.setCurrentWidget(inside.step)
    wait(100, lambda: inside.step.step)
    for stage in range(5):
        inside.step.stages.go_to(stage)
        film.hold(1200)
        if stage == 2:
            save(inside, "step")
    inside.setCurrentWidget(inside.xor)
    inside.xor.run.click()
    wait(100, lambda: inside.xor.lab.is_solved)
    save(inside, "xor")
    film.save(FOLDER / "inkling.gif")

    window.commands.inside.trigger()
    window.commands.train.trigger()
    window.studio.train.start.click()
    wait(100, lambda: window.studio.train.trainer.run.done > 0.8)
    save(window.studio, "studio")
    window.close()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["INKLING_HOME"] = home
        main()
