import warnings

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss, mean_squared_error, recall_score
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import basisnet as bn
from basisnet import views
from basisnet.training import initial_network
from tests.tables import messy_pipeline, messy_table

LOGIT = {"task": "classification"}


@pytest.mark.parametrize("seed", range(3))
def test_a_pipelines_numbers_are_scikit_learns(seed):
    train, (X, y) = messy_table(600, seed), messy_table(600, seed + 10)
    model = messy_pipeline(bn.NetworkClassifier((12, 8), alpha=1, random_state=seed)).fit(*train)
    report = views.report(model, *train, X, y)
    p = model.predict_proba(X)
    assert report.score == pytest.approx(model.score(X, y))
    assert report.loss == pytest.approx(log_loss(y, p))
    recalls = recall_score(y, model.predict(X), average=None)
    assert report.recalls == pytest.approx(dict(zip(model.classes_, recalls, strict=True)))
    given_to_the_truth = p[np.arange(len(y)), np.searchsorted(model.classes_, y)]
    assert report.worst == list(X.index[np.argsort(given_to_the_truth)[:10]])
    assert list(report.probes) == ["raw inputs", "random features", "hidden 1", "last features"]
    linear = messy_pipeline(LogisticRegression()).fit(*train).score(X, y)
    assert report.probes["raw inputs"] == pytest.approx(linear, abs=0.03)
    on_features = LogisticRegression(max_iter=999).fit(model.transform(train[0]), train[1])
    expected = on_features.score(model.transform(X), y)
    assert report.refitted_score == pytest.approx(expected, abs=0.03)
    assert report.refitted_score > linear + 0.1


@pytest.mark.parametrize("seed", range(3))
def test_switching_off_agrees_with_fitting_again_without_the_unit(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(300, 5)) @ rng.normal(size=(5, 5))
    H, y = np.tanh(X), X[:, :2] + rng.normal(size=(300, 2))
    head = LinearRegression().fit(H[:200], y[:200])
    model = bn.FeatureModel(np.tanh, head.coef_.T, head.intercept_)
    report = views.report(model, X[:200], y[:200], X[200:], y[200:])
    assert report.score == pytest.approx(
        1 - mean_squared_error(y[200:], head.predict(H[200:])) / y[200:].var(axis=0).mean()
    )
    for j in range(5):
        held, rest = H[200:].copy(), np.delete(H, j, axis=1)
        held[:, j] = H[:200, j].mean()
        again = LinearRegression().fit(rest[:200], y[:200]).predict(rest[200:])
        assert_allclose(report.switched_off[j], mean_squared_error(y[200:], head.predict(held)))
        assert_allclose(report.switched_off_refitted[j], mean_squared_error(y[200:], again), 1e-5)


def test_planted_dead_and_redundant_units_and_a_poor_head_are_found():
    X = np.random.default_rng(0).normal(size=(400, 3))
    y = X[:, 0] + X[:, 1] > 0

    def features(X):
        return np.column_stack([X, np.full(len(X), 0.1), X[:, 0] - X[:, 2], np.zeros(len(X))])

    model = bn.FeatureModel(features, [3, 0, 0, 1, 0, 1])
    report = views.report(model, X[:300], y[:300], X[300:], y[300:], **LOGIT)
    assert report.dead.tolist() == [3, 5]
    assert report.redundant.tolist() in ([0], [2], [4])
    assert report.switched_off[0] > report.loss + 0.05
    assert report.switched_off_refitted[0] == pytest.approx(report.loss, rel=1e-4)
    assert report.score < 0.85 < 0.95 < report.refitted_score
    assert "2 are dead and 1 more is redundant" in repr(report)
    assert "Refitting the head lowers the loss" in repr(report)


def test_sparse_inputs_a_class_of_one_and_a_class_that_training_lacks():
    X = sparse.random(80, 30, 0.2, random_state=0, format="coo")
    y = np.array([0, 1] * 39 + [0, 2])
    report = views.report(initial_network((30, 6, 4), "relu"), X, y, X, np.minimum(y * 2, 3))
    assert np.isfinite([report.refitted_loss, *report.probes.values()]).all()


