"""Figures of the clock network: its answers, its units, and how they vote."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from basisnet._arrays import Array
from basisnet.figures import plane, plots
from basisnet.figures.interactive import Choice, Interactive, Slider, View
from basisnet.figures.palette import FAINT, GOLD, MUTED, PURPLE, TEAL, translucent
from basisnet.figures.plots import Attributes
from basisnet.figures.text import percent
from basisnet.lessons.clock import waves
from basisnet.lessons.clock.experiments import Run
from basisnet.lessons.common.caching import cached_figure

SHOWN = (0, 10, 20, 30, 50, 80, 100, 130, 160, 200, 250, 300, 400, 600, 800)
HEIGHT = 290
RING: Attributes = {"symbol": "circle-open", "size": 15, "marker": {"line": {"width": 2}}}


def _steps(run: Run, start: int | None = None, play: bool = True) -> Slider:
    last = max(run.history)
    steps = [*(step for step in SHOWN if step < last), last]
    return Slider("step", "Step", steps, start=last if start is None else start, play=play)


def _table(run: Run, step: int, delete: str) -> Attributes:
    answers, hours = run.answers(step, delete), len(run.table)
    right = answers == run.table
    shades = {"colorscale": [[0, translucent(TEAL, 0.04)], [1, translucent(TEAL, 0.75)]]}
    (a, b), (wrong_a, wrong_b) = np.nonzero(~run.known & right), np.nonzero(~run.known & ~right)
    traces = [
        plots.heatmap(answers, zmin=0, zmax=hours - 1, **shades),  # type: ignore[arg-type]
        plots.points(wrong_b, wrong_a, name="test pair, wrong", symbol="x", size=7),
        plots.points(b, a, name="right", size=3.5),
    ]
    edges = (-0.5, hours - 0.5)
    x, y = plots.axis("b", edges, dtick=5), plots.axis("a", edges[::-1], dtick=5)
    return plots.panel("Its answers", traces, x, y, height=HEIGHT, equal=True)


def _accuracy(run: Run, lines: Sequence[Attributes], step: int, test: float) -> Attributes:
    return plots.panel(
        "Accuracy",
        [*lines, plots.points([step], [test], uid="here", **RING)],
        plots.axis("step", np.array([-0.04, 1.04]) * max(run.history)),
        plots.axis("", (-0.05, 1.06), tickformat=".0%"),
        height=HEIGHT,
    )


def table_filling(run: Run) -> Interactive:
    """The network's table of answers, beside both accuracies, through training."""
    steps = list(run.history)
    train, test = ([of(s) for s in steps] for of in (run.train_accuracy, run.test_accuracy))
    lines = [
        plots.line(steps, train, colour=MUTED, name="training pairs", dash="dash"),
        plots.line(steps, test, colour=TEAL, name="test pairs", width=3),
    ]

    def draw(step: int) -> View:
        i = steps.index(step)
        return View(
            _table(run, step, "Nothing"),
            _accuracy(run, lines, step, test[i]),
            readout=f"Right on {percent(train[i])} of the training pairs, "
            f"and {percent(test[i])} of the test pairs.",
        )

    return Interactive(
        draw,
        [_steps(run, start=80)],
        description="The network's answers as a shaded table, beside its accuracy through "
        "training. The training pairs are soon all right, while nearly every test pair is wrong. "
        "Hundreds of steps later the test pairs are right too, and the table has clean stripes.",
        stages=[{"step": step} for step in (0, 80, 200, max(steps))],
    )


@cached_figure
def deleting(run: Run) -> Interactive:
    """The same table, after a part of every unit's weights is deleted."""
    steps = list(run.history)

    @cache
    def test(delete: str) -> list[float]:
        return [run.test_accuracy(step, delete) for step in steps]

    def draw(delete: str, step: int) -> View:
        lines = [
            plots.line(steps, test("Nothing"), colour=TEAL, name="as trained", width=3),
            plots.line(steps, test(delete), colour=PURPLE, name="after deleting", dash="dash"),
        ]
        before, after = (test(one)[steps.index(step)] for one in ("Nothing", delete))
        return View(
            _table(run, step, delete),
            _accuracy(run, lines, step, after),
            readout=f"Test accuracy: {percent(before)} as trained, "
            f"{percent(after)} after deleting.",
        )

    return Interactive(
        draw,
        [
            Choice("delete", "Delete", list(waves.EDITS), start="All but the wave"),
            _steps(run, start=50, play=False),
        ],
        description="Test accuracy after deleting part of every unit. Without its strongest wave "
        "the network fails at every step, and without the runner-up it does not. With that wave "
        "alone it is right, long before the whole network is.",
        stages=[
            {"delete": "Nothing", "step": max(steps)},
            {"delete": "The wave"},
            {"delete": "The runner-up"},
            {"delete": "All but the wave"},
            {"step": 50},
        ],
    )


