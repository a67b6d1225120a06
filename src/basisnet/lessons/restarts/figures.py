"""The boundaries that different random starts find, and the share that succeed."""

from collections.abc import Mapping

import numpy as np

from basisnet.datasets import PLANE
from basisnet.figures import plane, plots
from basisnet.figures.interactive import Interactive, Slider, View
from basisnet.figures.palette import GOLD, INK, MUTED, PURPLE, TEAL
from basisnet.figures.plots import Attributes
from basisnet.lessons.common.caching import cached_figure
from basisnet.lessons.restarts.experiments import SOLVED, Restarts
from basisnet.regions import linear_regions

SHOWN = 9
STYLES = {
    "xor": ("XOR", PURPLE, "diamond", 0.97),
    "circles": ("circles", TEAL, "circle", 1.03),
    "spirals": ("spirals", MUTED, "square", 1),
}


@cached_figure
def success_rates(runs: Mapping[str, Mapping[int, Restarts]]) -> Interactive:
    """The first few runs on the circles, beside every pattern's rate of success by width."""
    curves = [_rate_curve(pattern, by_width) for pattern, by_width in runs.items()]
    widths = sorted({width for by_width in runs.values() for width in by_width})

    def draw(width: int) -> View:
        these = runs["circles"][width]
        shown = min(SHOWN, len(these.networks))
        here = plots.points(
            [width * STYLES["circles"][3]],
            [these.rate],
            colour=GOLD,
            size=22,
            symbol="circle-open",
            marker={"line": {"width": 3}},
        )
        return View(
            plane.tiled(
                f"The first {shown} runs", [_cell(these, i) for i in range(shown)], 3, 1.5, 320
            ),
            plots.panel(
                "Runs that succeed",
                [*curves, here],
                plots.axis("width M", (1.7, 75), type="log", tickvals=widths),
                plots.axis("", (-0.06, 1.06), tickformat=".0%", dtick=0.25, showgrid=True),
                height=320,
            ),
            readout=f"With {width} units, {these.n_solved} of {len(these.networks)} runs on the "
            "circles succeed.",
        )

    return Interactive(
        draw,
        [Slider("width", "Width M", runs["circles"], start=3)],
        description="Boundaries from several random starts on the circles, with the failures "
        "crossed, beside the share of runs that succeed against width. On XOR, circles and spirals "
        "alike, the narrowest network that can succeed often fails, and a wider one seldom does.",
        stages=[{"width": width} for width in (8, 4, 3)],
        columns=(2, 3),
    )


def _rate_curve(pattern: str, by_width: Mapping[int, Restarts]) -> Attributes:
    name, colour, symbol, nudge = STYLES[pattern]
    rates = np.array([runs.rate for runs in by_width.values()])
    low, high = np.transpose([runs.interval for runs in by_width.values()])
    return plots.points(
        nudge * np.array(list(by_width)),
        rates,
        colour=colour,
        name=name,
        size=10,
        symbol=symbol,
        mode="markers+lines",
        line={"color": colour, "width": 2.5},
        error_y={
            "array": high - rates,
            "arrayminus": rates - low,
            "width": 0,
            "thickness": 1.5,
            "color": colour,
        },
    )


def _cell(runs: Restarts, index: int) -> list[Attributes]:
    regions = linear_regions(runs.networks[index], PLANE)
    cross = 1.15 + 0.2 * np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]])
    failed = runs.test_accuracies[index] < SOLVED
    return [
        *plane.class_areas(regions),
        *plane.class_points(runs.data.X[:80], runs.data.y[:80], 3),
        plane.boundary_line(regions, 2),
        plane.strokes(cross if failed else [], colour=INK, width=3, uid="failed"),
    ]
