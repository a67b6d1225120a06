"""Figures of a deep network's last layer: where it sits, the check on it, and its features."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

import numpy as np

from basisnet.figures import plots
from basisnet.figures.diagram import Diagram, canvas
from basisnet.figures.interactive import Choice, Interactive, Toggle, Toggles, View
from basisnet.figures.palette import FAINT, INK, MUTED, PANEL, PAPER, TEAL
from basisnet.figures.text import number
from basisnet.lessons.common import curves
from basisnet.lessons.common.caching import cached_figure
from basisnet.lessons.linear_head.experiments import (
    MOST_SWITCHES,
    Comparison,
    Conditions,
    SwitchedOff,
    Switches,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDTH, _HEIGHT = 330, 300
_COLUMNS = [28, 112, 204, 300]


def _text(axes: Axes, x: float, y: float, text: str, colour: str = INK, **style: object) -> None:
    axes.text(x, y, text, {"size": 13, **style}, color=colour, ha="center", va="center")


def _two_layers(width: int) -> Figure:
    from matplotlib.patches import Circle, FancyBboxPatch, Rectangle

    figure, axes = canvas(_WIDTH, _HEIGHT)
    heights = [[205.0], *[list(np.linspace(150, 260, width))] * 2, [205.0]]
    axes.add_patch(FancyBboxPatch((8, 8), 222, 284, "round,pad=6", fc=PANEL, ec="none"))
    axes.add_patch(FancyBboxPatch((246, 8), 77, 284, "round,pad=6", fc="none", ec=TEAL))
    _text(axes, 119, 285, "feature generator", weight="bold")
    _text(axes, 285, 285, "linear model", TEAL, weight="bold")

    for layer, (left, right) in enumerate(itertools.pairwise(_COLUMNS)):
        colour, thickness = (TEAL, 1.4) if layer == 2 else (MUTED, 0.5)
        for y0, y1 in itertools.product(heights[layer], heights[layer + 1]):
            axes.plot([left, right], [y0, y1], color=colour, lw=thickness, zorder=1)
    names = ["X", "H₁", "H₂", "ŷ"]
    for layer, (x, ys) in enumerate(zip(_COLUMNS, heights, strict=True)):
        edge = TEAL if layer >= 2 else INK
        # Under each layer is its matrix: a column for each unit, a row for each sample.
        start = x - 3.5 * len(ys)
        for j, y in enumerate(ys):
            axes.add_patch(Circle((x, y), 7.5, fc=PAPER, ec=edge, lw=1.3, zorder=2))
            axes.add_patch(Rectangle((start + 7 * j, 48), 7, 72, fc=PAPER, ec=edge, lw=0.9))
        _text(axes, x, 34, names[layer], style="italic", size=14)
        _text(axes, x, 16, f"N × {len(ys)}", MUTED, size=12)
    steps = [
        (62, "W₁", f"1 × {width}"),
        (158, "W₂", f"{width} × {width}"),
        (268, "c", f"{width} × 1"),
    ]
    for x, name, shape in steps:
        colour = TEAL if name == "c" else INK
        axes.plot([x - 17, x + 17], [84, 84], color=colour, lw=1)
        axes.plot([x + 12, x + 17, x + 12], [81, 84, 87], color=colour, lw=1)
        _text(axes, x, 96, name, colour, style="italic", size=14)
        _text(axes, x, 71, shape, MUTED, size=12)
    return figure


def two_layers(width: int = 6) -> Diagram:
    return Diagram(
        _two_layers(width),
        description=f"A network with one input, two hidden layers of {width} units and one output. "
        "Under each layer is its matrix, with a row for each of N samples and a column for each "
        "unit. Everything up to the second hidden layer is marked as the feature generator, and "
        "the weights from there to the output as the linear model.",
    )


def weights_compared(conditions: Conditions, by_adam: Comparison) -> Interactive:
    def draw(check: Comparison) -> View:
        j = np.arange(len(check.own))
        ring = {"symbol": "circle-open", "size": 13, "marker": {"line": {"width": 2}}}
        traces = [
            plots.bars(j, check.own, TEAL, "the network's own", width=0.5),
            plots.points(j, check.refitted, colour=INK, name="least squares", **ring),
        ]
        x = plots.axis(
            "", (-0.6, j[-1] + 0.6), tickvals=j, ticktext=[f"c<sub>{k}</sub>" for k in j]
        )
        return View(
            plots.panel("Output weights", traces, x, plots.axis(), height=230),
            readout=f"The weights differ by up to {number(check.weight_gap)}, "
            f"the predictions by {number(check.prediction_gap)} (root mean square).",
        )

    options = {
        "Trained": conditions.trained,
        "By Adam": by_adam,
        "Untrained": conditions.untrained,
        "Penalised": conditions.penalised,
        "With a twin unit": conditions.twinned,
    }
    return Interactive(
        draw,
        [Choice("check", "Network", options)],
        description="A network's output weights as bars, with rings at the least-squares weights "
        "for the same features. For the trained network every ring sits on the end of its bar. "
        "For the untrained one they are far apart. A penalty shortens the bars. With a duplicated "
        "unit, least squares splits one bar's weight between the twins.",
    )


@cached_figure
def learned_features(result: SwitchedOff) -> Interactive:
    x, H = result.x[::2], result.H[::2]
    units = range(1, H.shape[1])
    target = curves.target(lambda x: np.interp(x, result.x, result.y), result.x)
    reach = 1.3 * np.abs(H[:, 1:] * result.weights[(True,) * len(units), False][1:]).max()

    def draw(on: Switches, refit: bool, weighted: bool) -> View:
        on += (True,) * (len(units) - len(on))
        c = result.weights[on, refit]
        shown = H * c if weighted else H
        # A refit can call for far larger weights than training found.
        top = max(reach, 1.1 * np.abs(shown[:, 1:]).max()) if weighted else 1.15
        lines = [
            plots.line(
                x,
                shown[:, j],
                colour=curves.sign_colour(c[j]) if on[j - 1] else FAINT,
                dash=curves.sign_dash(c[j]),
                width=1.8,
            )
            for j in units
        ]
        nowhere = [np.nan], [np.nan]  # these two lines are only for the key
        lines += [
            plots.line(*nowhere, colour=curves.sign_colour(s), dash=curves.sign_dash(s), name=name)
            for s, name in [(1, "positive weight"), (-1, "negative")]
        ]
        ends = curves.spread_out(shown[-1, 1:], top / max(7.5, len(units)), (-top, top))
        lines.append(
            plots.line(
                np.tile([x[-1], 3.5, np.nan], len(units)),
                np.column_stack([shown[-1, 1:], ends, ends]).ravel(),
                colour=MUTED,
                width=0.6,
            )
        )
        names = [plots.label(3.7, ends[j - 1], str(j), INK if on[j - 1] else MUTED) for j in units]
        total = H @ c
        fit = [plots.line(x, total, colour=TEAL, name="network", width=3), target]
        limits = curves.limits_for([*total, *result.y])
        return View(
            plots.panel(
                "Features",
                lines,
                curves.x_axis(3.8),
                plots.axis("", (-top, top)),
                annotations=names,
                height=300,
            ),
            plots.panel("Their sum", fit, curves.x_axis(), plots.axis("", limits), height=300),
            readout=f"{sum(on)} of {len(on)} features on. MSE {number(result.mse(on, refit))}.",
        )

    return Interactive(
        draw,
        [
            Toggles("on", "Features", map(str, units[:MOST_SWITCHES])),
            Toggle("refit", "Refit the others"),
            Choice("weighted", "Show", {"Raw": False, "Weighted": True}, start=True),
        ],
        description="Left, the six features of the trained network: overlapping curves, none of "
        "which looks like the target. Right, their weighted sum, which matches the two bumps. "
        "Switching a feature off throws the sum far from the target; refitting the remaining "
        "weights brings it most of the way back.",
    )
