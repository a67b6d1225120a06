import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from scipy import sparse
from sklearn.datasets import load_diabetes, load_digits, load_wine
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import basisnet as bn
from basisnet import views
from basisnet.training import initial_network
from tests.tables import messy_pipeline, messy_table

WINE = load_wine(as_frame=True)
X, y = WINE.data, pd.Series(WINE.target_names[WINE.target])
EVERY_VIEW = [views.basis_functions, views.feature_space, views.regions, views.last_layer_check]


@pytest.fixture(scope="module")
def model():
    return bn.NetworkClassifier((8, 6), random_state=0).fit(X, y)


def trace(figure, name):
    [found] = figure.select_traces({"name": name})
    return found


def xy(trace):
    return np.column_stack([trace.x, trace.y])


def shaded_as(figure, label, points):
    outline = xy(trace(figure, f"predicted {label}"))
    polygons = np.split(outline, np.flatnonzero(np.isnan(outline[:, 0])) + 1)[:-1]
    return np.any([Path(polygon[:-1]).contains_points(points) for polygon in polygons], axis=0)


def as_in(row, **columns):
    return pd.DataFrame({**X.loc[row], **columns})


def closest_call(model):
    second, first = np.sort(model.predict_proba(X))[:, -2:].T
    return np.argmin(first / second)


def test_basis_functions_add_up_to_the_models_output(model):
    figure = views.basis_functions(model, X, y, column="proline", output=2)
    output = trace(figure, "output")
    expected = model.decision_function(as_in(closest_call(model), proline=output.x))[:, 2]
    assert f"as in row {closest_call(model)})" in figure.layout.xaxis.title.text
    parts = [part.y for part in figure.select_traces({"yaxis": "y2"})]
    assert len(parts) == 6
    assert figure.layout.yaxis.title.text == "score for class_2"
    np.testing.assert_allclose(output.y, expected)
    np.testing.assert_allclose(sum(parts) + model.network_.biases[-1][2], expected)


def test_unweighted_basis_functions_are_the_features():
    net = bn.Network([[[1, -1]], [[3], [-5]]], [[0, 0], [0]], "relu")
    figure = views.basis_functions(net, [-2, 0, 1], [7, 8, 9], weighted=False)
    rising, falling = trace(figure, "positive weight"), trace(figure, "negative weight")
    np.testing.assert_array_equal(rising.y, np.maximum(rising.x, 0))
    np.testing.assert_array_equal(falling.y, np.maximum(-falling.x, 0))
    assert list(trace(figure, "data").y) == [7, 8, 9]


@pytest.mark.parametrize("labels", [y, y == "class_1"], ids=["three", "two"])
@pytest.mark.parametrize("width", [1, 2, 7])
def test_feature_space_shades_each_sample_with_its_prediction(labels, width):
    # Two overlapping columns, so that some predictions are wrong.
    inputs = X[["alcohol", "ash"]]
    model = bn.NetworkClassifier(width, activation="tanh", random_state=0).fit(inputs, labels)
    figure, predicted = views.feature_space(model, inputs, labels), model.predict(inputs)
    assert (predicted != labels).any()
    for label in model.classes_:
        points = xy(trace(figure, str(label)))
        for guess in set(predicted):
            expected = predicted[labels == label] == guess
            np.testing.assert_array_equal(shaded_as(figure, guess, points), expected)


def test_feature_space_of_a_regressor_runs_along_its_prediction():
    inputs, target = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    model = bn.NetworkRegressor(6, activation="tanh", alpha=3, random_state=0).fit(inputs, target)
    [samples] = views.feature_space(model, inputs, target).data
    assert np.corrcoef(samples.x, model.predict(inputs))[0, 1] == pytest.approx(1)
    assert samples.marker.colorbar.title.text == "target"


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_poisson_regressors_score_is_not_shown_as_the_prediction():
    inputs, counts = np.linspace(0, 3, 20)[:, None], np.arange(20) ** 2
    mlp = MLPRegressor(loss="poisson", max_iter=5, random_state=0).fit(inputs, counts)
    [samples] = views.feature_space(mlp, inputs, counts).data
    shown = [float(line.rpartition(" ")[2]) for line in samples.hovertext]
    np.testing.assert_allclose(shown, mlp.predict(inputs), rtol=1e-3)
    figure = views.basis_functions(mlp, inputs, counts)
    assert figure.layout.yaxis.title.text == "score for y"
    assert "data" not in [one.name for one in figure.data]


