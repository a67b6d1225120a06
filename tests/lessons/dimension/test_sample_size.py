import pytest
from numpy.testing import assert_allclose

from basisnet.lessons.dimension.sample_size import log10_samples_needed


def minimax_error(N, P, S):
    """Stone's rate: the squared error after N samples, in P dimensions, for smoothness S."""
    return N ** (-2 * S / (2 * S + P))


def test_the_textbook_figures_assume_one_derivative_and_an_error_of_a_hundredth():
    assert_allclose(log10_samples_needed(0.01, [10, 100], 1), [12, 102])


def test_two_derivatives_in_one_dimension_give_the_kernel_smoothers_rate():
    assert log10_samples_needed(10**-4, 1, 2) == pytest.approx(5)


@pytest.mark.parametrize(("error", "P", "S"), [(0.1, 1, 1), (0.01, 7, 2), (0.5, 100, 0.5)])
def test_the_samples_needed_reach_the_error(error, P, S):
    assert minimax_error(10 ** log10_samples_needed(error, P, S), P, S) == pytest.approx(error)


def test_more_samples_than_a_float_holds():
    assert log10_samples_needed(0.01, 1_000_000, 1) == pytest.approx(1_000_002)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0, 1, 1), "error must be positive"),
        ((2, 1, 1), "error must be at most 1"),
        ((0.1, -1, 1), "P must be positive"),
        ((0.1, 1, float("nan")), "S contains NaN"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        log10_samples_needed(*arguments)
