"""Curves and points in one line, for a reader who is trying something out."""

import re
from collections.abc import Callable
from datetime import date
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from basisnet._arrays import Array
from basisnet.figures import plots
from basisnet.figures.controls import short_text
from basisnet.figures.interactive import Interactive, still
from basisnet.figures.palette import BLUE, GOLD, MUTED, PURPLE, RED, TEAL

MOST_VALUES, MOST_CLASSES = 100_000, 10
COLOURS = [TEAL, GOLD, PURPLE, BLUE, RED]
DASHES = ["solid", "dash", "dot", "dashdot"]
SYMBOLS = ["circle", "square", "diamond", "triangle-up"]

Curve = ArrayLike | Callable[[Array], ArrayLike]


def plot(
    x: ArrayLike,
    /,
    *curves: Curve,
    points: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    **named: Curve,
) -> Interactive:
    """Draw curves and points against `x`, on a page or in a notebook. End a cell with it.

    Parameters
    ----------
    x : array of shape (N,), of numbers or dates
    *curves, **named : arrays of shape (N,) or (N, M), or functions of x
        Each column is a line. Those given by name are listed in the key. There may be 100,000
        values in all; lines break where a value is masked or not finite.
    points : array of shape (N,), optional
        Heights to mark with dots.
    labels : array of shape (N,), optional
        The class of each dot, which sets its colour and shape. There may be ten classes.

    Examples
    --------
    >>> import numpy as np
    >>> import basisnet as bn
    >>> x = np.linspace(-3, 3, 50)
    >>> bn.plot(x, sine=np.sin, points=x / 3).description
    'A plot of sine and 50 points, for x from -3 to 3. The heights run from -1 to 1.'
    """
    x = _columns("x", x, None)
    if x.shape[1] > 1:
        raise ValueError(f"x must be one column of numbers, but has shape {x.shape}")
    x = x[:, 0]
    given = [*((None, curve) for curve in curves), *named.items()]
    lines = [
        (name, _columns(name or f"curve {i + 1}", curve(x) if callable(curve) else curve, len(x)))
        for i, (name, curve) in enumerate(given)
    ]
    dots = np.empty((len(x), 0)) if points is None else _columns("points", points, len(x))
    heights = np.hstack([dots, *(Y for _, Y in lines)])
    if heights.size > MOST_VALUES:
        raise ValueError(f"there are {heights.size:,} values to plot; the limit is {MOST_VALUES:,}")
    if (np.isnan(heights) | np.isnan(x)[:, None]).all():
        raise ValueError("there is nothing finite to plot: try plot(x, y) or plot(x, points=y)")

    traces = [trace for y in dots.T for trace in _dots(x, y, labels)]
    order = np.argsort(x, kind="stable")
    for (name, Y), colour, dash in zip(lines, cycle(COLOURS), cycle(DASHES)):
        style: dict[str, Any] = {"colour": colour, "dash": dash, "width": 2.5 - (Y.shape[1] > 1)}
        # One trace for all the columns, with a break after each.
        broken = np.vstack([Y[order], np.full(Y.shape[1], np.nan)]).T.ravel()[:-1]
        along = np.tile(np.append(x[order], np.array(None, x.dtype)), Y.shape[1])[:-1]
        traces.append(plots.line(along, broken, name=name, **style))
    shown = [name or "a curve" for name, _ in lines] + [f"{dots.size} points"] * bool(dots.size)
    return still(
        plots.panel("", traces, plots.axis("x"), plots.axis(), height=280),
        description=f"A plot of {' and '.join(shown)}, for x from {_span(x)}. "
        f"The heights run from {_span(heights)}.",
    )


def _columns(name: str, values: Any, N: int | None) -> Array:
    try:
        array: Any = plots.as_array(values)
        if N is None and any(isinstance(one, date) for one in array.flat):
            # Plotly has no time zones, so a time is drawn as its own clock shows it.
            clock = np.vectorize(lambda one: re.sub(r"[+-]\d\d:\d\d$", "", str(one or "NaT")))
            return clock(array).astype("datetime64[us]").reshape(len(array), -1)
        array = array.astype(float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must hold numbers that are real") from None
    if array.ndim == 0 and N:
        array = np.full(N, array)
    if array.ndim not in (1, 2) or not array.size or len(array) != (N or len(array)):
        rows = f"a value for each of the {N} in x" if N else "some numbers"
        raise ValueError(f"{name} must have {rows}, but has shape {array.shape}")
    return np.where(np.isfinite(array), array, np.nan).reshape(len(array), -1)


def _dots(x: Array, y: Array, labels: ArrayLike | None) -> list[plots.Attributes]:
    if labels is None:
        return [plots.points(x, y, colour=MUTED, size=5)]
    if np.shape(labels) != x.shape:
        raise ValueError(f"labels must have shape {x.shape}, but has shape {np.shape(labels)}")
    if np.ma.is_masked(labels):
        raise ValueError("labels has masked entries: mask those points instead")
    classes, members = np.unique(labels, return_inverse=True)
    if len(classes) > MOST_CLASSES:
        raise ValueError(f"labels has {len(classes):,} classes; the limit is {MOST_CLASSES}")
    styles = zip(classes, cycle([RED, BLUE, *COLOURS[:3]]), cycle(SYMBOLS))
    return [
        plots.points(x[members == k], y[members == k], colour=colour, symbol=symbol, name=str(name))
        for k, (name, colour, symbol) in enumerate(styles)
    ]


def _span(values: Array) -> str:
    ends: Any = np.array([np.nanmin(values), np.nanmax(values)])
    if ends.dtype.kind == "M":
        return " to ".join(np.datetime_as_string(ends, "auto"))
    return " to ".join(short_text(end, ends) for end in ends)
