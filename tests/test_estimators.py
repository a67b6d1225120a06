import pickle
import tracemalloc
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold, cross_val_score
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_info, threadpool_limits

import basisnet as bn
from basisnet import solvers, tuning
from basisnet.training import train

x = np.linspace(-np.pi, np.pi, 200)
BUMPS = x[:, None], np.exp(-2 * (x - 1) ** 2) + 0.6 * np.exp(-4 * (x + 1.5) ** 2)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        bn.NetworkClassifier(alpha=0.1),
        bn.NetworkRegressor(8, alpha=1),
        pytest.param(bn.NetworkRegressor(), marks=pytest.mark.slow),  # it searches for alpha
    ],
    ids=repr,
)
def test_passes_scikit_learns_checks(estimator):
    results = check_estimator(estimator)
    not_run = {result["check_name"] for result in results if result["status"] != "passed"}
    assert len(results) > 50
    assert not_run <= {"check_array_api_input"}  # needs an environment variable set before import


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(20))
def test_the_two_layer_curve_fit_ends_where_least_squares_cannot_improve_it(seed):
    X, y = BUMPS
    model = bn.NetworkRegressor((6, 6), activation="tanh", alpha=0, random_state=seed).fit(X, y)
    design = np.column_stack([model.transform(X), np.ones(len(X))])
    best = np.linalg.lstsq(design, y)[0]
    assert np.mean((model.predict(X) - y) ** 2) < 1e-7
    np.testing.assert_allclose(model.network_.weights[-1][:, 0], best[:-1], atol=1e-3)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_last_layer_is_not_refitted_behind_the_scenes():
    X, y = BUMPS
    model = bn.NetworkRegressor((6, 6), activation="tanh", alpha=0, max_iter=3, random_state=0)
    net = model.fit(X, y).network_
    assert abs(bn.refit_last_layer(net, X, y).weights[-1] - net.weights[-1]).max() > 0.1


def scaled_mlp(classify, seed):
    if classify:
        return make_pipeline(StandardScaler(), MLPClassifier(random_state=seed))
    mlp = make_pipeline(StandardScaler(), MLPRegressor(random_state=seed))
    return TransformedTargetRegressor(mlp, transformer=StandardScaler())


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["iris", "wine", "breast_cancer", "digits", "diabetes", "linnerud"]
)
def test_defaults_on_raw_tables_are_level_with_a_scaled_mlp(name):
    options = {"scaled": False} if name == "diabetes" else {}
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True, **options)
    classify = name not in ("diabetes", "linnerud")
    ours = bn.NetworkClassifier if classify else bn.NetworkRegressor

    def scores(seed):
        folds = (StratifiedKFold if classify else KFold)(5, shuffle=True, random_state=seed)
        models = ours(random_state=seed), scaled_mlp(classify, seed)
        return [cross_val_score(model, X, y, cv=folds).mean() for model in models]

    score, rival = np.mean([scores(seed) for seed in range(3)], axis=0)
    assert score > rival - 0.005  # less than one flower of iris's 150


def table(kind, N, rng):
    """N rows to train on, and 1,000 to test on."""
    X = rng.normal(size=(N + 1000, 8))
    if kind == "logistic":
        y = X.sum(axis=1) / 2 + rng.logistic(size=len(X)) > 0
    elif kind == "circle":
        X, y = X[:, :2], np.hypot(*X[:, :2].T) > 1.2
    elif kind == "noisy XOR":
        X = X[:, :2] > 0
        y = X[:, 0] ^ X[:, 1] ^ (rng.random(len(X)) < 0.1)
    elif kind == "categories":
        which = rng.integers(20, size=len(X))
        X, y = np.eye(20)[which], which % 2
    else:
        X = rng.uniform(-2, 2, (len(X), 1))
        y = X[:, 0] + rng.normal(0, 0.5, len(X)) if kind == "line" else np.sin(2 * X[:, 0])
    return X[:N], y[:N], X[N:], y[N:]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("kind", "N", "seeds"),
    [
        ("logistic", 500, 3),
        ("logistic", 40, 8),
        ("circle", 150, 2),
        ("noisy XOR", 200, 2),
        ("categories", 200, 2),
    ],
)
def test_the_default_classifier_is_no_worse_than_a_scaled_mlp(kind, N, seeds):
    def scores(seed):
        X, y, X_test, y_test = table(kind, N, np.random.default_rng(seed))
        models = bn.NetworkClassifier(random_state=seed), scaled_mlp(True, seed)
        return [
            (model.fit(X, y).score(X_test, y_test), log_loss(y_test, model.predict_proba(X_test)))
            for model in models
        ]

    means = np.mean([scores(seed) for seed in range(seeds)], axis=0)
    (accuracy, loss), (rival_accuracy, rival_loss) = means
    assert accuracy > rival_accuracy - 0.015  # This is the standard error on 1,000 rows.
    assert loss < min(rival_loss + 0.01, np.log(2))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("kind", "N", "seeds"), [("line", 12, 8), ("line", 6, 4), ("sine", 30, 2)])