def test_ten_classes_each_get_their_own_marker_and_no_boundary():
    figure = views.feature_space(initial_network((64, 12, 10)), *load_digits(return_X_y=True))
    assert [t.name for t in figure.data] == [*"0123456789", "mistakes"]
    assert len({t.marker.color for t in figure.data[:10]}) == 10
    assert [label.text for label in figure.layout.annotations] == list("0123456789")


@pytest.mark.parametrize("row", [None, 70])
def test_regions_shade_the_slice_with_the_models_predictions(model, row):
    figure = views.regions(model, X, y, columns=("proline", 6), row=row)
    row = row or closest_call(model)
    assert xy(trace(figure, f"row {row}")).tolist() == [list(X.loc[row, ["proline", "flavanoids"]])]
    rng = np.random.default_rng(0)
    proline, flavanoids = rng.uniform(300, 1600, 300), rng.uniform(0.5, 5, 300)
    predicted = model.predict(as_in(row, proline=proline, flavanoids=flavanoids))
    assert len(set(predicted)) > 1
    for label in set(predicted):
        shaded = shaded_as(figure, label, np.column_stack([proline, flavanoids]))
        np.testing.assert_array_equal(shaded, predicted == label)


@pytest.mark.parametrize("view", EVERY_VIEW[:3])
def test_a_pipeline_and_its_bare_network_look_the_same(view):
    mlp = MLPClassifier([6], solver="lbfgs", random_state=0)
    pipeline = make_pipeline(StandardScaler(), mlp).fit(X, y)
    shuffled_with_an_extra_column = X.iloc[:, ::-1].assign(note="text")
    expected = view(bn.Network.from_sklearn(pipeline), X, y, classes=pipeline.classes_)
    found = view(pipeline, shuffled_with_an_extra_column, y)
    assert found.layout.title == expected.layout.title
    for ours, theirs in zip(found.data, expected.data, strict=True):
        assert (ours.name, ours.hovertext) == (theirs.name, theirs.hovertext)
        np.testing.assert_allclose(xy(ours), xy(theirs), atol=1e-8)


def test_names_and_labels_stay_text():
    inputs = pd.DataFrame({"<b>a</b>": [0, 1], "$b$ & c": [1, 0]})
    labels = ["<a href='x'>", "z"]
    figure = views.regions(initial_network((2, 3, 1), "relu"), inputs, labels, classes=labels)
    assert figure.layout.xaxis.title.text == "&lt;b&gt;a&lt;/b&gt;"
    assert figure.layout.yaxis.title.text == "&#36;b&#36; &amp; c"
    assert not any("<" in t.name for t in figure.data)
    assert not any("<a" in line for t in figure.data for line in t.hovertext or ())


@pytest.mark.parametrize("view", EVERY_VIEW)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": bn.NetworkClassifier()}, "model must be a Network, a fitted"),
        ({"model": initial_network((13, 3))}, "no hidden layer"),
        ({"X": X.drop(columns="ash")}, r"X lacks .*\['ash'\]"),
        ({"X": X.to_numpy()[:, :5]}, r"X must have shape \(N, 13\)"),
        ({"y": y[1:]}, "X has 178, y has 177"),
        ({"y": y.replace("class_2", "rosé")}, "y holds 'rosé'"),
    ],
)
def test_bad_models_and_data_are_named(model, view, change, message):
    with pytest.raises(ValueError, match=message):
        view(**{"model": model, "X": X, "y": y, **change})


@pytest.mark.parametrize(
    ("view", "options", "message"),
    [
        (views.basis_functions, {"column": "price"}, "column must be among .*'alcohol'"),
        (views.basis_functions, {"column": 13}, "column must be at most 12"),
        (views.basis_functions, {"output": 3}, "output must be at most 2"),
        (views.regions, {"columns": (0, "alcohol")}, "two different inputs"),
        (views.regions, {"row": 178}, "row must name a row of X"),
        (views.feature_space, {"task": "ranking"}, "task must be one of"),
        (views.feature_space, {"task": "regression"}, "made for classification"),
        (views.regions, {"columns": "ash"}, "two different inputs"),
        (views.regions, {"model": initial_network((13, 4, 3), "tanh")}, "must use relu"),
        (views.regions, {"model": initial_network((13, 300, 3), "relu")}, "at most 256"),
    ],
)
def test_bad_options_are_named(model, view, options, message):
    with pytest.raises(ValueError, match=message):
        view(**{"model": model, "X": X, "y": y, "classes": model.classes_, **options})


