"""Figures of one hidden layer on one input: its features, their weights and their sum."""

import numpy as np

from basisnet.figures import plots
from basisnet.figures.interactive import Choice, Interactive, Slider, View, still
from basisnet.figures.palette import FAINT, GOLD, INK, MUTED, PAPER, PURPLE, TEAL, translucent
from basisnet.figures.plane import strokes
from basisnet.figures.plots import Attributes
from basisnet.figures.text import number
from basisnet.lessons.common import curves
from basisnet.lessons.common.caching import cached_figure
from basisnet.lessons.learned_bases.experiments import WIDTHS, Snapshots, ThreeBases
from basisnet.network import Network


@cached_figure
def fitted_twice(result: ThreeBases, waves: int = 12, steps: int = 4) -> Interactive:
    def terms_and_sum(title: str, net: Network, term: str) -> Attributes:
        weighted = net.features(curves.X) * net.weights[1].T
        traces = [
            plots.line(curves.X, column, colour=MUTED, width=1, name=None if j else term)
            for j, column in enumerate(weighted.T)
        ]
        traces += [plots.line(curves.X, net(curves.X), colour=TEAL, width=3.5, name="fit")]
        y = plots.axis("", curves.limits_for(result.target(curves.X), (-0.75, 1.15)))
        return plots.panel(title, [*traces, curves.target(result.target)], curves.x_axis(), y)

    return still(
        terms_and_sum("Series", result.fourier.typical[WIDTHS.index(waves)], f"{waves} waves"),
        terms_and_sum("Network", result.learned.typical[WIDTHS.index(steps)], f"{steps} steps"),
        description="The target has a low bump on the left and a tall one on the right. One panel "
        f"matches it with the sum of {waves} small waves. The other matches it with the sum of "
        f"{steps} smooth steps, one on each flank of each bump.",
    )


@cached_figure
def three_bases(result: ThreeBases) -> Interactive:
    kinds = {
        "Fourier": (result.fourier, PURPLE, "circle"),
        "Random": (result.random, GOLD, "square"),
        "Learned": (result.learned, TEAL, "diamond"),
    }
    widths = np.array(WIDTHS)
    fits = [net for one, *_ in kinds.values() for net in one.typical]
    limits = curves.limits_for([result.target(curves.X), *(net(curves.X) for net in fits)])
    powers = np.log10(1e-32 + np.concatenate([one.mse.ravel() for one, *_ in kinds.values()]))
    low, high = curves.limits_for(powers, (-10.3, -0.5))
    random_end, fourier_end = 1e-32 + result.random.mse[-1].max(), 1e-32 + result.fourier.mse_at(16)

    def errors(kind: str) -> list[Attributes]:
        basis, colour, symbol = kinds[kind]
        outline = np.concatenate([basis.mse.min(axis=1), basis.mse.max(axis=1)[::-1]])
        band = {"fill": "toself", "fillcolor": translucent(colour, 0.15)}
        return [
            plots.line(np.append(widths, widths[::-1]), outline, colour=colour, width=0, **band),
            plots.line(widths, basis.median_mse, colour=colour, mode="lines+markers",
                       marker={"symbol": symbol, "size": 7, "color": colour},
                       **plots.sets_control("M", range(len(widths)), kind=list(kinds).index(kind))),
        ]  # fmt: skip

    def draw(M: int, kind: str) -> View:
        basis, colour, _ = kinds[kind]
        net = basis.typical[WIDTHS.index(M)]
        H = net.features(curves.X)
        features = [
            plots.line(curves.X, H[:, min(j, M - 1)], colour=colour, width=1.4, visible=j < M)
            for j in range(WIDTHS[-1])
        ]
        race = [trace for one in kinds for trace in errors(one)]
        ring: Attributes = {"symbol": "circle-open", "size": 17, "marker": {"line": {"width": 2}}}
        race.append(plots.points([M], [basis.mse_at(M)], colour=INK, **ring))
        fitted = net.n_parameters if kind == "Learned" else M + 1
        return View(
            plots.panel("Basis functions", features, curves.x_axis(), plots.axis("", (-1.1, 1.1))),
            curves.fit_panel("Their best sum", "fit", net(curves.X), colour, limits, result.target),
            plots.panel(
                "MSE",
                race,
                plots.axis("units M", (1.2, 16.8), tickvals=[4, 8, 12, 16]),
                plots.axis("", (10**low, 10**high), type="log", dtick=3, tick0=-1),
                annotations=[
                    plots.label(
                        16.8, random_end, "Random", GOLD, xanchor="right", yanchor="bottom"
                    ),
                    plots.label(
                        16.8, 0.8 * fourier_end, "Fourier", PURPLE, xanchor="right", yanchor="top"
                    ),
                    plots.label(2, 10 ** (low + 1), "Learned", TEAL, xanchor="left"),
                ],
            ),
            readout=f"{kind} basis, {M} units, {fitted} numbers fitted: "
            f"MSE {number(basis.mse_at(M))}.",
        )

    return Interactive(
        draw,
        [
            Choice("kind", "Basis", list(kinds), start="Learned"),
            Slider("M", "Units", WIDTHS, start=4),
        ],
        description="Three panels: the basis functions, their least-squares fit to the two bumps, "
        "and the error of all three bases against the number of units. Four learned steps sit on "
        "the four flanks of the bumps and fit closely. Four waves, or four random steps, do not. "
        "From six units on, the learned basis has the lowest error and the random the highest.",
        columns=[1, 1, 1.15],
    )