def test_the_default_regressor_is_no_worse_than_a_scaled_mlp(kind, N, seeds):
    def scores(seed):
        X, y, *test = table(kind, N, np.random.default_rng(seed))
        models = bn.NetworkRegressor(random_state=seed), scaled_mlp(False, seed)
        return [model.fit(X, y).score(*test) for model in models]

    ours, rival = np.transpose([scores(seed) for seed in range(seeds)])
    assert ours.mean() > rival.mean() - 0.01
    assert ours.min() > rival.min() - 0.05


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(3))
def test_automatic_penalty_is_light_on_a_clean_curve_and_heavy_on_noise(seed):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-3, 3, (100, 1))
    clean = bn.NetworkRegressor(random_state=seed).fit(X, np.sin(2 * X[:, 0]))
    noise = bn.NetworkRegressor(20, random_state=seed).fit(
        rng.normal(size=(100, 8)), rng.random(100)
    )
    assert clean.alpha_ <= 0.1
    assert clean.score(X, np.sin(2 * X[:, 0])) > 0.95
    assert noise.alpha_ >= 10


@pytest.mark.parametrize("seed", range(3))
def test_copies_of_noisy_rows_do_not_vouch_for_each_other(seed):
    X, y, X_test, y_test = table("logistic", 100, np.random.default_rng(seed))
    model = bn.NetworkClassifier(20, random_state=seed).fit(np.tile(X, (3, 1)), np.tile(y, 3))
    assert log_loss(y_test, model.predict_proba(X_test)) < np.log(2)


def test_the_search_for_a_penalty_stops_once_lighter_ones_overfit(monkeypatch):
    tried = set()
    monkeypatch.setattr(tuning, "train", lambda *a, **k: tried.add(k["alpha"]) or train(*a, **k))
    model = bn.NetworkRegressor(random_state=0).fit(*datasets.load_diabetes(return_X_y=True))
    assert min(tried) == 1
    assert 3 < model.alpha_ < 30


def test_units_change_nothing_but_the_units():
    X, y = datasets.make_friedman1(80, 5, random_state=0)
    X_raw, y_raw = X * [1e-6, 1, 1e9, 3, 50] + [0, 273, 1.7e12, -5, 0], 1e7 * y - 4e8
    model = bn.NetworkRegressor((4,), activation="tanh", alpha=0.1, random_state=0)
    expected = 1e7 * model.fit(X, y).predict(X) - 4e8
    np.testing.assert_allclose(model.fit(X_raw, y_raw).network_(X_raw), expected, rtol=1e-6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("activation", ["tanh", "sigmoid", "relu"])
@pytest.mark.parametrize("N", [3, 5, 10, 15])
def test_a_few_points_of_a_parabola_are_fitted(N, activation, seed):
    X = np.linspace(-2, 2, N)[:, None]
    model = bn.NetworkRegressor(8, activation=activation, random_state=seed)
    assert model.fit(X, X[:, 0] ** 2).score(X, X[:, 0] ** 2) > 0.98


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("bits", "copies"), [(2, 1), (2, 5), (3, 1)])
def test_parity_is_fitted(bits, copies, seed):
    X = np.array(list(product([0, 1], repeat=bits)) * copies)
    model = bn.NetworkRegressor(8, activation="tanh", random_state=seed).fit(X, X.sum(axis=1) % 2)
    np.testing.assert_allclose(model.predict(X), X.sum(axis=1) % 2, atol=0.01)


