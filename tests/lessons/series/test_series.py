import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import sici

from basisnet import targets
from basisnet.bases import fourier_basis
from basisnet.lessons.series import experiments as series
from tests import reference


def test_eight_harmonics_fit_the_bumps():
    result = series.convergence()
    expected = reference.LARGEST_ERROR_WITH_8_HARMONICS
    assert result.largest_error[8] == pytest.approx(expected, rel=1e-5)
    # Parseval: the MSE is half the sum of the squares of the coefficients left out.
    left_out = np.sum(result.series.a[9:] ** 2 + result.series.b[9:] ** 2) / 2
    assert result.mse[8] == pytest.approx(left_out, rel=1e-3)
    assert result.mse[8] == pytest.approx(6e-7, rel=0.1)


def test_the_largest_error_stalls_at_half_the_jump_between_the_ends():
    jump = targets.two_bumps(np.pi) - targets.two_bumps(-np.pi)
    assert jump == pytest.approx(reference.JUMP_AT_THE_ENDS)
    largest = series.convergence(harmonics=128).largest_error
    assert jump / 2 <= largest.min() <= largest[128] < 1.1 * jump / 2
    assert largest[12] < jump < largest[8]


@pytest.mark.parametrize("target", [targets.ramp, targets.square_wave])
def test_a_jump_gives_slow_coefficients_and_an_error_of_half_its_height(target):
    result = series.convergence(target)
    assert_allclose(result.largest_error, 0.5, atol=0.01)
    n = np.arange(1, 25, 2)
    sizes = np.hypot(result.series.a[n], result.series.b[n])
    assert_allclose(n * sizes, sizes[0])


def test_the_overshoot_is_gibbs_constant():
    gibbs = sici(np.pi)[0] / np.pi - 0.5
    overshoot = series.convergence(targets.square_wave, 96).overshoot
    assert_allclose(overshoot[[24, 96]], gibbs, atol=1e-3)


def test_waves_do_not_overlap_and_powers_of_like_parity_do():
    result = series.overlaps()
    assert_allclose(result.fourier, np.eye(7), atol=1e-13)
    j, k = np.indices((7, 7))
    exact = np.where((j + k) % 2, 0, np.sqrt((2 * j + 1) * (2 * k + 1)) / (j + k + 1))
    assert_allclose(result.monomial, exact, atol=1e-5)


def test_fourier_coefficients_stay_as_terms_are_added():
    rows = series.growing_bases().fourier
    assert np.ptp(rows, axis=0).max() < 1e-14
    atol = reference.GRID_FIT_EQUALS_SERIES_TO
    assert_allclose(rows[0], reference.FIRST_SEVEN[:4], rtol=0, atol=atol)


def test_polynomial_coefficients_all_move():
    rows = series.growing_bases().monomial
    for degree, expected in reference.FIRST_FOUR_MONOMIAL.items():
        assert_allclose(rows[series.ORDERS.index(degree)], expected, rtol=0, atol=1e-6)
    assert np.abs(rows[series.ORDERS.index(6)] - rows[0]).min() > 0.1


def test_a_new_power_moves_the_coefficients_of_its_own_parity():
    moves = np.abs(np.diff(series.growing_bases().monomial, axis=0))
    for degree, move in zip(series.ORDERS[1:], moves, strict=True):
        assert move[degree % 2 :: 2].min() > 10 * move[1 - degree % 2 :: 2].max()


@pytest.mark.parametrize("seed", range(10))
def test_even_spacing_is_sufficient_for_orthogonality_but_not_necessary(seed):
    result = series.grids(seed=seed)
    for grid in (result.even, result.paired):
        assert max(grid.largest_overlap, grid.drift) < 1e-13
    gaps = np.diff(result.paired.x)
    assert gaps.max() > 2 * gaps.min()
    assert result.uneven.largest_overlap > 0.3
    assert result.uneven.drift > 0.02


def test_the_wave_is_a_plane_over_its_features():
    result = series.flat_in_features()
    assert_allclose(result.c, [0.5, 0.8, -0.6])
    assert np.abs(fourier_basis(result.x, 1) @ result.c - result.y).max() < 1e-14