def at_a_glance(snapshots: Snapshots) -> Interactive:
    units = np.arange(snapshots.networks[0].sizes[1])
    reach = 1.25 * max(np.abs(net.weights[1]).max() for net in snapshots.networks)

    def draw(step: int) -> View:
        net = snapshots.networks[step]
        H, c = net.features(curves.X), net.weights[1][:, 0]
        centres = -net.biases[0] / net.weights[0][0]
        colours = [curves.sign_colour(weight) for weight in c]
        features = [plots.line(curves.X, H[:, j], colour=colours[j], width=2.5) for j in units]
        badge: Attributes = {"bgcolor": PAPER, "bordercolor": FAINT, "borderpad": 3}
        names = [plots.label(centres[j], 0, str(j + 1), **badge) for j in units]
        fit = [
            plots.line(curves.X, net(curves.X), colour=TEAL, name="network", width=3),
            plots.points(snapshots.x, snapshots.y, colour=INK, name="data", size=5),
        ]
        error = float(np.mean((net(snapshots.x) - snapshots.y) ** 2))
        return View(
            plots.panel(
                "Learn some features",
                features,
                curves.x_axis(),
                plots.axis("", (-1.1, 1.1), dtick=1),
                annotations=names,
                height=230,
            ),
            plots.panel(
                "Give each a weight",
                [plots.bars(units + 1, c, colours)],
                plots.axis("feature", dtick=1),
                plots.axis("", (-reach, reach)),
                height=230,
            ),
            plots.panel(
                "Add them up", fit, curves.x_axis(), plots.axis("", curves.Y_LIMITS), height=230
            ),
            readout=f"Mean squared error after {step} step{'s' * (step != 1)}: {number(error)}",
        )

    steps = range(len(snapshots.networks))
    return Interactive(
        draw,
        [Slider("step", "Training step", steps, start=steps[-1], play=True)],
        description="A four-unit network in three panels: four S-shaped features, a bar for the "
        "weight of each, and their weighted sum against data with two bumps. As training goes on, "
        "the features slide to the flanks of the bumps, their weights alternate in sign, and the "
        "sum comes to follow the data.",
        columns=[1.2, 0.8, 1.2],
    )


def two_sums(waves: Network, creases: Network) -> Interactive:
    def terms_and_sum(title: str, net: Network) -> Attributes:
        x = curves.X
        terms = np.clip(net.features(x) * net.weights[-1][:, 0], -1, 1.5)  # out of view by then
        traces = [
            strokes((np.column_stack([x, term]) for term in terms.T), colour=MUTED, width=1),
            plots.line(x, net(x), colour=TEAL, width=3.5, name="sum"),
            curves.target(),
        ]
        return plots.panel(title, traces, curves.x_axis(), plots.axis("", (-0.6, 1.15), dtick=1))

    return still(
        terms_and_sum("Fourier: fixed waves", waves),
        terms_and_sum("Network: learned creases", creases),
        description="The same curve with two bumps, built twice as a sum of eight terms. On one "
        "side the terms are waves of fixed frequencies. On the other they are ramps, each starting "
        "at a crease that training has placed where the curve bends.",
    )
