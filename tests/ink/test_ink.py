import numpy as np
import pytest
from handwriting import written

from network.ink.drawing import Drawing
from network.ink.eraser import erase


@pytest.mark.parametrize("sign", "0123456789")
def test_a_frame_is_fitted_and_centred_as_mnist_is(sign):
    frame = Drawing.of(written(sign)).frame.reshape(28, 28)
    assert np.count_nonzero(frame.max(axis=1) > 0.3) == 20
    for axis in (0, 1):
        assert frame.sum(axis) @ np.arange(28) / frame.sum() == pytest.approx(14, abs=0.51)


def test_the_eraser_cuts_between_distant_points():
    drawing = Drawing.of([[[0, 0], [100, 0]], [[0, 50], [100, 50]]])
    left, right, untouched = erase(drawing, (50, -20), (50, 20), radius=10).strokes
    assert (left.box.left, right.box.right) == (0, 100)
    assert (left.box.right, right.box.left) == pytest.approx((40, 60), abs=1.5)
    assert untouched is drawing.strokes[1]
    assert erase(Drawing.of([[[3, 3]]]), (0, 0), (0, 0), radius=10).strokes == ()
