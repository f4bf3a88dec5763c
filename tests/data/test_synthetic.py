import numpy as np
import pytest
from handwriting import written

from network.data.mnist import mnist
from network.data.synthetic.distortion import distort
from network.data.synthetic.photographs import photograph
from network.data.synthetic.styles import generate
from network.ink.drawing import Drawing
from network.ink.framing import Paths, framed
from network.ink.marks import to_floats


@pytest.mark.parametrize("digits", [True, False])
def test_generated_samples_repeat_with_their_seed_and_look_like_their_class(shipped, digits):
    one, other = (generate(500, digits, np.random.default_rng(3)) for _ in range(2))
    assert (one.pixels == other.pixels).all()
    assert np.mean(shipped.network.predict(to_floats(one.pixels)).argmax(axis=1) == one.classes) > 0.93


def test_distortion_changes_every_frame_and_keeps_it_a_frame(digits):
    frames = to_floats(digits.pixels[:100])
    bent = distort(digits.pixels[:100], 1, np.random.default_rng(0))
    assert (bent.shape, bent.dtype, bent.min(), bent.max()) == (frames.shape, np.float32, 0, 1)
    assert np.abs(bent - frames).max(axis=1).min() > 0.1
    assert bent.sum() == pytest.approx(frames.sum(), rel=0.25)


def test_photographed_samples_repeat_with_their_seed_and_look_like_their_class(shipped):
    one, other = (photograph(300, mnist("train"), np.random.default_rng(3)) for _ in range(2))
    assert (one.pixels == other.pixels).all()
    assert set(one.truths) == set(shipped.labels)
    assert shipped.is_right_on(one).mean() > 0.93


def test_a_drawing_has_the_same_frame_alone_and_among_others():
    drawings = [written(sign, scale=size) for sign, size in zip("4.85", (1, 3, 0.01, 50), strict=True)]
    assert framed(Paths.of(drawings)) == pytest.approx(np.array([Drawing.of(each).frame for each in drawings]))
