"""Figures of learned features against fixed ones."""

from collections.abc import Iterable, Mapping

import numpy as np

from basisnet.figures import plane, plots, surfaces
from basisnet.figures.interactive import Choice, Interactive, Slider, View
from basisnet.figures.palette import BLUE, FAINT, GOLD, INK, MUTED, PURPLE, TEAL
from basisnet.figures.plots import Attributes
from basisnet.figures.text import number, percent
from basisnet.lessons.common import curves
from basisnet.lessons.common.caching import cached_figure
from basisnet.lessons.kernels.experiments import (
    SNAPSHOTS,
    WIDE,
    Movement,
    Stretching,
    Tuned,
    Turning,
)

SHOWN = 8
# Methods whose directions are fixed have dotted lines.
STYLES = {
    "Boosted trees": ("trees", MUTED, "triangle-up", "dot"),
    "Random features": ("random", GOLD, "square", "dot"),
    "Kernel machine": ("fixed kernel", PURPLE, "circle", "dot"),
    "Network": ("network", TEAL, "diamond", "solid"),
    "Learned kernel": ("learned kernel", PURPLE, "circle", "solid"),
    "Projection pursuit": ("pursuit", BLUE, "triangle-down", "solid"),
}
Contests = Mapping[int, Mapping[str, Tuned]]


def _ring(x: float, y: float) -> Attributes:
    style: Attributes = {"symbol": "circle-open", "size": 17, "marker": {"line": {"width": 2}}}
    return plots.points([x], [y], colour=INK, uid="here", **style)


