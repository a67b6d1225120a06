from itertools import compress

import numpy as np
import pytest

import basisnet as bn
from basisnet.datasets import PLANE
from basisnet.figures.plane import boundary_paths
from basisnet.lessons.restarts import experiments as restarts
from basisnet.regions import most_regions


@pytest.fixture(scope="module", params=range(3))
def seed(request):
    return request.param


@pytest.fixture(scope="module")
def runs(seed):
    return {
        (pattern, width): restarts.restarts(pattern, width, seed)
        for pattern, widths in restarts.WIDTHS.items()
        for width in widths
    }


def test_the_least_width_that_can_work_often_fails_and_spare_units_mend_that(runs):
    rate = {case: these.rate for case, these in runs.items()}
    assert rate["circles", 2] == 0
    assert 0.25 < rate["circles", 3] < 0.8
    assert rate["circles", 3] < rate["circles", 4] <= rate["circles", 8]
    assert 0.1 < rate["xor", 2] < 0.7
    assert rate["spirals", 8] <= 0.05
    assert runs["spirals", 8].typical.test_accuracy < 0.85
    assert rate["spirals", 32] >= 0.75
    assert min(rate["circles", 8], rate["xor", 8], rate["spirals", 64]) >= 0.9


def test_most_failures_with_three_units_leave_the_boundary_open(runs):
    three = runs["circles", 3]
    failures = compress(three.networks, three.test_accuracies < restarts.SOLVED)
    boundaries = [boundary_paths(bn.linear_regions(net, PLANE)) for net in failures]
    assert np.mean([any(np.allclose(p[0], p[-1]) for p in paths) for paths in boundaries]) < 0.5


def test_the_typical_run_is_the_median_one():
    assert restarts.Restarts(None, tuple("abc"), np.array([0.9, 0.5, 0.7])).typical.network == "c"


def test_the_interval_is_wilsons():
    runs = restarts.Restarts(None, (None,) * 40, np.repeat([1.0, 0.5], 20))
    half = 1.959964 / (2 * np.sqrt(40 + 1.959964**2))
    assert runs.interval == pytest.approx((0.5 - half, 0.5 + half))


def test_fewer_regions_fall_in_the_plot_than_the_plane_allows(runs):
    for width in restarts.WIDTHS["spirals"]:
        net = runs["spirals", width].typical.network
        assert len(bn.linear_regions(net, PLANE)) < most_regions(width)
