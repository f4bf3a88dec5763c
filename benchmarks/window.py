"""How quick the real window is. It needs a display. See docs/measurements.md."""

import argparse
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import interleaved, is_held_out
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from gui.inside.screen import InsideScreen
from gui.launch import prepare_application
from gui.training.dialog import TrainingDialog
from gui.widgets.canvas import Canvas
from gui.window import MainWindow
from network import read
from network.data.formats.archive import write_archive
from network.data.formats.strokes import read_strokes
from network.data.mnist import mnist
from network.data.synthetic.lines import write_line
from network.data.synthetic.templates import load_styles
from network.explain.atlas import Atlas
from network.models.library import load_model
from network.training.recipes import PRESETS
from network.training.run import Run

RANDOM = np.random.default_rng(0)
UNTIL_PAINTED = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
import os
def paint(*_): QTimer.singleShot(0, lambda: os._exit(0))
"""
BARE = (
    UNTIL_PAINTED
    + "import numpy\napp = QApplication([])\nclass W(QWidget): paintEvent = paint\nw = W(); w.show(); app.exec()"
)
OURS = UNTIL_PAINTED + "import main, gui.widgets.canvas\ngui.widgets.canvas.Canvas.paintEvent = paint\nmain.main()"


def wait(ms=0, until=lambda: True):
    """Idle as the application does. QTest.qWait would hold the GIL against the workers."""
    loop, timer = QEventLoop(), QTimer(interval=ms or 2)
    timer.timeout.connect(lambda: until() and loop.quit())
    timer.start()
    loop.exec()


def digit(sign, size, at):
    return [stroke * size + at for stroke in load_styles("digits").one(str(sign), RANDOM).strokes()]


def a_sum(times, size):
    text = "(12+7)×3.45=" * times
    return [
        np.add(stroke * size, [8, 150])
        for _, glyph in write_line(text, False, RANDOM, [[]] * len(text))
        for stroke in glyph
    ]


def long_lines():
    model = load_model()
    lines = {times: [a_sum(times, 50) for _ in range(20)] for times in (1, 10)}
    short, long = interleaved(
        {times: lambda own=own: [read(each, model) for each in own] for times, own in lines.items()}, 5
    ).values()
    print(f"a line of 120 marks takes {long / short:.1f}x as long as one of 12")


def canvas_of(window):
    return next(each for each in window.findChildren(Canvas) if each.isVisible() and each.window() is window)


LIFTS = []


def draw(window, strokes, after_each=lambda: None):
    """Milliseconds from each move of the pointer until the window has been repainted. Lifts go into LIFTS."""
    times, canvas = [], canvas_of(window)
    for stroke in strokes:
        points = [QPoint(round(x), round(y)) for x, y in stroke]
        QTest.mousePress(canvas, Qt.LeftButton, pos=points[0])
        for point in points[1:]:
            start = time.perf_counter()
            QTest.mouseMove(canvas, point)
            after_each()
            QApplication.processEvents()
            times.append(1000 * (time.perf_counter() - start))
        start = time.perf_counter()
        QTest.mouseRelease(canvas, Qt.LeftButton, pos=points[-1])
        QApplication.processEvents()
        LIFTS.append(1000 * (time.perf_counter() - start))
    return times


def report(what, times):
    print(f"{what:44} median {np.median(times):5.1f} ms, p99 {np.percentile(times, 99):5.1f} ms", flush=True)


def on_fresh_pages(window, make_strokes, pages, after_each=lambda: None):
    times = []
    for page in range(pages):
        window.state.document.clear()
        times += draw(window, make_strokes(page), after_each)
    return times


def pen_to_bars(window):
    def number(_):
        return [stroke for place in range(5) for stroke in digit(RANDOM.integers(10), 140, (20 + 105 * place, 100))]

    report("the very first stroke", draw(window, digit(8, 300, (150, 60))))
    report("one digit", on_fresh_pages(window, lambda page: digit(page % 10, 300, (150, 60)), 30))
    report("a five-digit number", on_fresh_pages(window, number, 10))
    LIFTS.clear()
    report("a sum of twelve marks", on_fresh_pages(window, lambda _: a_sum(1, 44), 10))
    report("lifting the pen in that sum", LIFTS)
    scribbles = [RANDOM.uniform(60, 420, 2) + RANDOM.normal(0, 6, (20, 2)).cumsum(axis=0) for _ in range(530)]
    tidy = [digit("02368"[index % 5], 18, (8 + 21 * (index % 30), 8 + 25 * (index // 30)))[0] for index in range(530)]
    for name, strokes in (("scribbled", scribbles), ("written in lines", tidy)):
        on_fresh_pages(window, lambda _, strokes=strokes: [stroke[::3] for stroke in strokes[:500]], 1)
        report(f"after 500 strokes, {name}", draw(window, strokes[500:]))


def looking_inside(window):
    window.state.document.clear()
    window.go_to("inside")
    inside = window.findChild(InsideScreen)
    for name, view in inside.views.items():
        inside.show_view(name)
        wait(2500)
        times = on_fresh_pages(window, lambda page: digit(page, 150, (40, 40)), 10, view.catch_up)
        report(f"a frame with {name} open", times)
    window.go_to("draw")


def mapping():
    model = load_model()
    layers = range(len(model.network.sizes))
    times = interleaved({layer: lambda layer=layer: Atlas(model.network, layer, mnist("test")) for layer in layers}, 3)
    print(f"the map of 2,000 digits takes {max(times.values()):.2f} s at most")


def many_samples(window):
    """How late a timer gets while 20,000 samples come and go."""
    digits, archive = window.state.handwriting.digits, Path(os.environ["INKLING_HOME"], "class.zip")
    write_archive(mnist("train").take(slice(20_000)), archive)
    window.go_to("samples")
    for what, work in (
        ("importing 20,000 samples", lambda: digits.store.import_archive(archive)),
        ("deleting one of them", lambda: digits.store.path_of(digits.samples[0]).unlink()),
    ):
        ticks = [time.perf_counter()]
        digits.work_on(work, lambda _: None)
        wait(10, lambda ticks=ticks: ticks.append(time.perf_counter()) or not digits.is_busy)
        print(
            f"{what} takes {ticks[-1] - ticks[0]:.1f} s; the window waits {1000 * max(np.diff(ticks)):.0f} ms at most"
        )
    window.go_to("draw")


def training(window, beside):
    recipe = replace(PRESETS["default"].recipe)
    window.findChild(QAction, "train").trigger()
    page, ticks, late = window.findChild(TrainingDialog), [], []
    on_fresh_pages(window, lambda _: digit(3, 300, (150, 60)), 1)
    timer = QTimer(interval=10, timerType=Qt.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))

    def in_dialog():
        page.form.show_recipe(recipe)
        ticks.clear()
        timer.start()
        page.start.click()
        wait(20, lambda: not window.state.training.is_running)
        timer.stop()
        late.extend(np.maximum(1000 * np.diff(ticks) - 10, 0))

    dialog, plain = interleaved(
        {"dialog": in_dialog, "plain": lambda: list(Run(recipe, "Plain", print).train())}, 3
    ).values()
    report(f"timer lateness in training, {beside}", late)
    print(f"the dialog takes {dialog / plain:.2f}x the time of the command's loop, {beside}")


def stopping(window):
    page = window.findChild(TrainingDialog)
    for preset, batch_size in (("default", 1), ("default", 128), ("default", None), ("shipped", 256)):
        halts, ends = [], []
        for delay in (900, 2300):
            page.form.show_recipe(replace(PRESETS[preset].recipe, batch_size=batch_size))
            page.start.click()
            wait(delay)
            start, moves = time.perf_counter(), {}
            page.findChild(QPushButton, "stop").click()
            wait(
                until=lambda moves=moves: (
                    moves.setdefault(window.state.training.run.done, time.perf_counter())
                    and not window.state.training.is_running
                )
            )
            halts.append(max(moves.values()) - start)
            ends.append(time.perf_counter() - start)
        print(
            f"Stop, {preset}, batch {batch_size}: halts in {1000 * max(halts):.0f} ms, "
            f"scored and saved in {1000 * max(ends):.0f} ms"
        )
    window.findChild(TrainingDialog).close()


def replayed(window, folder):
    for name in ("pendigits", "digilets"):
        records = [each for each in read_strokes(folder / "strokes" / f"{name}.jsonl.gz") if is_held_out(each.writer)]
        right = 0
        for index in RANDOM.choice(len(records), 300, replace=False):
            size = RANDOM.uniform(50, 420)
            at = RANDOM.uniform(5, np.array(canvas_of(window).size().toTuple()) - size - 5)
            window.state.document.clear()
            draw(window, [stroke.points * size / 200 + at for stroke in records[index].ink.strokes])
            right += window.findChild(QLabel, "answer").text() == records[index].label
        print(f"{name} replayed on the canvas: {right} of 300")


def starting():
    def launcher(code):
        return lambda: subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parent.parent)

    ours, bare = interleaved({"ours": launcher(OURS), "bare": launcher(BARE)}, 9).values()
    print(f"ready to draw in {ours:.2f} s: {ours / bare:.2f}x a bare window that imports numpy")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="handwriting to replay on the canvas")
    parser.add_argument("--drawing-only", action="store_true")
    arguments = parser.parse_args()
    prepare_application()
    starting()
    long_lines()
    window = MainWindow()
    window.resize(1024, 640)
    window.show()
    wait(500)
    pen_to_bars(window)
    if arguments.folder:
        replayed(window, arguments.folder)
    looking_inside(window)
    mapping()
    if not arguments.drawing_only:
        training(window, "alone")
        busy = subprocess.Popen([sys.executable, "-c", "while True: pass"])
        try:
            training(window, "beside a busy process")
        finally:
            busy.kill()
        stopping(window)
        many_samples(window)
    window.close()


if __name__ == "__main__":
    main()