def _typical_unit(weights: Array, n: int) -> int:
    """Of the units whose frequency is nearest to n, the one of median purity."""
    distance = np.abs(waves.frequencies(weights) - n)
    [units] = np.nonzero(distance == distance.min())
    return int(units[waves.spectra(weights).max(axis=0)[units].argsort()[len(units) // 2]])


def _unit(weights: Array, j: int, x_axis: Attributes) -> tuple[Attributes, Attributes]:
    """A unit's three lists of weights, with their strongest wave; and its spectrum."""
    own, hours = weights[:, :, [j]], weights.shape[1]
    shares, [n] = waves.spectra(own)[:, 0], waves.frequencies(own)
    own = own[:, :, 0] / np.abs(own).max()
    x, rows = np.linspace(0, hours - 1, 40 + 10 * n), np.array([[5], [2.5], [0]])
    F = np.fft.rfft(own)[:, [n]] * 2 / hours
    curves = (F * np.exp(2j * np.pi * n * x / hours)).real + rows
    traces = [
        plane.strokes(
            (np.column_stack([x, y]) for y in curves.round(2)),
            colour=GOLD,
            width=1.5,
            name="strongest wave",
        ),
        plots.points(np.tile(np.arange(hours), 3), (own + rows).ravel().round(2), colour=TEAL),
    ]
    lists = ["from a", "from b", "output"]
    names = plots.axis("", (-1.4, 6.4), tickvals=rows[:, 0], ticktext=lists, zeroline=False)
    every = np.arange(1, len(shares) + 1)
    bars = plots.bars(every, shares.round(3), [GOLD if m == n else MUTED for m in every])
    return (
        plots.panel("One unit's weights", traces, x_axis, names, height=HEIGHT),
        plots.panel(
            "Its share of power",
            [bars],
            plots.axis("frequency n", dtick=2, tick0=1),
            plots.axis("", (0, 1), tickformat=".0%"),
            height=HEIGHT,
        ),
    )


def _purity(weights: Array) -> str:
    return f"The median unit has {percent(waves.purity(weights))} of its power at one frequency."


@cached_figure
def unit_waves(run: Run) -> Interactive:
    """A few units' weights and spectra through training."""
    units = [_typical_unit(run.weights(), n) for n in (1, 2, 3, 5, 8)]
    choices = dict(zip("ABCDE", units, strict=True))

    def draw(step: int, unit: str) -> View:
        weights = run.weights(step)
        x_axis = plots.axis("number", (-0.7, len(run.table) - 0.3))
        return View(*_unit(weights, choices[unit], x_axis), readout=_purity(weights))

    return Interactive(
        draw,
        [_steps(run), Choice("unit", "Unit", list(choices), start="B")],
        description="One unit's weights against the number that each belongs to, beside their "
        "spectrum. They start as noise. They end as three waves of one frequency, and one bar of "
        "the spectrum stands far above the rest. Other units have other frequencies.",
        stages=[{"step": 0}, {"step": 80}, {"step": max(run.history)}, {"unit": "D"}],
        columns=(3, 2),
    )


def product_waves(run: Run, base: int = 5) -> Interactive:
    """A unit of the network that multiplies, with the numbers in two orders."""
    hours = len(run.table)
    orders = {
        "1, 2, 3, …": list(range(1, hours)),
        f"Powers of {base}": waves.powers_of(base, hours),
    }
    counting, powers = orders
    unit = _typical_unit(run.weights()[:, orders[powers]], 2)

    def draw(order: str) -> View:
        numbers, weights = orders[order], run.weights()[:, orders[order]]
        ticks = {"tickvals": list(range(0, hours - 1, 3)), "ticktext": list(map(str, numbers[::3]))}
        x_axis = plots.axis("number", (-0.7, hours - 1.3), **ticks)
        return View(*_unit(weights, unit, x_axis), readout=_purity(weights))

    return Interactive(
        draw,
        [Choice("order", "Order of the numbers", list(orders), start=powers)],
        description="A unit of a network that multiplies. In counting order its weights look like "
        f"noise. With the numbers listed as powers of {base}, the same weights are clean waves.",
        stages=[{"order": counting}, {"order": powers}],
        columns=(3, 2),
    )


def _spread(places: Array, gap: float) -> Array:
    """Points in the complex plane, pushed apart until they are about `gap` from each other."""
    for _ in range(50):
        between = places[:, None] - places
        overlap = np.maximum(0, gap - np.abs(between)) * (between != 0)
        places = places + (overlap * np.exp(1j * np.angle(between))).sum(axis=1) / 2
    return places


def _clock_face(weights: Array, n: int, answer: int) -> Attributes:
    """The first number's weights in the units of frequency n, on their top two components."""
    own = weights[0][:, waves.frequencies(weights) == n]
    places = np.linalg.svd(own - own.mean(axis=0)).U[:, :2] @ [1, 1j] * np.sqrt(len(own) / 2)
    # Turn 0 to the top, and count clockwise.
    places *= np.exp(-1j * np.angle(places[0]))
    places = places.imag * np.sign(places[1].imag) + 1j * places.real
    labels = _spread(places + 0.2 * places / np.abs(places), gap=0.26)
    x, y, numbers = labels.real, labels.imag, list(map(str, range(len(places))))
    traces = [
        plots.line(
            places.real[:4], places.imag[:4], colour=translucent(TEAL, 0.45), name="0, 1, 2, 3"
        ),
        plots.points(places.real, places.imag, colour=TEAL, size=5, uid="places"),
        plots.points(x[[answer]], y[[answer]], colour=translucent(GOLD, 0.4), size=22),
        plots.points(x, y, mode="text", text=numbers, textfont={"size": 13}, uid="numbers"),
    ]
    reach = max(1.45, 0.12 + np.abs([x, y]).max())
    bare = plots.axis("", (-reach, reach), visible=False)
    return plots.panel(f"The clock of frequency {n}", traces, bare, bare, height=HEIGHT, equal=True)


def votes(run: Run) -> Interactive:
    """The scores for one test pair, as the units of each frequency are added in."""
    weights, hours = run.weights(), len(run.table)
    pairs = np.argwhere(~run.known)
    a, b = pairs[np.abs(pairs - [0.75 * hours, 0.6 * hours]).sum(axis=1).argmin()]
    answer, k, own = run.table[a, b], np.arange(hours), waves.frequencies(weights)
    by_unit = (weights[0, a] + weights[1, b]) ** 2 * weights[2]
    present = np.unique(own).tolist()
    parts = np.array([by_unit[:, own == n].sum(axis=1) for n in present])
    parts -= parts.mean(axis=1, keepdims=True)  # which the softmax does not notice
    totals = parts.cumsum(axis=0)
    limits = 1.1 * min(totals.min(), parts.min()), 1.1 * totals.max()

    def draw(n: int) -> View:
        i = present.index(n)
        colours = [GOLD if one == answer else FAINT for one in k]
        traces = [
            plots.bars(k, totals[i], colours, uid="total"),
            plots.line(k, parts[i], colour=TEAL, name=f"n = {n} alone"),
            plots.points(k, totals[-1], colour=MUTED, symbol="circle-open", name="in the end"),
        ]
        return View(
            _clock_face(weights, n, answer),
            plots.panel(
                "Scores so far",
                traces,
                plots.axis("answer k", dtick=2),
                plots.axis("", limits),
                height=HEIGHT,
            ),
            readout=f"For a = {a} and b = {b}, the answer is {answer}. "
            f"The highest score so far is for {totals[i].argmax()}.",
        )

    return Interactive(
        draw,
        [Slider("n", "Frequency n", present, start=present[0], play=True)],
        description="The units of one frequency place the numbers round a circle, like a clock "
        "face. Beside it, the units of each frequency add a wave to the scores. The waves all have "
        "a crest near the right answer, so their sum grows to a single peak there.",
        stages=[{"n": present[i]} for i in (0, 1, 2, -1)],
        columns=(1, 1.15),
    )
