import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist
from scipy.stats import kstest

from basisnet.lessons.common.manifolds import curve_into, swiss_roll


def test_the_flat_coordinates_are_distances_on_the_roll():
    X, flat = swiss_roll(800)
    near = pdist(flat) < 1
    assert near.sum() > 100
    assert_allclose(pdist(X)[near], pdist(flat)[near], rtol=0.005)


@pytest.mark.parametrize("seed", range(3))
def test_the_strip_is_covered_evenly(seed):
    along = swiss_roll(2000, seed)[1][:, 0]
    assert kstest(along / along.max(), "uniform").statistic < 0.04


def test_a_curved_sheet_is_flat_up_close_and_not_from_afar():
    flat = np.random.default_rng(0).uniform(-1, 1, (300, 2))

    def dimension(X):
        spread = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
        return (spread > 0.01 * spread[0]).sum()

    assert dimension(curve_into(flat * 1e-3, 100)) == 2
    assert dimension(curve_into(flat, 100)) > 15
