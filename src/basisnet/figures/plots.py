"""Traces and panels in the site's style.

They are Plotly figures in dictionary form, which is far quicker to build than `go.Figure` when a
figure is drawn for hundreds of settings. Extra keywords are Plotly attributes.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from basisnet.figures.palette import DIVERGING, FAINT, INK, MUTED, PANEL, PAPER

__all__ = [
    "axis",
    "bars",
    "heatmap",
    "label",
    "line",
    "panel",
    "panel_3d",
    "points",
    "sets_control",
]

Attributes = dict[str, Any]

FONT = '"Source Sans 3 Variable", system-ui, sans-serif'
_AXIS = {
    "automargin": True,
    "fixedrange": True,
    "showgrid": False,
    "gridcolor": FAINT,
    "zerolinecolor": FAINT,
    "showline": True,
    "linecolor": MUTED,
    "ticks": "outside",
    "ticklen": 4,
    "tickcolor": MUTED,
    "tickfont": {"color": MUTED, "size": 13},
    "title": {"standoff": 6, "font": {"size": 14}},
    "exponentformat": "power",
}
_AXIS_3D = {
    "gridcolor": FAINT,
    "zerolinecolor": FAINT,
    "showspikes": False,
    "nticks": 4,
    "tickfont": {"color": MUTED, "size": 11},
}
TEMPLATE = {
    "data": {"scatter": [{"line": {"simplify": False}}]},
    "layout": {
        "font": {"family": FONT, "size": 14, "color": INK},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 8, "r": 10, "t": 8, "b": 8},
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": PANEL, "bordercolor": MUTED, "font": {"color": INK}},
        "xaxis": {**_AXIS, "zeroline": False},
        "yaxis": _AXIS,
        "scene": {"xaxis": _AXIS_3D, "yaxis": _AXIS_3D, "zaxis": _AXIS_3D},
    },
}


def as_array(values: Any) -> NDArray[Any]:
    """`values` as Plotly should get them, with gaps where they were masked."""
    array = np.asarray(values)
    if array.dtype.kind in "mc":
        raise ValueError(f"cannot draw {array.dtype}: convert it to real numbers")
    if array.dtype.kind == "M":
        array = array.astype("datetime64[us]").astype(object)
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        gap: Any = np.nan if array.dtype.kind in "fiub" else None
        array = np.where(values.mask, gap, array)
    return array


def _trace(kind: str, name: str | None, extra: Attributes, **attributes: Any) -> Attributes:
    key = {"name": name, "showlegend": True} if name else {"showlegend": False}
    trace = {"type": kind, "hoverinfo": "skip", **key, **attributes}
    for attribute, value in extra.items():
        nested = isinstance(value, dict) and attribute in trace
        trace[attribute] = {**trace[attribute], **value} if nested else value
    return trace


def _scatter(
    coordinates: Sequence[ArrayLike], name: str | None, extra: Attributes, **attributes: Any
) -> Attributes:
    kind = "scatter3d" if len(coordinates) == 3 else "scatter"
    xyz = dict(zip("xyz", map(as_array, coordinates), strict=False))
    return _trace(kind, name, extra, **xyz, **attributes)


def line(
    *coordinates: ArrayLike,
    colour: str = INK,
    name: str | None = None,
    width: float = 2,
    dash: str = "solid",
    **extra: Any,
) -> Attributes:
    """A line through x, y and perhaps z, broken at each NaN. A `name` puts it in the key."""
    style = {"color": colour, "width": width, "dash": dash}
    return _scatter(coordinates, name, extra, mode="lines", line=style)


def points(
    *coordinates: ArrayLike,
    colour: Any = INK,
    name: str | None = None,
    size: Any = 6,
    symbol: Any = "circle",
    **extra: Any,
) -> Attributes:
    """Markers at x, y and perhaps z."""
    style = {"color": colour, "size": size, "symbol": symbol, "line": {"color": PAPER, "width": 0}}
    return _scatter(coordinates, name, extra, mode="markers", marker=style)


def bars(
    x: ArrayLike, y: ArrayLike, colour: Any = INK, name: str | None = None, **extra: Any
) -> Attributes:
    """Bars of height y at x. `colour` is one colour, or one for each bar."""
    style = {"color": colour, "line": {"width": 0}}
    return _trace("bar", name, extra, x=as_array(x), y=as_array(y), marker=style)


def heatmap(z: ArrayLike, limit: float | None = None, **extra: Any) -> Attributes:
    """Red at −`limit`, through the page's ground at 0, to blue at `limit`.

    By default that is 1, or the size of the largest value if that is more.
    """
    z = as_array(z)
    if limit is None:
        limit = float(np.abs(np.nan_to_num(z.astype(float), posinf=0, neginf=0)).max(initial=1))
    scale = {"colorscale": DIVERGING, "zmin": -limit, "zmax": limit, "showscale": False}
    return _trace("heatmap", None, extra, z=z, **scale)


def sets_control(control: str, positions: ArrayLike, **others: int) -> Attributes:
    """Keywords for a trace: pointing at its i-th point moves `control` to `positions[i]`.

    Any of its points also moves each control named in `others` to the position given.
    """
    meta = {"control": control, "others": others} if others else {"control": control}
    return {"meta": meta, "customdata": np.asarray(positions), "hoverinfo": "none"}


def label(x: float, y: float, text: str, colour: str = INK, **extra: Any) -> Attributes:
    """A direct label, for a panel's `annotations`."""
    return {"x": x, "y": y, "text": text, "showarrow": False, "font": {"color": colour}, **extra}


