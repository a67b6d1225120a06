"""Methods compared over seeds: a bar for the mean, and a dot for each run."""

from collections.abc import Mapping

import numpy as np

from basisnet._arrays import Array
from basisnet.figures import plots
from basisnet.figures.palette import INK, translucent
from basisnet.figures.plots import Attributes
from basisnet.figures.text import percent

__all__ = ["scoreboard"]


def scoreboard(
    title: str,
    scores: Mapping[str, tuple[Array, str]],
    measure: str,
    limit: float,
    height: int = 170,
) -> Attributes:
    """`scores` has, for each method, its fractions over the seeds and its colour."""
    traces, means = [], []
    for row, (runs, colour) in enumerate(scores.values()):
        bar = plots.bars(
            [runs.mean()], [row], translucent(colour, 0.35), orientation="h", width=0.7
        )
        dots = plots.points(runs, row + np.linspace(-0.22, 0.22, len(runs)), colour=colour, size=6)
        text = f"<b>{percent(runs.mean(), 1)}</b>"
        traces += [bar, dots]
        means.append(plots.label(runs.max(), row, text, INK, xanchor="left", xshift=6))
    methods = plots.axis(
        "",
        (len(scores) - 0.5, -0.5),
        tickvals=list(range(len(scores))),
        ticktext=list(scores),
        tickfont={"color": INK, "size": 14},
        ticklen=4,
        zeroline=False,
    )
    shares = plots.axis(measure, (0, limit), tickformat=".0%", nticks=6, tickangle=0)
    return plots.panel(
        title, traces, shares, methods, height=height, annotations=means, margin={"r": 26}
    )