def test_pointing_names_the_row_and_the_rings_are_the_mistakes():
    table, labels = messy_table()
    pipeline = messy_pipeline(bn.NetworkClassifier(2, alpha=3, random_state=0)).fit(table, labels)
    figure, predicted = views.feature_space(pipeline, table, labels), pipeline.predict(table)
    places = {
        line: tuple(point)
        for label in set(labels)
        for line, point in zip(
            trace(figure, label).hovertext, xy(trace(figure, label)), strict=True
        )
    }
    rows = zip(table.index, labels, predicted, strict=True)
    lines = np.array([f"row {name}<br>{truth}, predicted {said}" for name, truth, said in rows])
    assert set(places) == set(lines)
    wrong = {places[line] for line in lines[predicted != labels]}
    assert wrong
    assert set(map(tuple, xy(trace(figure, "mistakes")))) == wrong


def test_slices_of_a_messy_table_keep_a_real_rows_text_and_gaps():
    table, labels = messy_table()
    pipeline = messy_pipeline(bn.NetworkClassifier(6, random_state=0)).fit(table, labels)
    row = table.index[table["weight"].isna()][0]

    output = trace(views.basis_functions(pipeline, table, labels, row=row), "output")
    expected = pipeline.decision_function(pd.DataFrame({**table.loc[row], "age": output.x}))
    np.testing.assert_allclose(output.y, expected[:, 0])

    figure = views.regions(pipeline, table, labels, row=row)
    age, weight = np.random.default_rng(0).uniform([25, 55], [65, 85], (200, 2)).T
    predicted = pipeline.predict(pd.DataFrame({**table.loc[row], "age": age, "weight": weight}))
    assert len(set(predicted)) > 1
    for label in set(predicted):
        shaded = shaded_as(figure, label, np.column_stack([age, weight]))
        np.testing.assert_array_equal(shaded, predicted == label)
    with pytest.raises(ValueError, match="must hold numbers, which 'town' does not"):
        views.basis_functions(pipeline, table, labels, column="town")


def test_a_column_that_the_pipeline_drops_is_not_drawn_by_default():
    table, labels = messy_table()
    table.insert(0, "id", range(len(table)))
    pipeline = messy_pipeline(bn.NetworkClassifier(2, alpha=3, random_state=0)).fit(table, labels)
    assert views.basis_functions(pipeline, table, labels).layout.xaxis.title.text.startswith("age")


def test_regions_refuse_a_pipeline_that_bends_the_columns():
    steps = FunctionTransformer(np.log), bn.NetworkClassifier(4, random_state=0)
    with pytest.raises(ValueError, match="does more than shift and scale"):
        views.regions(make_pipeline(*steps).fit(X, y), X, y)


@pytest.mark.parametrize("view", EVERY_VIEW[:3])
def test_sparse_and_dense_inputs_look_the_same(view):
    net, inputs = initial_network((13, 5, 3), "relu"), StandardScaler().fit_transform(X)
    figures = [view(net, one, WINE.target).data for one in (sparse.csr_array(inputs), inputs)]
    pairs = zip(*figures, strict=True)
    for ours, theirs in pairs:
        np.testing.assert_allclose(xy(ours), xy(theirs), atol=1e-8)


def test_many_rows_are_thinned_and_the_title_says_so():
    inputs = np.random.default_rng(0).normal(size=(5000, 2))
    for view in (views.feature_space, views.regions):
        figure = view(
            initial_network((2, 3, 1), "relu"), inputs, inputs[:, 0] > 0, classes=[False, True]
        )
        assert len(trace(figure, "True").x) + len(trace(figure, "False").x) == 2000
        assert "2,000 of 5,000 rows" in figure.layout.title.text
