"""Shows the whole idea of Inkling in one file: you draw a digit, and a neural network reads it as you draw.

The strokes on the canvas become a frame of 28x28 pixels, the network turns the frame into one output for each answer,
and the bars show those outputs. Run it with `uv run docs/minimal_app.py`.
"""

import numpy as np
from PySide6.QtCore import QPointF, Qt, QThread, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QApplication, QFormLayout, QGridLayout, QLabel, QProgressBar, QPushButton, QWidget

from network import Network, load_mnist, load_model, train

SIDE = 28  # of the frame, in pixels
DIGIT_SIDE = 18  # of the digit in the frame. With the pen's width it is 20 pixels, as in MNIST.
EPOCHS = 5


def paint_strokes(painter: QPainter, strokes: list[list[QPointF]], pen_width: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(Qt.GlobalColor.black, pen_width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    for stroke in strokes:
        painter.drawPolyline(stroke)


def frame_of(strokes: list[list[QPointF]]) -> np.ndarray:
    """Downsample a drawing to 28x28 values, from 0 for paper to 1 for ink, sized and centred like MNIST's digits."""
    box = QPolygonF([point for stroke in strokes for point in stroke]).boundingRect()
    scale = DIGIT_SIDE / max(box.width(), box.height(), 1)
    image = QImage(SIDE, SIDE, QImage.Format.Format_Grayscale8)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.translate(SIDE / 2, SIDE / 2)
        small_strokes = [[(point - box.center()) * scale for point in stroke] for stroke in strokes]
        paint_strokes(painter, small_strokes, pen_width=2)
    frame = 1 - np.array(image.constBits()).reshape(SIDE, SIDE) / 255
    if not frame.any():
        return frame
    centre_of_mass = (np.indices(frame.shape) * frame).sum(axis=(1, 2)) / frame.sum()
    shift = np.round(SIDE / 2 - centre_of_mass).astype(int)
    return np.roll(frame, shift, axis=(0, 1))


class Canvas(QWidget):
    """Collects strokes. A stroke is the list of points from pressing the mouse button to letting it go."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(objectName="canvas")
        self.setFixedSize(280, 280)
        self.strokes: list[list[QPointF]] = []
        self.changed.connect(self.update)

    def clear(self) -> None:
        self.strokes = []
        self.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.strokes.append([event.position()])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.strokes:
            self.strokes[-1].append(event.position())
            self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            paint_strokes(painter, self.strokes, pen_width=12)


class Trainer(QThread):
    """Trains a new network on MNIST in a second thread, so that the window keeps working meanwhile."""

    epoch_done = Signal(int)
    trained = Signal(Network)

    def run(self) -> None:
        frames, digits = load_mnist("train")
        targets = np.eye(10)[digits]  # one-hot: 1 for the right digit, and 0 for the other nine
        net = Network([SIDE * SIDE, 128, 10], activations="relu", loss="cross_entropy", seed=0)
        settings = {"optimizer": "adam", "learning_rate": 0.002, "batch_size": 128, "epochs": EPOCHS}
        train(net, frames, targets, on_epoch=lambda epoch, error: self.epoch_done.emit(epoch), **settings)
        self.trained.emit(net)


class Window(QWidget):
    """Shows the canvas, its frame and the bars side by side. It starts with the network that comes with Inkling."""

    def __init__(self) -> None:
        super().__init__(windowTitle="Draw a digit")
        self.net = load_model().network  # its eleventh output, "not a digit", gets no bar here
        self.canvas = Canvas()
        self.picture = QLabel()
        self.bars = [QProgressBar(minimumWidth=200) for _ in range(10)]
        self.progress = QProgressBar(maximum=EPOCHS, value=0, format="Epoch %v of %m")
        self.train_button = QPushButton("Train a new network", clicked=self.start_training)
        self.trainer = Trainer(self)
        self.trainer.setStackSize(16 * 2**20)  # macOS gives a thread too little memory for numpy

        chart = QFormLayout()
        for digit, bar in enumerate(self.bars):
            chart.addRow(str(digit), bar)
        layout = QGridLayout(self)
        layout.addWidget(self.canvas, 0, 0)
        layout.addWidget(self.picture, 0, 1)
        layout.addLayout(chart, 0, 2)
        layout.addWidget(QPushButton("Clear", clicked=self.canvas.clear), 1, 0)
        layout.addWidget(self.train_button, 1, 1)
        layout.addWidget(self.progress, 1, 2)

        self.canvas.changed.connect(self.read_drawing)
        self.trainer.epoch_done.connect(self.progress.setValue)
        self.trainer.trained.connect(self.use_network)
        self.read_drawing()

    def read_drawing(self) -> None:
        """Go the whole way: from the strokes to the frame, through the network, to the bars."""
        frame = frame_of(self.canvas.strokes)
        outputs = self.net.predict(frame.reshape(1, -1))[0]
        for digit, bar in enumerate(self.bars):
            bar.setValue(round(100 * outputs[digit]) if frame.any() else 0)
        greys = (255 * (1 - frame)).astype(np.uint8)
        image = QImage(greys.data, SIDE, SIDE, QImage.Format.Format_Grayscale8)
        self.picture.setPixmap(QPixmap.fromImage(image.scaled(self.canvas.size())))

    def start_training(self) -> None:
        self.train_button.setEnabled(False)
        self.progress.setValue(0)
        self.trainer.start()

    def use_network(self, net: Network) -> None:
        self.net = net
        self.train_button.setEnabled(True)
        self.read_drawing()


if __name__ == "__main__":
    app = QApplication()
    window = Window()
    window.show()
    app.exec()
    window.trainer.wait()  # Qt crashes if a thread is still running when the program ends
