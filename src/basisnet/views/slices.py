"""The model along one or two of its inputs, with the others as they are in one real row."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from basisnet._arrays import Array, whole_number
from basisnet.figures import plane, plots
from basisnet.figures.interactive import plotly_figure
from basisnet.figures.palette import BLUE, GOLD, INK, MUTED, RED, TEAL
from basisnet.network import Network
from basisnet.regions import linear_regions
from basisnet.views import marks
from basisnet.views.inputs import ModelWithData
from basisnet.views.table import Table

MOST_UNITS = 256  # for `regions`: one layer this wide can make 33,000 of them
MOST_CURVES = 100


def basis_functions(
    model: Any,
    X: Any,
    y: ArrayLike | None,
    *,
    column: int | str | None = None,
    output: int = 0,
    weighted: bool = True,
    row: Any = None,
    task: str | None = None,
    classes: Sequence[Any] | None = None,
) -> go.Figure:
    """The model's output along one input, above the basis functions that add up to it.

    Of more than 100 functions, those that vary most are drawn, and the title says so.

    Parameters
    ----------
    column : int or str
        The input to move, by position or name. By default, the first that holds numbers and that
        the model reads.
    output : int
        Which output, if there are several: with three or more classes, a position in `classes_`.
    weighted : bool
        Whether each function is multiplied by its weight in the last layer.
    row : a row's name, optional
        The row that supplies the other inputs. By default it is the one nearest to a classifier's
        boundary, or the one with a regressor's median prediction. The picture says which.

    Examples
    --------
    >>> import basisnet as bn
    >>> from basisnet import views
    >>> net = bn.Network([[[1, -1]], [[1], [1]]], [[0, 0], [0]], "relu")
    >>> views.basis_functions(net, [-2, 0, 1], [2, 0, 1]).layout.title.text
    'The output and its 2 basis functions'
    """
    given = ModelWithData.of(model, X, y, task, classes)
    table, parts = Table(given, row), given.parts
    p = table.numeric(1)[0] if column is None else table.column("column", column)
    k = whole_number("output", output, 0, len(parts.biases) - 1)
    values = table.values(p)
    low, high = marks.limits(values)
    if len(table.columns) > 1 and np.nanmax(values) > np.nanmin(values):
        low, high = np.nanmin(values), np.nanmax(values)  # a pipeline may take logarithms, say
    x = np.linspace(low, high, 201)
    H, c = parts.features(table.moved([p], x[:, None])), parts.weights[:, k]

    title = f"The output and its {len(c):,} basis functions"
    title += f" (the {MOST_CURVES} that vary most)" * (len(c) > MOST_CURVES)
    # Before an exponential or a sigmoid, the sum is a score, and is not in the units of y.
    is_linked, traces = not given.classes and parts.link != "identity", []
    if len(table.columns) > 1:
        traces.append(_row_mark(table, values[table.row], given.S[table.row, k]))
    elif not given.classes and not is_linked:
        shown = marks.thinned(len(values))
        title += marks.thinning_note(len(values))
        data = values[shown], given.Y[shown, k]
        traces.append(plots.points(*data, colour=MUTED, name="data", size=4))
    traces.append(plots.line(x, H @ c + parts.biases[k], colour=TEAL, name="output", width=3))
    drawn = np.sort(np.argsort(-np.ptp(H, axis=0) * abs(c))[:MOST_CURVES])
    for colour, dash, sign, units in [
        (BLUE, "solid", "positive", drawn[c[drawn] >= 0]),
        (RED, "dash", "negative", drawn[c[drawn] < 0]),
    ]:
        for j in units:
            curve = plots.line(
                x,
                H[:, j] * (c[j] if weighted else 1),
                colour=colour,
                name=f"{sign} weight",
                width=1.5,
                dash=dash,
                yaxis="y2",
                legendgroup=sign,
                showlegend=bool(j == units[0]),
                hoverinfo="text",
                hovertext=f"feature {j}, weight {c[j]:.3g}",
            )
            traces.append(curve)
    panel = plots.panel(
        title,
        traces,
        _input_axis(table, p, held=len(table.columns) > 1, anchor="y2"),
        plots.axis(marks.text("score for " * is_linked + given.targets[k]), domain=[0.6, 1]),
        yaxis2=plots.axis("weight × feature" if weighted else "feature", domain=[0, 0.54]),
        height=marks.HEIGHT,
    )
    return plotly_figure(panel)


def regions(
    model: Any,
    X: Any,
    y: ArrayLike | None,
    *,
    columns: Sequence[int | str] | None = None,
    row: Any = None,
    task: str | None = None,
    classes: Sequence[Any] | None = None,
) -> go.Figure:
    """The exact regions on which a ReLU network is linear, and a classifier's boundary.

    The network must be fully connected, and a pipeline may only shift and scale the two columns.

    Parameters
    ----------
    columns : two ints or strs
        The inputs to draw; by default, the first two that hold numbers. If there are others, the
        picture is a slice through one row, and another row may be drawn on the wrong side of a
        boundary that it does not cross. The rings mark the true mistakes.
    row : a row's name, optional
        As for `basis_functions`.

    Examples
    --------
    >>> import basisnet as bn
    >>> from basisnet import views
    >>> net = bn.Network([[[1, 0], [0, 1]], [[2], [3]]], [[0, 0], [-1]], "relu")
    >>> y = ["low", "high"]
    >>> views.regions(net, [[-1, -1], [1, 1]], y, classes=["low", "high"]).layout.title.text
    '4 linear regions'
    """
    given = ModelWithData.of(model, X, y, task, classes)
    table = Table(given, row)
    if len(table.columns) == 1:
        raise ValueError("model has one input, and regions need two: try basis_functions")
    keys = table.numeric(2) if columns is None else columns
    shown = [table.column("columns", key) for key in keys] if np.ndim(keys) == 1 else []
    if len(shown) != 2 or shown[0] == shown[1]:
        raise ValueError(f"columns must be two different inputs, not {columns!r}")
    points = np.column_stack([table.values(p) for p in shown])
    box, is_slice = marks.limits(points), len(table.columns) > 2
    found = linear_regions(_on_plane(given, table, shown, points), box.T)

    traces = [plane.crease_lines(found, width=0.7, name="creases")]
    if given.classes:
        traces = [*marks.class_areas(given, found), *traces, marks.boundary(found)]
    traces += marks.samples(given, points) + [_row_mark(table, *points[table.row])] * is_slice
    panel = plots.panel(
        f"{len(found):,} linear region{'s' * (len(found) > 1)}{marks.thinning_note(len(points))}",
        traces,
        _input_axis(table, shown[0], held=is_slice, limits=box[:, 0]),
        _input_axis(table, shown[1], held=False, limits=box[:, 1], zeroline=False),
        height=marks.HEIGHT,
    )
    return plotly_figure(panel)


def _on_plane(given: ModelWithData, table: Table, shown: list[int], points: Array) -> Network:
    """The network as a function of two columns, with whatever prepares them folded in."""
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    span = np.where(high > low, high - low, 1)
    steps = np.vstack([np.zeros(2), np.eye(2), np.random.default_rng(0).random((100, 2))])
    trials = table.moved(shown, low + span * steps)
    if (dense := given.parts.dense(trials)) is None:
        raise ValueError("model must be fully connected and use relu: try basis_functions")
    prepare, net = dense
    if net.activation != "relu":
        raise ValueError(f"model must use relu: with {net.activation} it has no creases")
    if (units := sum(net.sizes[1:-1])) > MOST_UNITS:
        raise ValueError(f"model has {units:,} hidden units; regions takes at most {MOST_UNITS}")
    Z = prepare(trials) @ net.weights[0] + net.biases[0]
    rise = Z[1:3] - Z[0]
    if abs(Z[0] + steps @ rise - Z).max() > 1e-6 * abs(Z).max():
        raise ValueError(
            f"the pipeline does more than shift and scale {[table.columns[p] for p in shown]}, so "
            "the regions' edges are not straight: choose other columns, or try basis_functions"
        )
    W = rise / span[:, None]
    return Network([W, *net.weights[1:]], [Z[0] - low @ W, *net.biases[1:]], "relu")


def _row_mark(table: Table, x: float, y: float) -> plots.Attributes:
    outline = {"line": {"color": INK, "width": 1.5}}
    name = f"row {table.row_name}"
    return plots.points([x], [y], colour=GOLD, name=name, size=15, symbol="diamond", marker=outline)


def _input_axis(table: Table, p: int, *, held: bool, **extra: Any) -> plots.Attributes:
    others = f"<br>(the rest as in row {table.row_name})" * held
    return plots.axis(marks.text(table.columns[p]) + others, **extra)
