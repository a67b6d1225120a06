"""What the figures of functions on [−π, π] share."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from basisnet._arrays import Array
from basisnet.figures import plots
from basisnet.figures.palette import BLUE, INK, RED, TEAL
from basisnet.figures.plots import Attributes
from basisnet.targets import INTERVAL, two_bumps

X = np.linspace(*INTERVAL, 161)
Y_LIMITS = (-0.25, 1.2)


def x_axis(right: float = np.pi) -> Attributes:
    """The interval, with room up to `right` for labels."""
    ticks = {"tickvals": [-np.pi, 0, np.pi], "ticktext": ["−π", "0", "π"]}
    return plots.axis("x", (-np.pi - 0.08, right + 0.08), **ticks)


def target(f: Callable[[Array], Array] = two_bumps, x: Array = X) -> Attributes:
    """Dotted, so that it still shows where a good fit lies on top of it."""
    return plots.line(x, f(x), colour=INK, name="target", width=1.6, dash="dot")


def limits_for(heights: ArrayLike, usual: Sequence[float] = Y_LIMITS) -> tuple[float, float]:
    """The usual limits of y, widened if these heights need it."""
    y = np.asarray(heights)
    return min(usual[0], y.min() - 0.1), max(usual[1], y.max() + 0.1)


def fit_panel(
    title: str,
    name: str,
    y: Array,
    colour: str = TEAL,
    limits: Sequence[float] = Y_LIMITS,
    f: Callable[[Array], Array] = two_bumps,
    **layout: Any,
) -> Attributes:
    traces = [plots.line(X, y, colour=colour, name=name, width=3), target(f)]
    return plots.panel(title, traces, x_axis(), plots.axis("", limits), **layout)


def sign_colour(value: float) -> str:
    return BLUE if value >= 0 else RED


def sign_dash(value: float) -> str:
    return "solid" if value >= 0 else "dash"


def spread_out(heights: Array, gap: float, limits: Sequence[float]) -> Array:
    """Heights for labels: near those given, in the same order, and at least `gap` apart."""
    from scipy.optimize import isotonic_regression

    order = np.argsort(heights)
    steps = gap * np.arange(len(heights))
    low, high = limits[0] + gap / 2, limits[1] - gap / 2 - steps[-1]
    # Less the steps, heights that are far enough apart are simply heights that never fall.
    rising = isotonic_regression(heights[order] - steps).x
    return (np.clip(rising, low, high) + steps)[np.argsort(order)]