def _place(value: Any, axis: Attributes) -> Any:
    """Plotly wants the exponent, where a limit or a label is on a log axis."""
    if axis.get("type") != "log":
        return as_array(value).item()
    if not value > 0:
        raise ValueError(f"a log axis has no place for {value}: give the value, not its exponent")
    return math.log10(value)


def axis(title: str = "", limits: Sequence[Any] | None = None, **extra: Any) -> Attributes:
    """An axis. Give it `limits` if a control changes its data, so that it holds still.

    They are in the data's own units, on a log axis too.
    """
    span = {} if limits is None else {"range": [_place(limit, extra) for limit in limits]}
    return {"title": {"text": title}, **span, **extra}


def panel(
    title: str,
    traces: Iterable[Attributes],
    x: Attributes | None = None,
    y: Attributes | None = None,
    *,
    height: int = 260,
    equal: bool = False,
    **layout: Any,
) -> Attributes:
    """A flat plot. With `equal`, a unit is as long on one axis as on the other.

    Parameters
    ----------
    title : str
        Plain text, set above the plot.
    traces : from `line`, `points`, `bars` and `heatmap`
    x, y : from `axis`
    height : int
        In pixels, on a page. On a slide the panel fills the room there is.

    Returns
    -------
    dict
        A Plotly figure in dictionary form, for a `View`.
    """
    x, y = x or {}, y or {}
    if "annotations" in layout:
        layout["annotations"] = [dict(note) for note in layout["annotations"]]
    for note, (key, along) in product(layout.get("annotations", ()), [("x", x), ("y", y)]):
        if key in note and note.get(f"{key}ref", key) == key:
            note[key] = _place(note[key], along)
    if equal:
        x, y = {**x, "constrain": "domain"}, {**y, "constrain": "domain", "scaleanchor": "x"}
    layout = {"title": {"text": title}, "height": height, "xaxis": x, "yaxis": y, **layout}
    return {"data": list(traces), "layout": layout}


def panel_3d(
    title: str,
    traces: Iterable[Attributes],
    x: Attributes,
    y: Attributes,
    z: Attributes,
    *,
    height: int = 340,
    eye: Sequence[float] = (1.3, -1.5, 0.8),
    aspect: Sequence[float] = (1, 1, 0.8),
    **scene: Any,
) -> Attributes:
    """A view that the reader can turn, first seen from `eye`."""
    scene = {
        "xaxis": x,
        "yaxis": y,
        "zaxis": z,
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", aspect, strict=True)),
        "camera": {
            "eye": dict(zip("xyz", eye, strict=True)),
            "center": {"x": 0, "y": 0, "z": -0.15},
        },
        **scene,
    }
    margin = dict.fromkeys("lrtb", 0)
    layout = {"title": {"text": title}, "height": height, "margin": margin, "scene": scene}
    return {"data": list(traces), "layout": layout}
