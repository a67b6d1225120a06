"""Traces for 3-D views of a ReLU network. Each flat facet is one polygon, so creases are sharp."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from basisnet._arrays import Array
from basisnet.datasets import PLANE
from basisnet.figures import plane, plots
from basisnet.figures.palette import DIVERGING, MUTED
from basisnet.figures.plots import Attributes
from basisnet.network import Network
from basisnet.regions import Region, class_polygons

__all__ = ["facets", "landscape", "level_plane", "probability_surface", "score_surface"]

LIGHTING = {"ambient": 0.8, "diffuse": 0.3, "specular": 0, "fresnel": 0}
EDGE = PLANE[0][1]
SQUARE = EDGE * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
FULL_COLOUR = 2.6  # surfaces stay pale, so that points of the same colour show on them


def facets(polygons: Sequence[Array], **style: Any) -> Attributes:
    """Convex polygons in space as one mesh, each a fan of triangles."""
    starts = np.cumsum([0, *map(len, polygons)])
    fans = [
        (start, corner, corner + 1)
        for start, polygon in zip(starts, polygons, strict=False)
        for corner in range(start + 1, start + len(polygon) - 1)
    ]
    arrays = dict(zip("xyzijk", [*np.vstack(polygons).T, *np.transpose(fans)], strict=True))
    look = {"flatshading": True, "lighting": LIGHTING, "hoverinfo": "skip", "showlegend": False}
    return {"type": "mesh3d", **arrays, **look, **style}


def raised(paths: Iterable[Array], net: Network, clearance: float = 0) -> list[Array]:
    """Paths or polygons in the plane, lifted to the height of the network's output."""
    return [np.column_stack([path, net(path) + clearance]) for path in paths]


def score_surface(net: Network, regions: Sequence[Region]) -> Attributes:
    """The network's output: blue where it is positive, red where negative, and plain at zero."""
    polygons = raised((vertices for _, vertices in class_polygons(regions)), net)
    signs = [np.full(len(p), np.sign(p[:, 2].mean().round(9))) for p in polygons]
    return _shaded(polygons, np.concatenate(signs))


def probability_surface(p: Network, regions: Sequence[Region]) -> Attributes:
    """A network from `with_sigmoid`, shaded from red at 0 to blue at 1."""
    polygons = raised((region.vertices for region in regions), p)
    return _shaded(polygons, 2 * np.vstack(polygons)[:, 2] - 1)


def _shaded(polygons: Sequence[Array], shades: Array) -> Attributes:
    scale = {"colorscale": DIVERGING, "cmin": -FULL_COLOUR, "cmax": FULL_COLOUR}
    return facets(polygons, intensity=shades, showscale=False, uid="surface", **scale)


def with_sigmoid(net: Network) -> Network:
    """A ReLU network within 0.01 of σ(net), whose facets follow the exact creases of `net`.

    One more layer, of hinges at chosen scores, joins up points of the sigmoid.
    """
    tail = np.array([0.002, 0.015, 0.05, 0.11, 0.2, 0.33])
    p = np.concatenate([tail, 1 - tail[::-1]])
    knots = np.log(p / (1 - p))
    slopes = np.diff(p) / np.diff(knots)
    c = np.diff(slopes, prepend=0, append=0)
    weights = [*net.weights[:-1], np.tile(net.weights[-1], len(knots)), c[:, None]]
    return Network(weights, [*net.biases[:-1], net.biases[-1] - knots, tail[:1]], "relu")


def level_plane(height: float, reach: float = EDGE, **style: Any) -> Attributes:
    return facets([np.insert(SQUARE[:4] * reach / EDGE, 2, height, axis=1)], **style)


def levels(names: Mapping[float, str], to_come: Sequence[str] = ()) -> list[Attributes]:
    """Heights named at a far corner, in place of an axis. The first is outlined all round.

    Plotly halves the size of 3-D text that it first meets in an update. So the names `to_come`
    in the panel's other states are drawn too, just beyond the range of the axes.
    """
    heights = list(names)
    corner = np.full(len(heights), -EDGE)
    outline = np.insert(SQUARE, 2, heights[0], axis=1)
    post = np.column_stack([corner, -corner, heights])
    places = np.vstack([post, *[post[0] * [1.05, 1, 1] for _ in to_come]])
    texts = [f"{name} " for name in (*names.values(), *to_come)]
    return [
        plane.strokes([outline, post], 3, colour=MUTED, width=1.5),
        words(places, texts, textposition="middle left"),
    ]


def words(places: Array, texts: Sequence[str], **style: Any) -> Attributes:
    return plots.points(*places.T, mode="text", text=texts, textfont={"size": 15}, **style)


def cross_section(score: Network, corners: Array) -> Array:
    """The polygon in which a linear score is zero inside a convex solid. It is empty on a miss."""
    s = score(corners)
    above, below = np.nonzero(np.outer(s > 0, s <= 0))
    if not len(above):
        return np.empty((0, 3))
    t = (s[above] / (s[above] - s[below]))[:, None]
    points = (1 - t) * corners[above] + t * corners[below]
    across = np.delete(points, np.abs(score.weights[0]).argmax(), axis=1)
    return points[_hull(across)]


def _hull(points: Array) -> list[int]:
    """The corners of the convex polygon round points in the plane, anticlockwise."""
    z, order = points @ [1, 1j], np.lexsort(points.round(12).T[::-1]).tolist()
    straight = 1e-12 * np.ptp(points, axis=0).prod()
    corners = []
    for sweep in (order, order[::-1]):  # the lower edge, then the upper
        edge: list[int] = []
        for i in sweep:
            while (
                edge[1:]
                and (np.conj(z[edge[-1]] - z[edge[-2]]) * (z[i] - z[edge[-2]])).imag <= straight
            ):
                edge.pop()
            edge.append(i)
        corners += edge[:-1]
    return corners


def landscape(
    title: str,
    traces: Iterable[Attributes],
    heights: Sequence[float],
    eye: Sequence[float] = (0.15, -1.7, 1.28),
    reach: float = EDGE,
    tall: float = 0.65,
    height: int = 270,
) -> Attributes:
    """A 3-D panel with no axes, seen from the front so that it matches the view from above."""
    x = plots.axis("", (-1.02 * reach, 1.02 * reach), visible=False)
    z = plots.axis("", heights, visible=False)
    panel = plots.panel_3d(title, traces, x, x, z, eye=eye, aspect=(1, 1, tall), height=height)
    panel["layout"]["scene"]["camera"]["center"]["z"] = -0.05
    return panel
