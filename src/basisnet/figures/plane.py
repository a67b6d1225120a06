"""Traces for two classes in the plane: the points, and a ReLU network's exact geometry.

Each function gives the same number of traces whatever it draws, so that a control can swap one
network for another in place.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from basisnet._arrays import Array
from basisnet.datasets import PLANE
from basisnet.figures import plots
from basisnet.figures.palette import BLUE, GOLD, MUTED, PURPLE, RED, TEAL, translucent
from basisnet.figures.plots import Attributes
from basisnet.regions import Region, class_polygons, decision_boundary

__all__ = [
    "boundary_line",
    "class_areas",
    "class_points",
    "classified",
    "crease_lines",
    "plane_panel",
]

CLASS_COLOURS = (RED, BLUE)
# The four from outside the palette are mid-tones, which show on both of the site's grounds.
TEN_COLOURS = (RED, BLUE, GOLD, TEAL, PURPLE, "#e0609f", "#7c9c10", "#2aa3e0", "#96673a", MUTED)
CLASS_SYMBOLS = ("square", "circle")  # so that colour is not the only difference
SAME_POINT = 1e-9  # as a fraction of the box


def plane_panel(
    title: str,
    traces: Iterable[Attributes],
    box: ArrayLike = PLANE,
    labels: Sequence[str] | None = ("x₁", "x₂"),
    height: int = 320,
    **layout: Any,
) -> Attributes:
    """The traces in a framed box, on equal scales. With no `labels`, the axes are bare."""
    style = {"ticks": "", "nticks": 4, "zeroline": False, "mirror": True}
    x, y = (
        plots.axis(label, limits, showticklabels=bool(label), **style)
        for label, limits in zip(labels or ("", ""), np.asarray(box), strict=True)
    )
    return plots.panel(title, traces, x, y, height=height, equal=True, **layout)


def class_points(H: Array, y: ArrayLike, size: float = 7, **extra: Any) -> list[Attributes]:
    """One trace for class 0 and one for class 1. `H` has two columns, or three for a 3-D view."""
    if not np.isin(y, (0, 1)).all():
        raise ValueError(f"the classes must be 0 and 1, but are {np.unique(y)}")
    return [
        plots.points(
            *H[np.equal(y, label)].T,
            colour=CLASS_COLOURS[label],
            symbol=CLASS_SYMBOLS[label],
            size=size * (0.88, 1)[label],  # equal areas
            uid=f"class{label}",
            **extra,
        )
        for label in (0, 1)
    ]


def class_areas(regions: Sequence[Region], **extra: Any) -> list[Attributes]:
    """Where a two-class network predicts class 0, and where class 1, as two tinted shapes."""
    box, boundary = _box_of(regions), decision_boundary(regions)
    parts = class_polygons([r for r in regions if (r.vertices[:, None] == box).any()])  # at the rim
    areas = []
    for label, inner in enumerate([boundary[:, ::-1], boundary]):
        edges = _edges(vertices for predicted, vertices in parts if predicted == label)
        outline = np.concatenate([inner[~_on_rim(inner, box)], edges[_on_rim(edges, box)]])
        paths = _paths(outline, box)
        areas.append(tinted(paths, CLASS_COLOURS[label], uid=f"predicted{label}", **extra))
    return areas


def boundary_line(regions: Sequence[Region], width: float = 3, **extra: Any) -> Attributes:
    """The exact decision boundary."""
    return strokes(boundary_paths(regions), width=width, uid="boundary", **extra)


def crease_lines(regions: Sequence[Region], width: float = 1, **extra: Any) -> Attributes:
    """The edges between regions."""
    return strokes(crease_paths(regions), colour=MUTED, width=width, uid="creases", **extra)


def classified(
    regions: Sequence[Region], X: Array, y: ArrayLike, size: float = 6
) -> list[Attributes]:
    """The usual picture of a classifier: tinted areas, the points, and the boundary on top."""
    return [*class_areas(regions), *class_points(X, y, size), boundary_line(regions, size / 2.4)]


def boundary_paths(regions: Sequence[Region]) -> list[Array]:
    """The decision boundary as a few connected paths, each an array of corners."""
    return _paths(decision_boundary(regions), _box_of(regions))


def crease_paths(regions: Sequence[Region], whole: bool = True) -> list[Array]:
    """The edges between regions, joined into straight runs.

    With `whole=False` a run keeps a point at each crossing, where a surface over it would bend.
    """
    box = _box_of(regions)
    edges = _edges(region.vertices for region in regions)
    edges = edges[~_on_rim(edges, box)]
    steps = (edges[:, 1] - edges[:, 0]) / np.ptp(box, axis=0)
    headings = steps / np.linalg.norm(steps, axis=1, keepdims=True)
    once = headings @ [np.cos(1), np.sin(1)] > 0  # neighbours run along an edge in opposite ways
    runs = _paths(edges[once], box, headings[once])
    return [run[[0, -1]] for run in runs] if whole else runs


def strokes(paths: Iterable[Array], dimensions: int = 2, **style: Any) -> Attributes:
    """Several paths as one line, with a NaN after each, where Plotly lifts its pen."""
    gap = np.full((1, dimensions), np.nan)
    rows = np.vstack([row for path in paths for row in (path, gap)] or [gap])
    return plots.line(*rows.T, **style)


def tinted(
    outlines: Iterable[Array], colour: str, opacity: float = 0.16, **extra: Any
) -> Attributes:
    """The shapes inside closed paths. A path that runs the other way round makes a hole."""
    fill = translucent(colour, opacity)
    return strokes(outlines, width=0, fill="toself", fillcolor=fill, **extra)


def tiled(
    title: str, cells: Sequence[Sequence[Attributes]], columns: int, reach: float, height: int = 260
) -> Attributes:
    """Small pictures in rows, as one panel. Each has the same traces, within ±`reach`."""
    pitch = 2.16 * reach
    rows, places = np.divmod(np.arange(len(cells)), columns)
    traces = []
    for copies in zip(*cells, strict=True):
        joined = {
            axis: np.concatenate(
                [np.append(copy[axis] + s, np.nan) for copy, s in zip(copies, shifts, strict=True)]
            )
            for axis, shifts in (("x", pitch * places), ("y", -pitch * rows))
        }
        traces.append({**copies[0], **joined})
    x = plots.axis("", pitch * np.array([-0.5, columns - 0.5]), visible=False)
    y = plots.axis("", pitch * np.array([-rows[-1] - 0.5, 0.5]), visible=False)
    return plots.panel(title, traces, x, y, height=height, equal=True)


def _box_of(regions: Sequence[Region]) -> Array:
    """The lowest corner and the highest."""
    vertices = np.vstack([region.vertices for region in regions])
    return np.array([vertices.min(axis=0), vertices.max(axis=0)])


def _edges(polygons: Iterable[Array]) -> Array:
    pairs = [np.stack([vertices, np.roll(vertices, -1, axis=0)], axis=1) for vertices in polygons]
    return np.concatenate(pairs) if pairs else np.empty((0, 2, 2))


def _on_rim(edges: Array, box: Array) -> NDArray[np.bool_]:
    return np.any([(edges == corner).all(axis=1) for corner in box], axis=(0, 2))


def _coinciding(points: Array, queries: Array) -> list[list[int]]:
    """For each query, the indices of the points that are at the same place."""
    # Only points with nearly the same shadow need comparing. A slant spreads out level rows.
    slant = np.array([np.cos(1), np.sin(1)])
    shadows, wanted = points[:, :2] @ slant, queries[:, :2] @ slant
    order = np.argsort(shadows)
    spans = np.searchsorted(shadows[order], np.add.outer(wanted, [-SAME_POINT, SAME_POINT]))
    return [
        sorted(i for i in order[low:high].tolist() if math.dist(points[i], query) <= SAME_POINT)
        for query, (low, high) in zip(queries, spans, strict=True)
    ]


def _paths(segments: Array, box: Array, headings: Array | None = None) -> list[Array]:
    """Join each segment to one that starts where it ends, and, if given, has the same heading."""
    if not len(segments):
        return []
    starts, ends = ((segments - box[0]) / np.ptp(box, axis=0)).transpose(1, 0, 2)
    if headings is not None:
        starts, ends = np.hstack([starts, 1e-3 * headings]), np.hstack([ends, 1e-3 * headings])
    followers = _coinciding(starts, ends)
    follows_another = {index for indices in followers for index in indices}

    unused, paths = set(range(len(segments))), []
    for first in sorted(unused, key=follows_another.__contains__):  # open paths, then loops
        path, index = [segments[first, 0]], first
        while index in unused:
            unused.remove(index)
            path.append(segments[index, 1])
            index = next((other for other in followers[index] if other in unused), -1)
        if len(path) > 1:
            paths.append(np.array(path))
    return paths
