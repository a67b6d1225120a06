"""What the report says of guessing, of gaps, and of what a feature responds to."""

import base64
import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from scipy.stats import bootstrap, ttest_rel
from sklearn.metrics import recall_score

import basisnet as bn
from basisnet import views
from basisnet.views.gaps import Gap

LOGIT = {"task": "classification"}


def said(report):
    return " ".join(repr(report).split())


def part(report, title):
    [found] = [one for one in report._parts if one.title.startswith(title)]
    return found


def test_a_model_that_catches_no_fraud_is_no_better_than_guessing():
    X, y = np.random.default_rng(0).normal(size=(594, 2)), ["fraud"] * 44 + ["ok"] * 550
    model = bn.FeatureModel(np.tanh, [0.1, 0.1], 3)
    report = views.report(model, X, y, X, y, classes=["fraud", "ok"])
    assert report.score == report.baseline == pytest.approx(550 / 594)
    assert report.recalls == {"fraud": 0, "ok": 1}
    assert "Always answering “ok” gets 92.6%. The model is not clearly better" in said(report)
    assert "lowest on “fraud”, where it catches 0 of 44" in said(report)


@pytest.mark.parametrize(
    ("lost", "verdict"),
    [(2, "These rows cannot tell the last features from"), (30, "The last features do worse than")],
)
def test_a_gap_is_worded_by_its_interval(lost, verdict):
    # The second column marks the rows on which the feature has the wrong sign.
    y = np.arange(497) % 2
    X = np.column_stack([2 * y - 1, np.zeros(497)])
    X_test = np.column_stack([2 * y - 1, np.arange(497) < lost])
    model = bn.FeatureModel(lambda X: X[:, 0] * (1 - 2 * X[:, 1]), [4])
    report = views.report(model, X, y, X_test, y, classes=[0, 1])
    size, low, high = report.gaps["raw inputs"]
    assert low < size == pytest.approx(-lost / 497)
    assert (high > 0) == (lost == 2)
    assert verdict in said(report)
    assert "The model beats that" in said(report)


@pytest.mark.parametrize(
    ("N", "wins", "losses"), [(30, 0.1, 0.1), (497, 0.01, 0.002), (100, 0.4, 0.1)]
)
def test_the_interval_for_accuracy_holds_the_truth_95_times_in_100(N, wins, losses):
    draws = np.random.default_rng(0).random((2000, N))
    gaps = [Gap.between(one < wins, one > 1 - losses) for one in draws]
    assert 0.94 < np.mean([gap.low < wins - losses < gap.high for gap in gaps]) < 0.99


def test_the_interval_for_a_loss_is_the_paired_t_tests():
    ours, theirs = np.random.default_rng(0).exponential(size=(2, 20))
    test = ttest_rel(ours, theirs)
    assert Gap.between(ours, theirs)[1:] == pytest.approx(test.confidence_interval())
    assert Gap.between(ours, theirs, 5)[1:] == pytest.approx(test.confidence_interval(0.99))


def test_the_interval_for_r_squared_is_near_the_bootstraps():
    rng = np.random.default_rng(0)
    x = rng.normal(size=500)
    y = x + rng.normal(0, 0.3, 500)
    report = views.report(bn.FeatureModel(np.array, [1]), x, y, x, y)

    def r_squared(x, y, axis):
        return 1 - ((y - x) ** 2).mean(axis) / y.var(axis)

    expected = bootstrap((x, y), r_squared, paired=True, n_resamples=999, rng=rng)
    assert report.gaps["guessing"][1:] == pytest.approx(expected.confidence_interval, abs=0.003)


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_feature_is_read_and_its_switch_off_is_as_predicted(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.normal(size=(600, 8)), columns=[*"abcdef", "dose", "noise"])
    X["town"], X["copy"] = rng.choice(["Ayr", "Bath"], 600), X["dose"]
    X.index += 1000

    def features(X):
        # The plant is uncorrelated with the dose, and never reads the dose's copy.
        return np.column_stack([X["a"], X["dose"] ** 2 + (X["town"] == "Bath"), X["noise"]])

    model = bn.FeatureModel(features, [[0.5, -0.5, 0], [0, 0, 4], [0.01, 0, 0]], [0, 0, -9])
    y, plant = model(X).argmax(axis=1), pd.Series(features(X)[:, 1], X.index)
    report = views.report(model, X, y, X, y, classes=["low", "high", "ill"])
    unit, reading = next(iter(report.leading.items()))
    assert unit == 1
    assert reading["most"] == list(plant.nlargest(5).index)
    assert reading["least"] == list(plant.nsmallest(5).index)
    assert list(reading["columns"]) == ["dose", "town"]
    # Shuffling one term of a sum changes it by √2 times that term's standard deviation.
    assert reading["columns"]["town"] == pytest.approx(2**0.5 * 0.5 / plant.std(), rel=0.15)
    assert reading["votes"] == pytest.approx({"low": -4 / 3, "high": -4 / 3, "ill": 8 / 3})

    held = features(X)
    held[:, 1] = plant.mean()
    after = recall_score(y, (held @ model.weights + model.biases).argmax(axis=1), average=None)
    assert after[2] == 0
    assert f"“ill” suffers most, going from {sum(y == 2)} to 0 right" in said(report)
    assert "Unit 1 votes for “ill”" in said(report)
    assert "proves nothing" in said(report)
    assert part(report, "The worst").table[0][4:] == ["dose", "town", "a", "noise"]


@pytest.mark.parametrize("shape", [(4, 5), (1, 4, 5), (3, 4, 5), (4, 5, 3)])
def test_pictures_are_drawn_as_they_were_given(shape):
    X = np.random.default_rng(0).integers(0, 2, (40, *shape))
    model = bn.FeatureModel(lambda X: X.reshape(len(X), -1).sum(axis=1), [1])
    y = model(X)[:, 0] + np.sin(np.arange(40))
    report = views.report(model, X, y, X, y)
    [[_, most, *_], _] = part(report, "What the leading").sections[0].table
    worst = part(report, "The worst").table[1][-1]
    for picture, row in [(most, model(X).argmax()), (worst, abs(np.sin(np.arange(40))).argmax())]:
        drawn = imread(io.BytesIO(base64.b64decode(picture.address.partition(",")[2])))[..., :3]
        expected = X[row] if shape[-1] == 3 else np.moveaxis(X[row].reshape(-1, 4, 5), 0, -1)
        assert (drawn == expected).all()


def test_a_unit_may_matter_most_to_the_rows_that_leave_it_quiet():
    X = np.array([0.0] * 12 + [4.0] * 8)
    report = views.report(bn.FeatureModel(np.array, [1], -1), X, X > 0, X, X > 0, **LOGIT)
    assert "“False” suffers most, going from 12 to 0 right out of 12" in said(report)
    assert "Its favourite, “True”, goes from 8 to 8 right out of 8" in said(report)
    few = views.report(bn.FeatureModel(np.array, [1], -1), X, X > 0, X[10:], X[10:] > 0, **LOGIT)
    assert "no class clearly suffers: at worst, “False” goes from 2 to 0" in said(few)


def test_a_model_that_refuses_shuffled_rows_still_gets_its_report():
    def features(X):
        assert (X[:, 1] > X[:, 0]).all()
        return X

    X = np.arange(40.0).reshape(20, 2)
    report = views.report(bn.FeatureModel(features, [1, 0]), X, X[:, 0], X, X[:, 0])
    assert report.leading[0]["columns"] == {}
    assert "could not be shuffled" in part(report, "What the leading").method