def test_inputs_that_are_not_numbers_leave_out_the_two_baselines():
    model = bn.FeatureModel(lambda texts: [[len(one)] for one in texts], [1], -2.5)
    texts = ["a", "bb", "ccc", "dddd"] * 5
    y = ["short", "short", "tall", "tall"] * 5
    assert views.report(model, texts, y, texts, y, classes=y[1:3]).probes == {"last features": 1}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y_test": [0, 1]}, "X_test has 20, y_test has 2"),
        ({"y_test": [7] * 20}, "y_test holds 7"),
        ({"X_test": None}, "given together"),
        ({"X": np.eye(4, 2), "y": [0, 1, 0, 1]}, "at least 10 rows"),
    ],
)
def test_bad_rows_are_named(change, message):
    X, y = np.arange(40).reshape(20, 2), [0, 1] * 10
    arguments = {"X": X, "y": y, "X_test": X, "y_test": y} | change
    with pytest.raises(ValueError, match=message):
        views.report(initial_network((2, 3, 1)), **arguments, **LOGIT)


ROWS = np.random.default_rng(0).normal(size=(400, 3))
SIGNS = ROWS[:, 0] > 0


def said(report):
    return " ".join(repr(report).split())


def test_a_test_frames_columns_are_put_in_the_training_order():
    model, X = bn.FeatureModel(np.tanh, [5, 0, 0]), pd.DataFrame(ROWS, columns=[*"abc"])
    reordered = X[[*"cba"]].assign(note="text")
    assert views.report(model, X, SIGNS, reordered, SIGNS, **LOGIT).score == 1
    with pytest.raises(ValueError, match=r"X_test lacks columns that X has: \['c'\]"):
        views.report(model, X, SIGNS, X.rename(columns={"c": "d"}), SIGNS, **LOGIT)


def test_a_class_that_training_lacks_is_not_held_against_the_refit():
    model, y = bn.FeatureModel(np.array, 20 * np.eye(3)), ROWS.argmax(axis=1)
    report = views.report(model, ROWS[y < 2], y[y < 2], ROWS, y)
    assert report.score == 1
    assert report.refitted_score > 0.98
    assert report.refitted_loss < 0.05
    assert "raises the loss" not in said(report)
    assert (
        f"No training row is of “2”, so the probes and the refit are judged on the {sum(y < 2)}"
        in said(report)
    )
    with pytest.raises(ValueError, match="no class in common"):
        views.report(model, ROWS[y < 2], y[y < 2], ROWS[y == 2], y[y == 2])


@pytest.mark.parametrize("seed", range(3))
def test_with_balanced_classes_the_unit_that_matters_most_comes_first(seed):
    rng = np.random.default_rng(seed)
    y = rng.choice(3, 2000, p=[0.92, 0.06, 0.02])
    X = rng.normal(size=(2000, 3)) + np.outer(y, [0.7, 0, 0])
    head = LogisticRegression(class_weight="balanced")
    model = make_pipeline(FunctionTransformer(np.array), head).fit(X[:1000], y[:1000])
    report = views.report(model, X[:1000], y[:1000], X[1000:], y[1000:])
    assert report.switched_off.argmax() == next(iter(report.leading)) == 0
    w = 1 / np.bincount(y[:1000])[y[1000:]]
    expected = log_loss(y[1000:], model.predict_proba(X[1000:]), sample_weight=w)
    assert report.loss == pytest.approx(expected)
    assert report.refitted_loss == pytest.approx(expected, rel=0.15)


def test_a_unit_whose_absence_lowers_the_loss_is_not_overlooked():
    # As for a PyTorch model, which does not say that its loss was weighted.
    y = (ROWS[:, 0] + 3 * ROWS[:, 2] > 6).astype(int)
    report = views.report(bn.FeatureModel(np.array, [3, 0.01, 0]), ROWS, y, ROWS, y, **LOGIT)
    assert next(iter(report.leading)) == report.switched_off.argmin() == 0
    assert "Unit 0 has a larger effect" in said(report)


def test_several_labels_for_each_row_are_not_taken_for_quantities():
    logits, tags = bn.FeatureModel(np.array, 30 * np.eye(3)), ROWS > 0
    for view in (views.report, views.last_layer_check):
        with pytest.raises(ValueError, match=r'task="regression".*multilabel'):
            view(logits, ROWS, tags, ROWS, tags)
    assert views.report(logits, ROWS, tags, ROWS, tags, task="regression").score < 0
    exact = bn.FeatureModel(np.sign, np.eye(3) / 2, 0.5)
    assert views.report(exact, ROWS, tags, ROWS, tags, task="regression").score == 1


