import numpy as np
import pytest

from network.data.synthetic.distortion import distort
from network.data.synthetic.styles import generate
from network.ink.marks import to_floats


@pytest.mark.parametrize("digits", [True, False])
def test_generated_samples_repeat_with_their_seed_and_look_like_their_class(shipped, digits):
    one, other = (generate(500, digits, np.random.default_rng(3)) for _ in range(2))
    assert (one.pixels == other.pixels).all()
    assert np.mean(shipped.network.predict(to_floats(one.pixels)).argmax(axis=1) == one.classes) > 0.93


def test_distortion_changes_every_frame_and_keeps_it_a_frame(digits):
    frames = to_floats(digits.pixels[:100])
    bent = distort(frames, 1, np.random.default_rng(0))
    assert (bent.shape, bent.dtype, bent.min(), bent.max()) == (frames.shape, np.float32, 0, 1)
    assert np.abs(bent - frames).max(axis=1).min() > 0.1
    assert bent.sum() == pytest.approx(frames.sum(), rel=0.25)