@pytest.mark.parametrize("bits", [2, 4])
def test_the_default_classifier_learns_a_truth_table(bits):
    X = np.array(list(product([0, 1], repeat=bits)))
    y = X.sum(axis=1) % 2
    assert bn.NetworkClassifier(random_state=0).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("estimator", [bn.NetworkRegressor, bn.NetworkClassifier])
def test_a_penalty_that_flattens_the_network_warns(estimator):
    with pytest.warns(ConvergenceWarning, match="alpha=1000, .* no better than a constant"):
        estimator(4, alpha=1000, random_state=0).fit(BUMPS[0], x > 1)


@pytest.mark.parametrize("estimator", [bn.NetworkRegressor, bn.NetworkClassifier])
@pytest.mark.parametrize(
    "constant",
    [0, 1000, 0.1, 1.7e18, -1e300, pytest.param(np.resize([0.3, 0.1 + 0.2], 200), id="rounding")],
)
def test_a_column_that_is_constant_in_training_gets_no_weight(estimator, constant):
    X, later = (np.column_stack([x, np.full(200, value)]) for value in (constant, 1500))
    y = x > 1 if estimator is bn.NetworkClassifier else np.tanh(x)
    model = estimator(4, alpha=0.1, random_state=0).fit(X, y)
    assert model.score(X, y) > 0.98
    np.testing.assert_array_equal(model.network_(later), model.network_(X))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("constant", [0, 0.1, 12.5, 1.7e18])
def test_a_constant_target_is_predicted_exactly_everywhere(constant):
    model = bn.NetworkRegressor(4, random_state=0).fit(x[:30, None], np.full(30, constant))
    assert model.predict([[-3], [1e6]]).tolist() == [constant] * 2
    model.set_params(alpha=0.01).fit(BUMPS[0], np.column_stack([x, np.full(200, constant)]))
    assert model.predict([[1]]).tolist() == [[pytest.approx(1, abs=0.05), constant]]


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_a_column_whose_square_is_out_of_range_still_counts(size):
    model = bn.NetworkRegressor((), alpha=0).fit(size * BUMPS[0], 3 * x)
    np.testing.assert_allclose(model.predict([[size]]), 3)


@pytest.mark.parametrize(("seed", "alpha"), [(2, "auto"), *product(range(5), [0.1])])
def test_ten_positives_in_five_thousand_rows_are_found(seed, alpha):
    X, y = np.random.default_rng(seed).normal(size=(5000, 2)), np.arange(5000) < 10
    X[y] = X[y] / 2 + 6
    assert bn.NetworkClassifier(8, alpha=alpha, random_state=seed).fit(X, y).score(X, y) == 1


WEIGHTS = np.random.default_rng(0).exponential(size=178) * (np.arange(178) % 7 > 0)


def test_weighted_rows_give_weighted_ridge_regression():
    X, y = datasets.load_wine(return_X_y=True)
    scaled = StandardScaler().fit(X, sample_weight=WEIGHTS).transform(X)
    expected = Ridge(3).fit(scaled, y, sample_weight=WEIGHTS).predict(scaled)
    model = bn.NetworkRegressor((), alpha=3).fit(X, y, sample_weight=WEIGHTS)
    np.testing.assert_allclose(model.predict(X), expected, atol=1e-8)


