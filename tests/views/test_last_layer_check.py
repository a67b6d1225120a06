import numpy as np
import pytest
from sklearn.datasets import load_diabetes, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import scale

import basisnet as bn
from basisnet.views import last_layer_check

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

X, y = load_wine(return_X_y=True)


def test_a_hand_calculation():
    # The features are max(0, x) and max(0, −x), and y is exactly 1 + 2 × one + 3 × the other.
    net = bn.Network([[[1, -1]], [[1], [1]]], [[0, 0], [0]], "relu")
    check = last_layer_check(net, [-1, 0, 1], [4, 1, 3])
    assert check.loss == pytest.approx((9 + 1 + 4) / 2 / 3)
    assert check.refitted_loss == pytest.approx(0)
    assert check.weight_gap == pytest.approx(2)
    assert check.output_gap == pytest.approx(np.sqrt(14 / 3) / np.std([1, 0, 1]))
    assert "a loss with no penalty" in check.verdict
    assert "Weights moved:  200.00%" in repr(check)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("estimator", "data"),
    [
        (bn.NetworkClassifier, (X, y)),
        (bn.NetworkClassifier, (X, np.where(y == 1, "yes", "no"))),
        (bn.NetworkRegressor, load_diabetes(return_X_y=True, scaled=False)),
    ],
    ids=["softmax", "logistic", "squared"],
)
def test_a_trained_model_passes_and_a_barely_trained_one_fails(estimator, data, seed):
    model = estimator(5, activation="tanh", alpha=2, random_state=seed)
    assert last_layer_check(model.fit(*data), *data).weight_gap < 0.005
    assert last_layer_check(model, *data, alpha=200).weight_gap > 0.1
    assert last_layer_check(model.set_params(max_iter=1).fit(*data), *data).weight_gap > 0.1


@pytest.mark.parametrize("solver", ["lbfgs", "adam"])
def test_it_knows_the_penalty_that_an_mlp_was_really_trained_with(solver):
    mlp = MLPClassifier([4], "tanh", solver=solver, alpha=2, batch_size=60, random_state=0)
    mlp.set_params(learning_rate_init=0.005, max_iter=500, n_iter_no_change=500).fit(scale(X), y)
    assert last_layer_check(mlp, scale(X), y).weight_gap < 0.03


@pytest.mark.parametrize(
    ("kind", "options", "target"),
    [(MLPRegressor, {"loss": "poisson"}, y), (MLPClassifier, {}, np.eye(3)[y])],
    ids=["poisson", "multilabel"],
)
def test_losses_that_it_cannot_refit_are_refused(kind, options, target):
    mlp = kind(max_iter=1, **options).fit(scale(X), target)
    with pytest.raises(ValueError, match="Poisson or multilabel"):
        last_layer_check(mlp, scale(X), target)


def test_a_weighted_fit_is_checked_against_a_weighted_refit():
    inputs, w = X[:, [0, 6]], 1 + 4 * (X[:, 0] > 13)
    options = {"activation": "tanh", "alpha": 1, "class_weight": {2: 6}, "random_state": 0}
    model = bn.NetworkClassifier((4,), **options).fit(inputs, y, sample_weight=w)
    assert last_layer_check(model, inputs, y, sample_weight=w).weight_gap < 0.005
    assert last_layer_check(model, inputs, y).weight_gap > 0.05


@pytest.mark.parametrize("seed", range(5))
def test_the_tutorials_relu_network_stops_short_and_its_tanh_network_does_not(seed):
    two_columns = X[:, [0, 6]]
    relu, tanh = (
        last_layer_check(model.fit(two_columns, y), two_columns, y)
        for model in (
            bn.NetworkClassifier((6,), activation=g, alpha=0.1, random_state=seed)
            for g in ("relu", "tanh")
        )
    )
    assert relu.refitted_loss > 0.98 * relu.loss
    assert relu.weight_gap > 0.02
    assert tanh.weight_gap < 0.002


def test_the_caller_can_say_that_zeros_and_ones_are_quantities():
    net, inputs, target = bn.Network([[[1]], [[1]]], [[0], [0]], "relu"), [0, 1, 2, 3], [0, 1, 0, 1]
    assert last_layer_check(net, inputs, target, classes=[0, 1]).verdict.startswith("As a class")
    check = last_layer_check(net, inputs, target, task="regression")
    assert check.verdict.startswith("As a regressor")
    np.testing.assert_allclose(
        check.refitted(inputs), np.polyval(np.polyfit(inputs, target, 1), inputs)
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("options", "advice"),
    [({"alpha": None}, "use the refit"), ({"alpha": 1e6}, "keep the trained")],
)
def test_held_out_losses_are_scikit_learns_and_decide_the_advice(options, advice, seed):
    train, test, labels, truth = train_test_split(scale(X), y, random_state=seed)
    mlp = MLPClassifier([20], solver="sgd", alpha=0.1, max_iter=150, random_state=seed)
    check = last_layer_check(mlp.fit(train, labels), train, labels, test, truth, **options)
    assert check.held_out_loss == pytest.approx(log_loss(truth, mlp.predict_proba(test)))
    H, H_test = (np.maximum(rows @ mlp.coefs_[0] + mlp.intercepts_[0], 0) for rows in (train, test))
    head = LogisticRegression(tol=1e-10, max_iter=9999)
    head.fit(H, labels, sample_weight=1 / (options["alpha"] or 0.1))
    expected = log_loss(truth, head.predict_proba(H_test))
    assert check.refitted_held_out_loss == pytest.approx(expected, rel=1e-3)
    assert advice in check.verdict


def test_weights_that_the_rows_do_not_pin_down_are_not_reported():
    twins = bn.Network([[[1, 1]], [[9], [-7]]], [[0, 0], [0]], "relu")
    check = last_layer_check(twins, [1, 2, 4], [2, 4, 8])
    assert "already the best" in check.verdict
    assert "not identifiable: 1 of the 2 features" in check.verdict
    assert "Weights moved" not in repr(check)
    assert last_layer_check(twins, [1, 2, 4], [2, 4, 8], alpha=1).identifiable
    separable = bn.Network([[[1]], [[1]]], [[0], [-2]], "relu")
    check = last_layer_check(separable, [1, 3, 4], [0, 1, 1], classes=[0, 1])
    assert "separate the classes" in check.verdict


def test_an_unknown_penalty_is_read_from_the_weights():
    head = LogisticRegression(tol=1e-10, max_iter=1000).fit(np.tanh(scale(X)), y, 1 / 7)
    check = last_layer_check(bn.FeatureModel(np.tanh, head.coef_.T, head.intercept_), scale(X), y)
    assert "alpha=7," in check.verdict
    assert check.weight_gap < 1e-4
    assert isinstance(check.refitted, bn.FeatureModel)
