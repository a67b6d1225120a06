import numpy as np
import pytest
from numpy.testing import assert_allclose

from basisnet.lessons.transfer.experiments import at_random_offsets, transfer

# One seed by default. The sweep is one test, because its claims compare the runs.
sweeps = pytest.mark.parametrize("seed", [range(1), range(10)], ids=str)


@sweeps
def test_on_centred_digits_borrowed_features_lose_to_the_pixels(seed):
    result = transfer(False, seed)
    assert (result.transferred < result.pixels).all()
    assert result.transferred.mean() < result.random.mean()


@sweeps
def test_with_a_shared_nuisance_they_win_and_width_alone_does_not_explain_it(seed):
    result = transfer(True, seed)
    assert result.transferred.min() > max(result.pixels.max(), result.random.max())
    assert (result.transferred - result.pixels).mean() > 0.15
    assert result.transferred.max() < 0.75


def test_offsets_keep_each_picture_whole_and_use_every_position():
    picture = np.arange(1.0, 7).reshape(2, 3)
    corners = set()
    for canvas in at_random_offsets(np.array([picture] * 200), 5):
        top, left = np.argwhere(canvas)[0]
        assert_allclose(canvas[top : top + 2, left : left + 3], picture)
        assert canvas.sum() == picture.sum()
        corners.add((top, left))
    assert len(corners) == 4 * 3
