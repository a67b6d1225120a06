"""The cost of many dimensions, and the way out: a map to the few coordinates that matter."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

import numpy as np

from basisnet._arrays import Array
from basisnet.datasets import digits
from basisnet.figures import plots
from basisnet.figures.diagram import Diagram, canvas
from basisnet.figures.interactive import Choice, Interactive, Slider, View, still
from basisnet.figures.palette import FAINT, INK, MUTED, PAPER, PURPLE, TEAL
from basisnet.figures.pictures import picture, tiled
from basisnet.figures.plane import CLASS_COLOURS
from basisnet.figures.text import number, power_of_ten
from basisnet.lessons.common.caching import cached_figure
from basisnet.lessons.common.manifolds import swiss_roll
from basisnet.lessons.dimension.experiments import LearningCurves
from basisnet.lessons.dimension.sample_size import log10_samples_needed

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

LANDMARKS = {"people alive": 10, "atoms in the observable universe": 80}  # powers of ten


@cached_figure
def samples_needed() -> Interactive:
    P = np.array([1, 10, 100])
    ticks = range(0, 101, 20)

    def draw(S: int, error: float) -> View:
        powers = log10_samples_needed(error, P, S)
        texts = [power_of_ten(power) for power in powers]
        traces = [
            *(plots.line([0, 104], [y, y], colour=MUTED, dash="dot") for y in LANDMARKS.values()),
            plots.line(P, powers, colour=PURPLE, width=3.5, uid="needed"),
            plots.points(P[1:], powers[1:], colour=PURPLE, size=11),
        ]
        names = [
            plots.label(x, y, name, MUTED, xanchor=anchor, yanchor="top")
            for (name, y), x, anchor in zip(
                LANDMARKS.items(), (103, 2), ("right", "left"), strict=True
            )
        ]
        panel = plots.panel(
            "",
            traces,
            plots.axis("Number of inputs, P", (0, 104), tickvals=[1, 10, 20, 40, 60, 80, 100]),
            plots.axis(
                "Samples needed, N",
                (0, 108),
                tickvals=list(ticks),
                ticktext=[f"10<sup>{power}</sup>" for power in ticks],
            ),
            height=300,
            annotations=names,
        )
        return View(panel, readout=f"10 inputs need about {texts[1]} samples; 100 need {texts[2]}.")

    return Interactive(
        draw,
        [
            Slider("S", "Smoothness S", [1, 2, 3, 4]),
            Slider("error", "MSE wanted", [0.01, 0.02, 0.05, 0.1]),
        ],
        description="The samples needed against the number of inputs, on a scale of powers of ten. "
        "The line is straight and rising at any setting. With one derivative and an MSE of 0.01 "
        "it passes the number of people alive before 10 inputs, and the number of atoms in the "
        "observable universe before 80.",
        stages=[{}, {"error": 0.1}, {"error": 0.01, "S": 2}, {"S": 4}, {"S": 1}],
    )


@cached_figure
def noise_and_digits(seed: int = 0) -> Interactive:
    images = digits()[0][:20]
    noise = np.random.default_rng(seed).uniform(size=images.shape)
    return still(
        picture("Every pixel at random", tiled(noise, 5)),
        picture("Handwriting", tiled(images, 5)),
        description="Twenty pictures of 8 by 8 random pixels, which all look like static, beside "
        "twenty handwritten digits of the same size, which are all a few smooth strokes.",
    )


def sheet_and_cube(curves: LearningCurves) -> Interactive:
    cube = np.random.default_rng(0).uniform(-1, 1, (500, 3))
    u, v = cube[:, :2].T
    sheet = np.column_stack([u, v, 0.8 * np.sin(2 * u + 0.6 * v)])
    looks = {
        "cube": (f"Filling a cube, K = {curves.P}", cube, curves.cube, PURPLE, "square"),
        "sheet": ("On a curved sheet, K = 2", sheet, curves.sheet, TEAL, "circle"),
    }
    N = np.array(curves.sample_sizes)

    def draw(data: str) -> View:
        title, X, errors, colour, _ = looks[data]
        side = plots.axis(
            "", (-1.05, 1.05), showticklabels=False, gridcolor=MUTED, tickvals=[-1.04, 1.04]
        )
        cloud = plots.points(*X.T, colour=colour, size=2)
        sketch = plots.panel_3d(
            f"{title} (a sketch)", [cloud], side, side, side, height=280, eye=(0.6, -1.7, 0.5)
        )
        traces = []
        for name, (_, _, runs, shade, mark) in looks.items():
            shown = name in ("cube", data)
            traces += [
                plots.line(N, runs.mean(axis=0), colour=shade, width=3, visible=shown),
                plots.points(
                    np.tile(N, len(runs)), runs.ravel(), colour=shade, symbol=mark, visible=shown
                ),
            ]
        names = [
            plots.label(1100, 0.56, "cube", PURPLE),
            plots.label(1100, 0.011, "sheet", TEAL, visible=data == "sheet"),
        ]
        learning = plots.panel(
            f"Test error, with P = {curves.P} inputs",
            traces,
            plots.axis("Samples, N", type="log", tickvals=N, tickformat=","),
            plots.axis("MSE ÷ variance", (0.0008, 1.8), type="log", dtick=1, tickformat="~g"),
            height=280,
            annotations=names,
        )
        first, last = (number(error) for error in errors.mean(axis=0)[[0, -1]])
        readout = f"Error: {first} with {N[0]:,} samples, {last} with {N[-1]:,}."
        return View(sketch, learning, readout=readout)

    return Interactive(
        draw,
        [Choice("data", "The inputs", {"fill a cube": "cube", "lie on a sheet": "sheet"}, "sheet")],
        description="A sketch of points that fill a cube or lie on a wavy sheet, beside test error "
        "against the number of samples. For the cube the error stays level with that of guessing "
        "the mean. For the sheet it starts far lower, and falls with each doubling of the samples.",
        stages=[{"data": "cube"}, {"data": "sheet"}],
    )


SIDE = 150


def _write(
    axes: Axes, x: float, y: float, text: str, colour: str = INK, bold: bool = False
) -> None:
    weight = "bold" if bold else "normal"
    axes.text(x, y, text, color=colour, size=17, weight=weight, ha="center", va="baseline")


def _arrow(axes: Axes, start: float, end: float, y: float, colour: str, width: float) -> None:
    axes.plot([start, end], [y, y], color=colour, linewidth=width)
    axes.plot([end - 8, end, end - 8], [y + 7, y, y - 7], color=colour, linewidth=width)


@cached_figure
def pipeline() -> Diagram:
    from matplotlib.patches import Rectangle

    X, flat = swiss_roll(130)
    outer = flat[:, 0] > np.median(flat[:, 0])

    def box(left: float, points: Array, title: str, note: str) -> tuple[Figure, Axes, Array]:
        """A drawing of its own, so that they can stack, with room before it for an arrow."""
        figure, axes = canvas(232, 230)  # equal widths keep them to one scale on a slide
        places = [left + 10, 50] + (SIDE - 20) * (points - points.min(0)) / np.ptp(points, axis=0)
        axes.add_patch(Rectangle((left, 40), SIDE, SIDE, facecolor="none", edgecolor=MUTED))
        for label, (colour, marker) in enumerate(zip(CLASS_COLOURS, "so", strict=True)):
            axes.plot(*places[outer == label].T, marker, color=colour, markersize=4, mew=0)
        _write(axes, left + SIDE / 2, 202, title, bold=True)
        _write(axes, left + SIDE / 2, 16, note, MUTED)
        return figure, axes, places

    raw, _, _ = box(66, X[:, [0, 2]], "Raw features", "no line will do")
    mapped, axes, _ = box(80, flat, "Representation", "the same points")
    _arrow(axes, 4, 68, 115, TEAL, 5)
    _write(axes, 36, 134, "the map", TEAL, bold=True)
    classified, axes, places = box(46, flat, "Simple classifier", "one line")
    _arrow(axes, 2, 32, 115, MUTED, 2)
    axes.plot([np.median(places[:, 0])] * 2, [40, 40 + SIDE], color=INK, linewidth=3)
    return Diagram(
        raw,
        mapped,
        classified,
        description="Three boxes joined by arrows. In the raw features, two classes wind "
        "round each other in a spiral. A bold arrow, the map, leads to the representation, where "
        "one class is on the left and the other on the right. In the last box one line parts them.",
    )


def learned_map() -> Diagram:
    from matplotlib.patches import Circle

    figure, axes = canvas(520, 230)
    layers = [
        [(x, 138 + 37 * (i - (count - 1) / 2)) for i in range(count)]
        for x, count in [(50, 3), (260, 5), (470, 1)]
    ]
    for (before, after), colour in zip(itertools.pairwise(layers), (TEAL, MUTED), strict=True):
        for start, end in itertools.product(before, after):
            axes.plot(*zip(start, end, strict=True), color=colour, linewidth=1.3, zorder=1)
    for layer, symbol, colour in zip(layers, "xhp", (INK, TEAL, INK), strict=True):
        for (x, y), subscript in zip(reversed(layer), "₁₂₃₄₅", strict=False):
            axes.add_patch(Circle((x, y), 15, facecolor=PAPER, edgecolor=colour, lw=2, zorder=2))
            _write(axes, x, y - 5, symbol + subscript * (len(layer) > 1))
    for left, right, name, colour in [
        (35, 255, "a learned map", TEAL),
        (265, 485, "logistic regression", INK),
    ]:
        axes.plot([left, left, right, right], [42, 34, 34, 42], color=FAINT, linewidth=2)
        _write(axes, (left + right) / 2, 12, name, colour, bold=True)
    return Diagram(
        figure,
        description="A network with three inputs, five hidden units and one output. The links "
        "from the inputs to the hidden units are marked as a learned map, and those from the "
        "hidden units to the output probability as logistic regression.",
    )
