from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge

from basisnet import NetworkClassifier
from basisnet.datasets import digit_split
from basisnet.lessons.common.bumps import X, Y
from basisnet.lessons.linear_head import experiments as linear_head
from basisnet.lessons.linear_head import figures
from basisnet.training import initial_network
from tests.lessons.limits import clipped


@pytest.fixture(scope="module", autouse=True)
def each_network_is_trained_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(linear_head, "two_layer_network", cache(linear_head.two_layer_network))
        yield


@pytest.mark.parametrize("seed", range(100))
def test_least_squares_recovers_the_last_layer(seed):
    [check] = linear_head.across_seeds(range(seed, seed + 1))
    assert check.prediction_gap < 1e-4
    assert check.weight_gap < 0.01


def test_the_check_fails_for_a_hundred_untrained_networks():
    for seed in range(100):
        check = linear_head.compare_with_least_squares(initial_network((1, 6, 6, 1), "tanh", seed))
        assert check.prediction_gap > 0.1
        assert check.weight_gap > 1


def test_the_refit_is_scikit_learns_linear_regression():
    net = linear_head.two_layer_network(0)
    assert net.n_parameters == 61
    line = LinearRegression().fit(net.features(X), Y)
    refitted = linear_head.compare_with_least_squares(net).refitted
    assert_allclose(refitted, [line.intercept_, *line.coef_], atol=1e-8)


@pytest.mark.parametrize("seed", range(8))
def test_each_broken_condition_breaks_the_check_in_its_own_way(seed):
    result = linear_head.conditions(seed, linear_head.two_layer_network(seed))
    assert result.untrained.prediction_gap > 0.1

    ridge = Ridge(10).fit(linear_head.two_layer_network(seed).features(X), Y)
    assert_allclose(result.penalised.own[1:], ridge.coef_, atol=1e-8)
    assert result.penalised.prediction_gap > 0.01
    assert np.linalg.norm(result.penalised.own[1:]) < np.linalg.norm(result.trained.own[1:])

    assert result.twinned.weight_gap > 0.1
    assert result.twinned.prediction_gap == pytest.approx(result.trained.prediction_gap, rel=1e-4)
    assert result.twinned.condition_number > 1e12


@pytest.mark.parametrize("seed", range(8))
def test_adam_stops_short_of_least_squares(seed):
    result = linear_head.by_adam(seed)
    trained = linear_head.conditions(seed, linear_head.two_layer_network(seed)).trained
    assert result.comparison.weight_gap > 30 * trained.weight_gap
    # The page prints seed 0's, to one decimal.
    assert result.refit_gain > (1.1 if seed == 0 else 1.02)


@pytest.mark.parametrize("seed", range(20))
def test_features_cancel_and_a_refit_repairs_most_of_a_loss(seed):
    result = linear_head.switch_off(linear_head.two_layer_network(seed))
    assert result.cancellation > 3
    left, refitted = result.mse_without_each(False), result.mse_without_each(True)
    assert (refitted < left / 2).all()
    assert np.median(left / refitted) > 10
    assert result.mse((True,) * 6, False) < refitted.min()
    assert result.mse((False,) * 6, True) == pytest.approx(Y.var())


def digit_classifier(seed=0):
    """The classifier that the post's visible cell fits."""
    images, _, labels, _ = digit_split(seed)
    model = NetworkClassifier(
        (16,), activation="tanh", alpha=1, solver="lbfgs", tol=1e-9, random_state=seed
    )
    return model.fit(images, labels)


@pytest.mark.parametrize("seed", range(5))
def test_a_softmax_head_is_logistic_regression_with_the_same_penalty(seed):
    model = digit_classifier(seed)
    heads = linear_head.compare_with_logistic_regression(model, seed)
    assert_allclose(heads.own, heads.refitted, atol=2e-3)
    assert heads.probability_gap < 1e-3
    assert heads.agreement == 1
    assert heads.accuracy > 0.94


def test_with_another_penalty_it_is_not():
    model = digit_classifier()
    model.alpha_ *= 2
    heads = linear_head.compare_with_logistic_regression(model)
    assert np.abs(heads.own - heads.refitted).max() > 0.1


def test_the_figure_of_the_features_shows_every_sum_whole():
    switches = linear_head.switch_off(linear_head.two_layer_network(0))
    assert clipped(figures.learned_features(switches)) == []