def test_a_series_of_texts_is_shown_in_the_worst_rows():
    texts = pd.Series(["good film", "bad film", "good plot", "bad plot"] * 5, range(100, 120))
    y = [1, 0] * 10
    model = make_pipeline(TfidfVectorizer(), MLPClassifier([3], solver="lbfgs", random_state=0))
    report = views.report(model.fit(texts, y), texts, y, texts, [1, 1, *y[2:]])
    assert report.worst[0] == 101
    assert report._parts[-1].table[1][-1] == "bad film"


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(3))
def test_the_raw_inputs_are_probed_before_a_pipeline_throws_most_of_them_away(seed):
    split = train_test_split(*load_digits(return_X_y=True), train_size=600, random_state=seed)
    X, X_test, y, y_test = split
    steps = StandardScaler(), PCA(5, random_state=seed)
    mlp = MLPClassifier([16], solver="lbfgs", alpha=1, max_iter=60, random_state=seed)
    report = views.report(make_pipeline(*steps, mlp).fit(X, y), X, y, X_test, y_test)
    for name, before in [("raw inputs", steps[:1]), ("prepared inputs", steps)]:
        linear = make_pipeline(*before, LogisticRegression(max_iter=999)).fit(X, y)
        assert report.probes[name] == pytest.approx(linear.score(X_test, y_test), abs=0.015)
    assert "The last features do worse than the raw inputs" in said(report)
    assert report.gaps["raw inputs"][2] < 0 < report.gaps["prepared inputs"][2]


def test_free_text_has_no_raw_probe_and_the_pipelines_output_is_named():
    table = pd.DataFrame({"review": [f"{['bad', 'good'][i % 2]} {i}" for i in range(120)]})
    y, words = np.arange(120) % 2, make_column_transformer((TfidfVectorizer(), "review"))
    model = make_pipeline(words, MLPClassifier([3], solver="lbfgs", random_state=0)).fit(table, y)
    report = views.report(model, table, y, table, y)
    assert list(report.probes) == ["prepared inputs", "random features", "last features"]
    assert "100.0% on the prepared inputs" in said(report)
    assert "raw" not in said(report)


def test_a_column_that_the_pipeline_drops_is_still_a_raw_input():
    table = pd.DataFrame({"noise": ROWS[:, 1], "sign": np.where(SIGNS, "plus", "minus")})
    keep = make_column_transformer(("passthrough", ["noise"]))
    model = make_pipeline(keep, bn.NetworkClassifier(2, alpha=0.01, random_state=0))
    probes = views.report(model.fit(table, SIGNS), table, SIGNS, table, SIGNS).probes
    assert probes["prepared inputs"] < 0.6 < probes["raw inputs"] == 1
    assert views.report(model, table, SIGNS, table[["noise"]], SIGNS).probes["raw inputs"] < 0.6


def test_pandas_output_everywhere_changes_nothing():
    X = pd.DataFrame(ROWS, columns=[*"abc"])
    model = make_pipeline(StandardScaler(), bn.NetworkClassifier(2, alpha=1, random_state=0))
    expected = repr(views.report(model.fit(X, SIGNS), X, SIGNS, X, SIGNS))
    with sklearn.config_context(transform_output="pandas"):
        assert repr(views.report(model, X, SIGNS, X, SIGNS)) == expected


def test_arrays_that_a_function_returns_are_not_written_over():
    X = ROWS + 5
    model = bn.FeatureModel(lambda X: X, [1, 0, 0], layers={"same": lambda X: X[:, :2]})
    views.report(model, X, ROWS[:, 0], X, ROWS[:, 0])
    assert np.array_equal(X, ROWS + 5)


def test_one_held_out_row_shows_no_gap():
    report = views.report(
        bn.FeatureModel(np.tanh, [5, 0, 0]), ROWS, SIGNS, ROWS[:1], SIGNS[:1], **LOGIT
    )
    assert all(low < 0 < high for _, low, high in report.gaps.values())


def test_too_many_classes_are_refused_before_any_feature_is_computed():
    model = bn.FeatureModel(lambda X: pytest.fail("it ran"), np.ones((3, 2001)))
    with pytest.raises(ValueError, match="2,001 classes; the limit is 2,000"):
        views.report(model, ROWS, range(400), ROWS, range(400))


def test_many_classes_bring_no_warning_and_no_key():
    net, y = initial_network((3, 2, 100)), np.arange(120) % 100
    with warnings.catch_warnings(action="error"):
        report = views.report(net, ROWS[:120], y, ROWS[:120], y)
    *samples, _ = traces = report.figures["feature_space"].data
    assert [one.name for one in traces if one.showlegend] == ["mistakes"]
    lines = {line.partition(",")[0] for one in samples for line in one.hovertext}
    assert lines == {f"row {i}<br>{label}" for i, label in enumerate(y)}
    assert len(report.recalls) == 100
