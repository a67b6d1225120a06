"""What a head's outputs mean comes from the model or the call. Otherwise a view refuses."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import basisnet as bn
from basisnet import views

pytestmark = pytest.mark.filterwarnings("error")

X = np.random.default_rng(0).normal(size=(120, 4))
NUMBERS, WORDS = X.argmax(axis=1), np.array(["zero", "one", "two", "three"])
PERFECT = bn.FeatureModel(np.array, 5 * np.eye(4))
ONE_LOGIT = bn.FeatureModel(np.array, [5, 0, 0, 0])
SOME, POSITIVE = NUMBERS < 3, X[:, 0] > 0
GRADES, RARE = np.array(["benign", "suspect", "malignant"]), np.repeat([0, 1, 2], [96, 2, 2])
UNSETTLED = {
    "words": (PERFECT, X, WORDS[NUMBERS], WORDS),
    "categories": (PERFECT, X, pd.Categorical(WORDS[NUMBERS], WORDS, ordered=True), WORDS),
    "from 1": (PERFECT, X, NUMBERS + 1, [1, 2, 3, 4]),
    "from 1, the last absent": (PERFECT, X[SOME], NUMBERS[SOME] + 1, [1, 2, 3, 4]),
    "from 0, the first absent": (PERFECT, X[NUMBERS > 0], NUMBERS[NUMBERS > 0], range(4)),
    "two rare classes": (
        bn.FeatureModel(np.array, np.eye(3)),
        np.eye(3)[RARE],
        GRADES[RARE],
        GRADES,
    ),
    "one logit, words": (ONE_LOGIT, X, np.where(POSITIVE, "benign", "ill"), ["ill", "benign"]),
    "one logit, 0 and 1": (ONE_LOGIT, X, 1 * POSITIVE, [0, 1]),
    "one logit, signs": (ONE_LOGIT, X, np.sign(X[:, 0]), [-1, 1]),
}


def report(model, X, y, **options):
    return views.report(model, X, y, X, y, **options)


@pytest.mark.parametrize("case", UNSETTLED)
def test_every_view_refuses_labels_that_nothing_matches_to_the_outputs(case):
    model, X, y, classes = UNSETTLED[case]
    others = views.feature_space, views.basis_functions, views.regions, views.last_layer_check
    for view in (report, *others):
        with pytest.raises(ValueError, match=r"the model does not say.*ass classes=\["):
            view(model, X, y)
    assert report(model, X, y, classes=classes).recalls == dict.fromkeys(np.asarray(y).tolist(), 1)
    assert len(views.feature_space(model, X, y, classes=classes).data[-1].x) == 0, "no rings"


def test_one_output_fitted_to_0_and_1_by_squared_error_is_not_read_as_a_logit():
    design = np.c_[X, np.ones(len(X))]
    c = np.linalg.lstsq(design, POSITIVE)[0]
    model = bn.FeatureModel(np.array, c[:-1], c[-1])
    with pytest.raises(ValueError, match=r'squared error, pass task="regression"'):
        report(model, X, POSITIVE)
    expected = r2_score(POSITIVE, design @ c)
    assert report(model, X, POSITIVE, task="regression").score == pytest.approx(expected)


def test_saying_that_it_classifies_settles_0_and_1_but_no_other_labels():
    assert report(ONE_LOGIT, X, POSITIVE, task="classification").recalls == {False: 1, True: 1}
    with pytest.raises(ValueError, match=r"Pass classes=\[the label for a negative logit"):
        report(ONE_LOGIT, X, POSITIVE + 1, task="classification")


def test_class_numbers_are_the_outputs_positions_however_bad_the_model_is():
    assert report(PERFECT, X, 3 - NUMBERS).score == 0
    assert report(PERFECT, X[SOME], NUMBERS[SOME]).score == 1


def test_classes_can_name_what_the_model_knows_by_number():
    assert report(PERFECT, X, NUMBERS, classes=WORDS).recalls == dict.fromkeys(WORDS, 1)
    later = X[NUMBERS > 0], NUMBERS[NUMBERS > 0]
    assert views.report(PERFECT, X, NUMBERS, *later, classes=WORDS).score == 1
    mlp = MLPClassifier([5], solver="lbfgs", max_iter=999, random_state=0).fit(X, NUMBERS + 1)
    assert report(mlp, X, NUMBERS + 1, classes=WORDS).score == mlp.score(X, NUMBERS + 1)
    with pytest.raises(ValueError, match=r"the model's own order is \[1, 2, 3, 4\]"):
        report(mlp, X, NUMBERS + 1, classes=[4, 3, 2, 1])


def test_names_are_not_matched_to_numbers_that_may_count_from_1():
    with pytest.raises(ValueError, match=r"y holds \d.*written as in y"):
        report(PERFECT, X[SOME], NUMBERS[SOME] + 1, classes=WORDS)


def test_a_score_for_each_pair_of_classes_is_not_read_as_one_for_each_class():
    model = make_pipeline(StandardScaler(), SVC(kernel="linear", decision_function_shape="ovo"))
    with pytest.raises(ValueError, match="each pair of classes"):
        bn.take_apart(model.fit(X[SOME], NUMBERS[SOME]), X)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classes": [0, 1, 2]}, r"classes must be \[4 different labels"),
        ({"classes": [0, 1, 2, 2]}, r"classes must be \[4 different labels"),
        ({"classes": "abcd"}, r"classes must be \[4 different labels"),
        ({"classes": [1, 2, 3, 4]}, "y holds 0"),
        ({"classes": range(4), "task": "regression"}, "the task is regression"),
        ({"y": np.minimum(NUMBERS, 2) * 10}, r"y holds \[0, 10, 20\].*Pass classes="),
        ({"y": None}, "only if X is a DataLoader"),
    ],
)
def test_bad_classes_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        report(PERFECT, X, **{"y": NUMBERS} | options)