@pytest.mark.parametrize(
    ("class_weight", "by_class"),
    [
        (None, [1, 1, 1]),
        ({"class_1": 0.1, "class_2": 5}, [1, 0.1, 5]),
        ("balanced", [WEIGHTS.sum() / 3 / part.sum() for part in np.split(WEIGHTS, [59, 130])]),
    ],
)
def test_weighted_rows_and_classes_give_weighted_logistic_regression(class_weight, by_class):
    wine = datasets.load_wine()
    X, y = wine.data[:, :3], wine.target_names[wine.target]
    weights = WEIGHTS * np.array(by_class)[wine.target]
    scaled = StandardScaler().fit(X, sample_weight=weights).transform(X)
    expected = LogisticRegression(tol=1e-10).fit(scaled, y, sample_weight=weights)
    model = bn.NetworkClassifier((), alpha=1, class_weight=class_weight).fit(X, y, WEIGHTS)
    np.testing.assert_allclose(model.predict_proba(X), expected.predict_proba(scaled), atol=1e-5)


def test_the_automatic_fit_is_the_same_for_weighted_rows_as_for_shuffled_repeats():
    rng = np.random.default_rng(0)
    (X, y, X_test, _), counts = table("logistic", 30, rng), rng.integers(0, 4, 30)
    repeats = rng.permutation(np.repeat(np.arange(30), counts))
    model = bn.NetworkClassifier(8, random_state=0)
    expected = model.fit(X[repeats], y[repeats]).predict_proba(X_test)
    np.testing.assert_array_equal(model.fit(X, y, counts).predict_proba(X_test), expected)


def test_weights_that_add_up_to_one_do_not_flatten_the_automatic_fit():
    model = bn.NetworkRegressor(6, activation="tanh", random_state=0)
    assert model.fit(*BUMPS, sample_weight=np.full(200, 1 / 200)).score(*BUMPS) > 0.98


