"""One call that measures what a model's layers and units are worth, on held-out rows."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike, NDArray

from basisnet._arrays import Array
from basisnet.adapters.adapted import INPUTS
from basisnet.estimators import class_weights
from basisnet.progress import with_progress
from basisnet.views import report_page, report_parts, report_rows
from basisnet.views.gaps import Gap
from basisnet.views.inputs import ModelWithData
from basisnet.views.probes import FEATURES, earlier_layers, probe, scaled
from basisnet.views.readings import Reading, read_features
from basisnet.views.units import examine_units

FEWEST_ROWS, MOST_CLASSES = 10, 2000


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """What `report` found. It shows as a page in a notebook, and `print` gives the findings.

    Every score and loss is on the held-out rows. A score is accuracy or R², and a loss is mean
    cross-entropy or mean squared error.

    Attributes
    ----------
    score, loss : float
        The model's own.
    baseline : float
        The score for always answering the commonest held-out class, or the held-out mean.
    recalls : dict from class to float
        The share of each class's rows that the model gets right.
    gaps : dict from name to (gap, low, high)
        Differences, with their 95% intervals. "guessing" is `score` less `baseline`, and "refit" is
        the change in the loss when the head is refitted. "raw inputs", or any other form of the
        inputs in `probes`, is the probe of the last features less that one.
    leading : dict from unit to dict
        The three units whose absence changes the loss most. "most" and "least" name the rows that
        excite each most and least; "columns" says how far it moves, in its standard deviations,
        when each column of a table is shuffled; and "votes" is its weight for each class, less
        the mean over classes, or for each target. These describe a unit and prove nothing.
    probes : dict from name to score
        A linear model on the inputs, "random features", each layer, and the "last features".
        "raw inputs" are `X` itself, standardised, with gaps filled and flagged, and with a column
        for each value of a text column that has at most 100. "prepared inputs" are a pipeline's
        output, if that differs. For PyTorch, the name may instead be "averaged inputs" (over 2,048
        numbers a row), "token counts", or "first input" (of several).
    dead, redundant : arrays of int
        The last features that are constant on all the rows, and a set of others that can go
        together, because the rest explain 99.9% of each one's variance on the training rows.
    switched_off, switched_off_refitted : arrays of shape (M,)
        The loss with each unit held at its mean: with the other weights left alone, and with them
        refitted by least squares to give the old scores as nearly as they can.
    refitted_score, refitted_loss : float
        With the head replaced by the probe of the last features.
    worst : list
        The names of the ten held-out rows with the highest loss.
    figures : dict from name to Plotly figure
        "probes", "switched_off" and "feature_space".
    """

    score: float
    loss: float
    baseline: float
    recalls: dict[Any, float]
    gaps: dict[str, tuple[float, float, float]]
    leading: dict[int, dict[str, Any]]
    probes: dict[str, float]
    dead: NDArray[np.intp]
    redundant: NDArray[np.intp]
    switched_off: Array
    switched_off_refitted: Array
    refitted_score: float
    refitted_loss: float
    worst: list[Any]
    figures: dict[str, go.Figure]
    _parts: list[report_page.Part]

    def write_html(self, path: str | PathLike[str]) -> None:
        """Save the page as one file of about 5 MB, which needs no network."""
        Path(path).write_text(report_page.page(self._parts), encoding="utf-8")

    def _repr_html_(self) -> str:
        return report_page.framed(self._parts)

    def __repr__(self) -> str:
        return "\n".join(
            textwrap.fill(part.finding, 72, initial_indent="- ", subsequent_indent="  ")
            for part in self._parts
        )


def report(
    model: Any,
    X: Any,
    y: ArrayLike | None,
    X_test: Any,
    y_test: ArrayLike | None,
    *,
    task: str | None = None,
    classes: Sequence[Any] | None = None,
) -> Report:
    """Whether a model beats guessing, which layers help, and what its leading features respond to.

    It also finds spare units, what a new head would gain, and which rows go wrong. Linear models
    are fitted on `X` and `y`, with penalties chosen on a fifth of up to 5,000 of those rows, and
    everything is judged on `X_test` and `y_test`. Rows of a class that `y` lacks are left out of
    the probes and the refit. Rows count equally, except that losses and probes follow an
    estimator's `class_weight`.

    Inputs are drawn as pictures if each has a height and a width, and perhaps one or three
    channels. Columns are shuffled in a table of up to 1,000. A PyTorch layer with over 2,048
    numbers for each row is averaged over neighbouring places, or over tokens, before it is probed.
    The limit is 2,000 classes.

    Examples
    --------
    >>> import basisnet as bn
    >>> from basisnet import views
    >>> from sklearn.datasets import make_circles
    >>> X, y = make_circles(400, noise=0.05, factor=0.5, random_state=0)
    >>> model = bn.NetworkClassifier(8, random_state=0).fit(X[:300], y[:300])
    >>> found = views.report(model, X[:300], y[:300], X[300:], y[300:])
    >>> found.probes["raw inputs"] < 0.7, found.probes["last features"]
    (True, 1.0)
    """
    train = ModelWithData.of(model, X, y, task, classes, MOST_CLASSES)
    train.must_be_refittable()
    if len(train.H) < FEWEST_ROWS:
        raise ValueError(f"X must have at least {FEWEST_ROWS} rows, but has {len(train.H)}")
    if train.classes and np.ptp(train.labels) == 0:
        raise ValueError("y must hold at least two classes, for the probes to tell apart")
    if class_weight := getattr(train.parts.estimator, "class_weight", None):
        totals = np.bincount(train.labels, minlength=len(train.classes)).clip(1)
        train = replace(train, class_weights=class_weights(class_weight, train.classes, totals))
    test = train.on(X_test, y_test)
    known, judged, own = _within_training_classes(train, test)

    units = examine_units(train, test)
    readings, moves = read_features(train, test, units)
    trained_score = train.score(train.S)
    # The training rows' features are the largest thing here, so they go once they are probed.
    last = scaled(train.H, test.H, overwrite=train.parts.makes_new_arrays)
    train = replace(train, H=np.empty((0, 0)))
    new, scores = probe(train, *last)[known], {}
    del last
    for name, H, H_test in with_progress(earlier_layers(train, test), "Probe", None):
        scores[name] = judged.row_scores(probe(train, H, H_test)[known])
        del H, H_test
    scores[FEATURES] = judged.row_scores(new)

    right, guessed = test.row_scores(test.S), _guessed(test)
    gaps = {"guessing": Gap.between(right, guessed)}
    for name in filter(INPUTS.__contains__, scores):
        gaps[name] = Gap.between(scores[FEATURES], scores[name])
    gaps["refit"] = Gap.between(judged.row_losses(new), judged.row_losses(own))

    worst = report_rows.worst_rows(test)
    ends = [rows for one in readings for rows in (one.most, one.least)]
    inputs = report_rows.Inputs(test, np.concatenate([worst, *ends]))
    unseen = [test.classes[k] for k in np.unique(test.labels[~known])] if test.classes else []
    parts = {
        "summary": report_parts.summary(train, test, trained_score),
        "guessing": report_parts.guessing(test, guessed.mean(), gaps["guessing"]),
        "probes": report_parts.layers(test, scores, unseen),
        "units": report_parts.spare_units(train, units),
        "switched_off": report_parts.switching_off(test, units),
        "leading": report_rows.features(test, units, readings, inputs),
        "refit": report_parts.refit(judged, own, new, gaps["refit"]),
        "feature_space": report_parts.space(test),
        "worst": report_rows.worst(test, worst, inputs, moves),
    }
    present = np.unique(test.labels) if test.classes else ()
    return Report(
        score=test.score(test.S),
        loss=test.loss(test.S),
        baseline=float(guessed.mean()),
        recalls={test.classes[k]: float(right[test.labels == k].mean()) for k in present},
        gaps={name: (gap.size, gap.low, gap.high) for name, gap in gaps.items()},
        leading={one.unit: _by_name(test, one, inputs.columns) for one in readings},
        probes={name: float(rows.mean()) for name, rows in scores.items()},
        **vars(units),
        refitted_score=judged.score(new),
        refitted_loss=judged.loss(new),
        worst=[test.names[i] for i in worst],
        figures={name: part.figure for name, part in parts.items() if part.figure is not None},
        _parts=list(parts.values()),
    )


def _within_training_classes(
    train: ModelWithData, test: ModelWithData
) -> tuple[NDArray[np.bool_], ModelWithData, Array]:
    """A probe cannot learn a class that it never meets, so it is compared on the others alone.

    This gives a mask of their held-out rows, those rows, and the model's scores among them.
    """
    absent = sorted(set(range(len(train.classes))) - set(train.Y[:, 0].tolist()))
    if not absent:
        return np.ones(len(test.Y), bool), test, test.S
    if not (known := ~np.isin(test.labels, absent)).any():
        raise ValueError("y and y_test have no class in common, so no probe can be judged")
    own = test.S[known]
    own[:, absent] = -np.inf
    return known, replace(test, H=np.empty((0, 0)), Y=test.Y[known]), own


def _guessed(test: ModelWithData) -> NDArray[Any]:
    """Each row's score under the best constant answer."""
    if test.classes:
        return test.labels == np.bincount(test.labels).argmax()
    return np.zeros(len(test.Y))


def _by_name(test: ModelWithData, reading: Reading, columns: Sequence[Any]) -> dict[str, Any]:
    return {
        "most": [test.names[i] for i in reading.most],
        "least": [test.names[i] for i in reading.least],
        "columns": {columns[p]: move for p, move in reading.columns.items()},
        "votes": dict(zip(test.classes or test.targets, reading.votes.tolist(), strict=True)),
    }