@cached_figure
def features_by_width(runs: Mapping[str, Mapping[int, Movement]]) -> Interactive:
    """`runs` has, for each scaling by its name, a `movement` at each width."""
    styles = list(zip(runs, [PURPLE, BLUE], ["circle", "square"], strict=False))
    x = curves.X[::2]

    def draw(M: int, scaling: str) -> View:
        run = runs[scaling][M]
        before, after = (
            [np.column_stack([x, h]) for h in net.features(x).T[: min(SHOWN, M // 2)]]
            for net in (run.before, run.after)
        )
        features = [
            plane.strokes(before, colour=FAINT, width=4, name="before"),
            plane.strokes(after, colour=TEAL, width=1.6, name="after"),
        ]
        distances = [
            plots.line(WIDE, [runs[name][m].distance for m in WIDE], colour=colour, name=name,
                       mode="lines+markers", marker={"symbol": symbol, "size": 7, "color": colour})
            for name, colour, symbol in styles
        ]  # fmt: skip
        return View(
            plots.panel(f"{len(after)} of the features", features, curves.x_axis(), height=240),
            plots.panel(
                "Distance moved",
                [*distances, _ring(M, run.distance)],
                plots.axis("width M", (11.2, 1410), type="log", tickvals=WIDE),
                plots.axis("", (0.025, 4), type="log", tickvals=[0.03, 0.1, 0.3, 1, 3]),
                height=240,
            ),
            readout=f"A typical unit's (w, β) moves by {number(run.distance)}. "
            f"The fit's MSE is {number(run.mse)}, and the linearised network is "
            f"{percent(run.nonlinearity)} away from it.",
        )

    return Interactive(
        draw,
        [
            Slider("M", "Width M", WIDE, start=WIDE[-1], text="{:,}".format),
            Choice("scaling", "Output scaled by", list(runs)),
        ],
        description="Some features before and after training, beside how far a unit moves against "
        "the width. With the output scaled by one over the square root of M, the distance halves "
        "each time the width is quadrupled, and the widest network's features hardly change. With "
        "one over M, they move far at every width.",
    )


def _errors_by_inputs(contests: Contests, methods: Iterable[str], ring: Attributes) -> Attributes:
    inputs, ticks = list(contests), [0.001, 0.01, 0.1, 1]
    lines = [
        plots.line(inputs, [contests[P][name].mean for P in inputs], colour=colour, name=short,
                   dash=dash, mode="lines+markers",
                   marker={"symbol": symbol, "size": 8, "color": colour})
        for name in methods
        for short, colour, symbol, dash in [STYLES[name]]
    ]  # fmt: skip
    x = plots.axis("inputs P", (1.7, 120), type="log", tickvals=inputs)
    y = plots.axis("test error", (0.0004, 4), type="log", tickvals=ticks)
    return plots.panel("", [*lines, ring], x, y | {"ticktext": list(map(str, ticks))}, height=300)


def learning_pays(contests: Contests, turning: Turning) -> Interactive:
    """One network's weights turning, beside its error and its rivals' against the number of inputs.

    The rivals are those with fixed directions.
    """
    methods = list(STYLES)[:4]
    reach = 1.05 * np.linalg.norm(turning.weights, axis=2).max()
    compass = reach * np.array([[[-1, 0, 0], [1, 0, 0]], [[0, -1, 0], [0, 1, 0]]])

    def draw(step: int) -> View:
        i = SNAPSHOTS.index(step)
        tips, error = turning.weights[i], turning.errors[i]
        # Weight decay shortens them all, so the longest is always drawn the same length.
        tips = tips * reach / np.linalg.norm(tips, axis=1).max() / 1.05
        origin, tip = np.zeros(3), tips[turning.followed]
        others = np.delete(tips, turning.followed, axis=0)
        solid = [
            surfaces.level_plane(0, reach, color=FAINT, opacity=0.45),
            plane.strokes(compass, 3, colour=MUTED, width=2),
            surfaces.words(0.9 * compass[:, 1] + [0, 0, 0.1 * reach], ["u", "v"]),
            plane.strokes((np.array([origin, one]) for one in others), 3, colour=TEAL, width=3),
            plots.points(*others.T, colour=TEAL, size=2, uid="tips"),
            plots.points(*tip[:, None], colour=GOLD, size=5),
            plots.line(*np.transpose([origin, tip * [1, 1, 0], tip]), colour=GOLD, width=3),
            plots.line(*np.transpose([origin, tip]), colour=GOLD, width=12),
        ]
        heights, eye = (-0.02 * reach, reach), (0.45, -1.1, 0.42)
        sticks = surfaces.landscape("Each unit's weights", solid, heights, eye, reach, 0.5, 300)
        sticks["layout"]["scene"]["camera"]["center"]["z"] = -0.16
        return View(
            sticks,
            _errors_by_inputs(contests, methods, _ring(turning.P, error)),
            readout=f"{percent(turning.share_in_plane[i])} of the squared weight is in the plane. "
            f"Test error {number(error)}.",
        )

    return Interactive(
        draw,
        [Slider("step", "Step", SNAPSHOTS, start=SNAPSHOTS[-1])],
        description="Each unit's weight vector as a stick over the plane of the two directions "
        "that matter. At first the sticks stand nearly upright. Training lays them down in "
        "the plane. Beside them is test error against the number of inputs: it climbs fast for "
        "trees, random features and the fixed kernel, and stays far lower for the network.",
        stages=[{"step": SNAPSHOTS[i]} for i in (0, 5, 9, -1)],
    )


def distance_learned(contests: Contests, stretching: Stretching) -> Interactive:
    """A kernel's distance closing in on that in the plane, beside all six methods' errors."""
    rounds = range(len(stretching.errors))
    ends = (0, 1.05 * max(stretching.in_plane.max(), stretching.measured.max()))

    def draw(done: int) -> View:
        measured, error = stretching.measured[done], stretching.errors[done]
        pairs = [
            plots.line(ends, ends, colour=FAINT),
            plots.points(stretching.in_plane, measured, colour=PURPLE, size=6, uid="pairs"),
        ]
        x, y = (plots.axis(name, ends) for name in ("distance in the plane", "kernel's distance"))
        correlation = np.corrcoef(stretching.in_plane, measured)[0, 1]
        return View(
            plots.panel("Pairs of samples", pairs, x, y, height=300),
            _errors_by_inputs(contests, STYLES, _ring(stretching.P, error)),
            readout=f"The two distances have a correlation of {correlation:.2f}. "
            f"Test error {number(error)}.",
        )

    return Interactive(
        draw,
        [Slider("done", "Round", rounds, start=rounds[-1])],
        description="For pairs of samples, the distance that the kernel uses against their "
        "distance in the plane that matters. In round 0 the two are hardly related, and after "
        "two rounds they are nearly equal. Beside them is test error against the number of "
        "inputs. The learned kernel stays close to the network, far below the fixed methods, and "
        "with many inputs projection pursuit is lowest of all.",
        stages=[{"done": done} for done in (0, 1, rounds[-1])],
        columns=(2, 3),
    )