@pytest.mark.parametrize(
    ("class_weight", "message"),
    [
        ("even", "class_weight must be a dict"),
        ({"dgo": 2}, "class_weight must have labels of y as its keys, not 'dgo'"),
        ({"dog": -1}, r"class_weight\['dog'\] must be"),
        ({"dog": 0}, "two classes with some weight, but has one class: cat"),
    ],
)
def test_bad_class_weights_are_named(class_weight, message):
    with pytest.raises(ValueError, match=message):
        bn.NetworkClassifier(class_weight=class_weight).fit([[0], [1]], ["cat", "dog"])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("estimator", "width", "y"),
    [(bn.NetworkRegressor, 1000, x), (bn.NetworkClassifier, 2, np.arange(1000) % 500)],
    ids=["many units", "many classes"],
)
def test_predicting_never_holds_a_whole_layer_for_every_row(estimator, width, y):
    model = estimator(width, alpha=1, max_iter=1, random_state=0).fit(y[:, None], y)
    X = np.linspace(0, 500, 20_000)[:, None]
    tracemalloc.start()
    predictions, peak = model.predict(X), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6  # the widest layer alone would take 80 MB or more
    (W, c), (beta, c0) = model.network_.weights, model.network_.biases
    scores = np.maximum(X[::99] @ W + beta, 0) @ c + c0
    expected = scores[:, 0] if estimator is bn.NetworkRegressor else scores.argmax(axis=1)
    np.testing.assert_allclose(predictions[::99], expected)


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize(
    ("model", "message"),
    [
        (bn.NetworkRegressor((5000, 5000)), "25,020,001 parameters, .* at most 20,000,000"),
        (bn.NetworkRegressor(10**12), "at most 20,000,000"),
        (bn.NetworkClassifier(), "20,000 distinct labels, and the limit is 2,000 classes"),
    ],
)
def test_a_problem_past_a_limit_is_refused(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(np.arange(20_000)[:, None], np.arange(20_000))


def test_a_small_fit_by_lbfgs_runs_on_one_thread_and_gives_the_others_back(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    during, lbfgs = [], solvers.lbfgs
    monkeypatch.setattr(solvers, "lbfgs", lambda *given: (during.append(threads()), lbfgs(*given)))
    with threadpool_limits(2):
        before = threads()
        bn.NetworkRegressor(4, alpha=0.1, random_state=0).fit(*BUMPS)
        assert (during, threads()) == ([before and {1}], before)


def test_without_a_hidden_layer_it_is_ridge_regression():
    X, y = datasets.load_linnerud(return_X_y=True)
    expected = make_pipeline(StandardScaler(), Ridge(3)).fit(X, y).predict(X)
    np.testing.assert_allclose(bn.NetworkRegressor((), alpha=3).fit(X, y).predict(X), expected)


@pytest.mark.parametrize("load", [datasets.load_breast_cancer, datasets.load_wine])
def test_without_a_hidden_layer_it_is_logistic_regression(load):
    X, y = load(return_X_y=True)
    logistic = LogisticRegression(tol=1e-10, max_iter=1000)
    expected = logistic.fit(scale(X), y, sample_weight=1 / 3).predict_proba(scale(X))
    model = bn.NetworkClassifier((), alpha=3).fit(X, y)
    np.testing.assert_allclose(model.predict_proba(X), expected, atol=1e-5)


def test_data_frames_and_text_labels_in_a_grid_search():
    wine = datasets.load_wine(as_frame=True)
    labels = pd.Series(wine.target_names[wine.target], dtype="category")
    grid = {"hidden_layer_sizes": [4, (8, 4)], "alpha": np.array([0.1, 1e6])}
    search = GridSearchCV(bn.NetworkClassifier(random_state=0), grid, cv=3).fit(wine.data, labels)
    model = pickle.loads(pickle.dumps(search.best_estimator_))
    assert model.alpha == 0.1
    assert np.mean(model.predict(wine.data) == labels) > 0.98
    assert list(model.feature_names_in_) == list(wine.data)
    with pytest.raises(ValueError, match="feature names"):
        model.predict(wine.data.iloc[:, ::-1])


def test_its_features_feed_the_next_step_of_a_pipeline():
    X, y = datasets.make_circles(200, noise=0.05, factor=0.4, random_state=0)
    pipeline = make_pipeline(bn.NetworkClassifier(8, random_state=0), LogisticRegression())
    pipeline.set_output(transform="pandas").fit(X, y)
    assert pipeline.score(X, y) == 1
    assert list(pipeline[-1].feature_names_in_) == [f"networkclassifier{j}" for j in range(8)]


@pytest.mark.parametrize("solver", ["lm", "lbfgs", "adam"])
def test_running_out_of_iterations_warns(solver):
    model = bn.NetworkRegressor(6, activation="tanh", alpha=0, solver=solver, max_iter=4)
    with pytest.warns(ConvergenceWarning, match="max_iter=4") as caught:
        model.fit(*BUMPS)
    assert model.n_iter_ == 4
    assert caught[0].filename == __file__


def test_progress_is_printed_only_when_asked_for(capsys):
    model = bn.NetworkRegressor(6, alpha=0.1, random_state=0).fit(*BUMPS)
    assert capsys.readouterr().out == ""
    model.set_params(verbose=True).fit(*BUMPS)
    first, second, *_, last = capsys.readouterr().out.splitlines()
    assert first == "Training <Network 1-6-1, relu> with lbfgs, alpha 0.1"
    assert second.startswith("Iteration 0: loss ")
    assert last == f"Stopped after {model.n_iter_} iterations: loss {model.loss_:.4g}"


@pytest.mark.parametrize("estimator", [bn.NetworkRegressor, bn.NetworkClassifier])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("hidden_layer_sizes", (4, 0)),
        ("hidden_layer_sizes", 2.5),
        ("hidden_layer_sizes", "wide"),
        ("hidden_layer_sizes", None),
        ("activation", "swish"),
        ("alpha", -1),
        ("alpha", "big"),
        ("solver", "sgd"),
        ("max_iter", 0),
        ("tol", np.nan),
    ],
)
def test_a_bad_setting_is_named_and_leaves_the_model_unfitted(estimator, name, value):
    model = estimator(**{name: value})
    with pytest.raises(ValueError, match=f"^{name} must"):
        model.fit(BUMPS[0], x > 0)
    with pytest.raises(NotFittedError):
        model.predict(BUMPS[0])


def test_a_single_class_is_refused():
    with pytest.raises(ValueError, match="one class: cat"):
        bn.NetworkClassifier().fit([[0], [1]], ["cat", "cat"])
