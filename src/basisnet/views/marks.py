"""What the pictures share: the marks for rows and classes, and users' names as plain text."""

import html
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from basisnet._arrays import Array
from basisnet.figures import plane, plots
from basisnet.figures.palette import INK, MUTED, PANEL, TEAL
from basisnet.regions import Region, class_polygons
from basisnet.views.inputs import ModelWithData

# With ten colours and seven shapes, the pairs repeat only after 70 classes.
COLOURS = plane.TEN_COLOURS
SYMBOLS = (*plane.CLASS_SYMBOLS, "triangle-up", "diamond", "cross", "triangle-down", "x")
MOST_POINTS = 2000
MOST_CLASSES = 20  # in a key, or labelled in a plot
HEIGHT = 360


def thinned(N: int) -> NDArray[np.intp]:
    """The rows to draw. They are taken at random, so that mistakes keep their true share."""
    return np.sort(np.random.default_rng(0).permutation(N)[:MOST_POINTS])


def thinning_note(N: int) -> str:
    return f" ({MOST_POINTS:,} of {N:,} rows)" * (N > MOST_POINTS)


def samples(given: ModelWithData, points: Array) -> list[plots.Attributes]:
    shown = thinned(len(points))
    size = 7 if len(shown) <= 500 else 5

    def pointing(
        rows: NDArray[np.intp], truth: Sequence[str], said: Sequence[str]
    ) -> plots.Attributes:
        lines = zip(rows, truth, said, strict=True)
        hover = [f"row {text(given.names[i])}<br>{a}, predicted {b}" for i, a, b in lines]
        return {"hoverinfo": "text", "hovertext": hover}

    if not given.classes:
        scale = {
            "colorscale": [[0, PANEL], [1, TEAL]],
            "colorbar": {"title": {"text": text(given.targets[0])}, "thickness": 12, "len": 0.7},
            "line": {"color": MUTED, "width": 0.5},
        }
        y, S = given.Y[shown, 0], given.predictions[shown, 0]
        hover = pointing(shown, [f"{one:.4g}" for one in y], [f"{one:.4g}" for one in S])
        return [plots.points(*points[shown].T, colour=y, size=size, marker=scale, **hover)]

    names, predicted = list(map(text, given.classes)), given.predicted(given.S)
    traces, present = [], np.unique(given.labels[shown])
    has_key = len(present) <= MOST_CLASSES
    # With no key, the classes that look alike can share a trace, which is far quicker to draw.
    groups = given.labels[shown] if has_key else given.labels[shown] % (len(COLOURS) * len(SYMBOLS))
    for k in np.unique(groups):
        rows = shown[groups == k]
        hover = pointing(
            rows, *([names[j] for j in one[rows]] for one in (given.labels, predicted))
        )
        style = {"colour": COLOURS[k % len(COLOURS)], "symbol": SYMBOLS[k % len(SYMBOLS)]}
        name = names[k] if has_key else None
        traces.append(plots.points(*points[rows].T, name=name, size=size, **style, **hover))
    wrong = points[shown[predicted[shown] != given.labels[shown]]]
    rings = plots.points(*wrong.T, colour=INK, name="mistakes", size=size + 6, symbol="circle-open")
    rings["marker"]["line"] = {"width": 1}
    return [*traces, rings]


def class_areas(given: ModelWithData, found: Sequence[Region]) -> list[plots.Attributes]:
    parts = class_polygons(found)
    return [
        plane.tinted(
            [vertices for predicted, vertices in parts if predicted == k],
            COLOURS[k % len(COLOURS)],
            name=f"predicted {text(label)}",
            showlegend=False,
        )
        for k, label in enumerate(given.classes)
    ]


def boundary(found: Sequence[Region]) -> plots.Attributes:
    return plane.boundary_line(found, width=2.5, name="boundary")


def limits(values: Array) -> Array:
    """A little below the least of each column, and a little above the greatest."""
    low, high = np.nanmin(values, axis=0), np.nanmax(values, axis=0)
    margin = np.where(high > low, 0.05 * (high - low), 1)
    return np.array([low - margin, high + margin])


def text(label: object) -> str:
    """A user's label, which Plotly would otherwise read as HTML or, between dollars, as TeX."""
    return html.escape(str(label), quote=False).replace("$", "&#36;")
