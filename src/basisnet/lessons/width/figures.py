"""What more units buy: a closer fit to any curve, and the power to learn wrong labels."""

import numpy as np

from basisnet.datasets import PLANE
from basisnet.figures import plane, plots
from basisnet.figures.interactive import Interactive, Slider, Toggle, View, still
from basisnet.figures.palette import BLUE, GOLD, MUTED, PURPLE, RED, TEAL, translucent
from basisnet.figures.plots import Attributes
from basisnet.figures.text import number, percent
from basisnet.lessons.common.caching import cached_figure
from basisnet.lessons.width.experiments import DESCENT_SAMPLES, ErrorCurves, Hinges, WidthSweep
from basisnet.network import Network
from basisnet.regions import Region, linear_regions
from basisnet.site.cache import cached


def target_curve(result: Hinges) -> Interactive:
    curve = plots.line(result.x, result.f, width=3.5)
    panel = plots.panel("", [curve], plots.axis("x"), plots.axis("f(x)", dtick=0.5))
    return still(panel, description="A smooth curve with two bumps, the second taller.")


def closing_hinges(result: Hinges) -> Interactive:
    def draw(width: int) -> View:
        net = result.networks[width]
        knots, c = np.append(-net.biases[0], np.pi), net.weights[1][:, 0]
        hinges = np.array(
            [
                [[-np.pi, 0], [k, 0], [np.pi, w * (np.pi - k)]]
                for k, w in zip(knots, c, strict=False)
            ]
        )
        thickness = 2.5 if width <= 16 else 1.2
        terms = [
            plane.strokes(hinges[c > 0], colour=BLUE, width=thickness, name="c > 0"),
            plane.strokes(hinges[c <= 0], colour=RED, width=thickness, name="c < 0"),
        ]
        fit = [
            plots.line(result.x, result.f, width=2, name="f"),
            plots.line(knots, net(knots), colour=TEAL, width=3.5, name="network"),
            plots.points(knots, net(knots), colour=TEAL, size=9 if width <= 16 else 5),
        ]
        x = plots.axis("x", (-3.25, 3.25))
        return View(
            plots.panel("The hinges", terms, x, plots.axis("", (-2.5, 2.5))),
            plots.panel("Their sum", fit, x, plots.axis("", (-0.08, 1.08), dtick=0.5)),
            readout=f"Largest error: {number(result.largest_error(width))}.",
        )

    return Interactive(
        draw,
        [Slider("width", "Width M", result.networks, start=16)],
        description="ReLU hinges at equally spaced points, and their sum, which joins points of a "
        "two-bump curve with straight lines. As hinges are added, the sum closes in on the curve.",
        stages=[{"width": width} for width in (4, 8, 16, 32, 64)],
        columns=(2, 3),
    )


@cached_figure
def boundary_and_errors(free: WidthSweep, penalised: WidthSweep) -> Interactive:
    run, widths = free.errors.typical_run, free.errors.widths
    data = free.samples[run]

    def draw(width: int, penalty: bool) -> View:
        sweep = penalised if penalty else free
        regions = regions_in_plane(sweep.networks[run][widths.index(width)])
        here = plots.line([width, width], [0, 1], colour=translucent(GOLD, 0.45), width=8)
        return View(
            plane.plane_panel(
                "One typical run", plane.classified(regions, data.X, data.y, 5), labels=None
            ),
            _error_panel(sweep.errors, [here], "width M", widths, 0.52),
            readout=f"Median error: train {percent(sweep.errors.median_train(width), 1)}, "
            f"test {percent(sweep.errors.median_test(width), 1)}.",
        )

    return Interactive(
        draw,
        [Slider("width", "Width M", widths, start=widths[-1]), Toggle("penalty", "Penalty")],
        description="Circles with some wrong labels, beside error against width. Two units cannot "
        "close the boundary, eight ignore the wrong labels, and the widest network reaches out "
        "to each one. Training error falls to zero while test error makes a U. With a penalty on "
        "the weights, test error stays low.",
        stages=[
            {"width": 2},
            {"width": 8},
            {"width": widths[-1], "penalty": True},
            {"penalty": False},
        ],
    )


def two_descents(free: ErrorCurves, penalised: ErrorCurves) -> Interactive:
    N, widest = DESCENT_SAMPLES, free.widths[-1]

    def draw(penalty: bool) -> View:
        errors = penalised if penalty else free
        threshold = plots.line([N, N], [0, 1], colour=MUTED, width=1, dash="dot")
        panel = _error_panel(errors, [threshold], "random features M", (10, 25, N, 250, widest), 1)
        panel["layout"]["annotations"] = [
            plots.label(np.log10(N), 0.96, " M = N", MUTED, xanchor="left")
        ]
        medians = ", ".join(f"{percent(errors.median_test(M))} at {M:,}" for M in (25, N, widest))
        return View(panel, readout=f"Median test error: {medians}.")

    return Interactive(
        draw,
        [Toggle("penalty", "Ridge penalty")],
        description="Error on digits against the number of random features. Test error falls, "
        "climbs to a sharp peak where there are as many features as samples, and falls again. "
        "With a ridge penalty there is no peak.",
        stages=[{"penalty": True}, {"penalty": False}],
    )


def _error_panel(
    errors: ErrorCurves, behind: list[Attributes], label: str, ticks: tuple[int, ...], top: float
) -> Attributes:
    """The median of the runs as a line, in a band from the best to the worst."""
    M = np.array(errors.widths)
    traces = list(behind)
    for name, runs, colour, dash in (
        ("train", errors.train, MUTED, "dash"),
        ("test", errors.test, PURPLE, "solid"),
    ):
        band = np.column_stack([[*M, *M[::-1]], [*runs.min(axis=1), *runs.max(axis=1)[::-1]]])
        traces.append(plane.tinted([band], colour))
        traces.append(
            plots.line(M, np.median(runs, axis=1), colour=colour, width=3, dash=dash, name=name)
        )
    return plots.panel(
        f"Error: median, range of {errors.test.shape[1]} runs",
        traces,
        plots.axis(label, (M[0] / 1.15, M[-1] * 1.15), type="log", tickvals=ticks),
        plots.axis("", (-0.02 * top, top), tickformat=".0%", nticks=6),
        height=320,
    )


@cached
def regions_in_plane(net: Network) -> list[Region]:
    """For wide networks, whose regions take seconds to find."""
    return linear_regions(net, PLANE)
