"""Figures on linear separability: what to aim for, when it can be had, and what it is worth."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from basisnet._arrays import Array
from basisnet.activations import sigmoid
from basisnet.figures import plane, plots, surfaces
from basisnet.figures.interactive import Choice, Interactive, Slider, View, still
from basisnet.figures.palette import FAINT, GOLD, INK, MUTED, PURPLE, TEAL
from basisnet.figures.plots import Attributes
from basisnet.figures.text import as_html, number, percent
from basisnet.lessons.common.caching import cached_figure
from basisnet.lessons.common.two_classes import PlaneSplit
from basisnet.lessons.separability.experiments import (
    Labellings,
    Memorisation,
    RadialLift,
    TwoProjections,
    WeightSweep,
)
from basisnet.lessons.separability.lifts import n_polynomial_features, radial_lift
from basisnet.network import Network
from basisnet.regions import class_polygons, linear_regions

CELL = ((-1.25, 1.25), (-1.25, 1.25))
OBLIQUE = np.array([[0.95, 0], [0.35, 0.7], [0, 0.55]])  # how a solid is drawn on the page


def two_classes(data: PlaneSplit, description: str) -> Interactive:
    """Just the points."""
    panel = plane.plane_panel("", plane.class_points(data.X, data.y))
    return still(panel, description=description)


def two_projections(result: TwoProjections) -> Interactive:
    data = result.data
    jitter = np.random.default_rng(0).permutation(np.linspace(-1, 1, len(data.y)))

    def draw(aim: str) -> View:
        kept = result.pca if aim == "reconstruction" else result.task
        position = data.X @ kept.direction
        shadows = np.outer(position, kept.direction)
        inputs = [
            plane.strokes(np.stack([data.X, shadows], axis=1)[:60], colour=MUTED, width=0.4),
            *plane.class_points(data.X, data.y, 6),
            plots.line(*np.outer(kept.direction, [-3, 3]), colour=TEAL, width=4, name="kept"),
        ]
        return View(
            plane.plane_panel("Two coordinates", inputs),
            plots.panel(
                "One coordinate (height is only to spread the points)",
                plane.class_points(np.column_stack([position, jitter]), data.y, 6),
                plots.axis("position along the line", (-1.7, 1.7)),
                plots.axis("", (-1.6, 1.6), visible=False),
                height=320,
            ),
            readout=f"Variance kept: {percent(kept.variance_kept)}. "
            f"Test accuracy: {percent(kept.test_accuracy)}.",
        )

    aims = {"PCA": "reconstruction", "cross-entropy": "labels"}
    return Interactive(
        draw,
        [Choice("aim", "Line chosen by", aims, start="labels")],
        description="Two long, thin classes side by side, projected onto a line. PCA's line runs "
        "along them, and the classes land on top of each other. The line trained on the labels "
        "runs across them, and they land apart.",
        stages=[{"aim": "reconstruction"}, {"aim": "labels"}],
    )


def growing_weight(separable: WeightSweep, overlapping: WeightSweep) -> Interactive:
    x = np.linspace(-2.2, 2.2, 221)
    sweeps = {"separable": separable, "overlapping": overlapping}

    def draw(classes: str, step: int) -> View:
        sweep = sweeps[classes]
        c, E = sweep.weights[step], sweep.losses[step]
        fit = [
            plots.line(x, sigmoid(c * x), colour=TEAL, width=3, uid="sigmoid"),
            *plane.class_points(np.column_stack([sweep.x, sweep.y]), sweep.y, 9),
        ]
        losses = [
            plots.line(sweep.weights, sweep.losses, colour=PURPLE, width=3),
            plots.points([c], [E], colour=GOLD, size=13),
        ]
        weights = plots.axis("weight c", type="log", tickvals=[0.25, 1, 4, 16])
        return View(
            plots.panel("p = σ(cx)", fit, plots.axis("x"), plots.axis("", (-0.1, 1.1), dtick=0.5)),
            plots.panel("Cross-entropy", losses, weights, plots.axis("", (-0.05, 1.8), dtick=0.5)),
            readout=f"The loss is {number(E)}.",
        )

    last, best = len(separable.weights) - 1, int(overlapping.losses.argmin())
    return Interactive(
        draw,
        [
            Choice("classes", "Classes", list(sweeps)),
            Slider("step", "Weight c", range(last + 1), 8, lambda i: number(separable.weights[i])),
        ],
        description="Logistic regression on a line, beside its loss. With a gap between the "
        "classes, the loss keeps falling as the weight grows and the sigmoid becomes a step. With "
        "overlapping classes, the loss has a lowest point and then rises.",
        stages=[
            {"classes": "overlapping", "step": best},
            {"step": last},
            {"classes": "separable", "step": 4},
            {"step": 8},
            {"step": last},
        ],
    )


def point_sets(sets: Mapping[str, Labellings]) -> Interactive:
    panels = [
        plane.plane_panel("", [plots.points(*s.points.T, size=20)], CELL, None, height=160)
        for s in sets.values()
    ]
    return still(*panels, description=f"Sets of uncoloured points: {', '.join(sets)}.")


def labellings(sets: Mapping[str, Labellings]) -> Interactive:
    def draw(shape: str) -> View:
        result = sets[shape]
        cells = [
            _labelling_cell(result.points, y, split)
            for y, split in zip(result.labels, result.planes, strict=True)
        ]
        half = len(cells) // 2
        N, P = result.points.shape
        return View(
            *(plane.tiled("", part, half // 2, 1.25, 190) for part in (cells[:half], cells[half:])),
            readout=f"{N} points in {P}-D: {result.n_split} of {len(cells)} can be split.",
        )

    return Interactive(
        draw,
        [Choice("shape", "Points", list(sets), start="tetrahedron")],
        description="Every way to label a few points, each with a line or plane that splits it, or "
        "crossed out if there is none. "
        + " ".join(f"The {k}: {s.n_split} of {len(s.labels)}." for k, s in sets.items()),
        stages=[{"shape": shape} for shape in sets],
    )


def _labelling_cell(points: Array, y: Array, split: Network | None) -> list[Attributes]:
    frame = 1.25 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    cuts, edges = [], []
    if points.shape[1] == 3:
        cut = surfaces.cross_section(split, points) @ OBLIQUE if split else np.empty((0, 2))
        points = points @ OBLIQUE - [0, 0.25]
        cuts, edges = [np.vstack([cut, cut[:1]]) - [0, 0.25]], list(combinations(points, 2))
    elif split:
        cuts = plane.boundary_paths(linear_regions(split, CELL))
    cross = [] if split else [0.13 * frame[ends] + [0, -0.95] for ends in ([0, 2], [1, 3])]
    return [
        plane.strokes([frame], colour=FAINT, width=1.5),
        plane.tinted([] if split else [frame], GOLD, 0.25, uid="impossible"),
        plane.strokes(map(np.array, edges), colour=MUTED, width=1),
        plane.tinted(cuts, TEAL, 0.3),
        plane.strokes(cuts, colour=TEAL, width=2.5),
        plane.strokes(cross, colour=INK, width=2.5),
        *plane.class_points(points, y, 11),
    ]


@cached_figure
def memorised(result: Memorisation) -> Interactive:
    data, box = result.data, ((-1.8, 1.8), (-1.8, 1.8))
    # The nearest known point xᵢ is the one with the largest 2 xᵢ·x − |xᵢ|², which is linear in x.
    nearest = Network([2 * data.X.T], [-(data.X**2).sum(axis=1)])
    cells = class_polygons(linear_regions(nearest, box))
    patchwork = [
        plane.tinted([cell for i, cell in cells if data.y[i] == label], colour)
        for label, colour in enumerate(plane.CLASS_COLOURS)
    ]
    walls = plane.strokes((np.vstack([c, c[:1]]) for _, c in cells), colour=MUTED, width=0.4)

    def title(name: str, accuracies: tuple[float, float]) -> str:
        return f"{name}: train {percent(accuracies[0])}, test {percent(accuracies[1])}"

    return still(
        plane.plane_panel(
            title("A line", result.line_accuracy),
            plane.classified(linear_regions(result.line, box), data.X, data.y),
            box,
            None,
        ),
        plane.plane_panel(
            title("An axis each", result.own_axis_accuracy),
            [*patchwork, walls, *plane.class_points(data.X, data.y, 6)],
            box,
            None,
        ),
        description="Two overlapping classes. A straight boundary gets some training points wrong. "
        "Giving each point its own axis makes a patchwork that gets them all right, and does worse "
        "on new points.",
    )


def lifted_circles(result: RadialLift) -> Interactive:
    data = result.data
    lifted = radial_lift(data.X)
    angle = np.linspace(0, 2 * np.pi, 49)
    ring = np.column_stack([np.cos(angle), np.sin(angle)])
    radii = np.linspace(0, 1.25, 11)
    bowl = [r * ring for r in radii[2::2]] + [np.outer(radii, spoke) for spoke in ring[:-1:4]]
    boundary = np.sqrt(result.level) * ring

    def draw(step: int) -> View:
        stretch, cutting = np.array([1, 1, min(step / 10, 1)]), step > 10
        solid = [
            plane.strokes((radial_lift(wire) * stretch for wire in bowl), 3, colour=FAINT, width=3),
            *surfaces.levels({0: ""}),
            *plane.class_points(lifted * stretch, data.y, 3.5),
            surfaces.level_plane(
                result.level, opacity=0.3, color=TEAL, visible=cutting, uid="plane"
            ),
            plots.line(*radial_lift(boundary).T, width=7, visible=cutting),
        ]
        above = [
            *plane.class_points(data.X, data.y, 6),
            plots.line(*boundary.T, width=3, visible=cutting, uid="boundary"),
        ]
        heights = lifted[:, 2] * stretch[2]
        readout = (
            f"The plane at height {number(result.level)} splits them. From above, it is a circle."
            if cutting
            else f"Mean height: inner circle {heights[data.y == 1].mean():.2f}, "
            f"outer circle {heights[data.y == 0].mean():.2f}."
        )
        return View(
            surfaces.landscape("Height x₁² + x₂²", solid, (-0.03, 1.6), (0.25, -1.55, 0.3)),
            plane.plane_panel("From above", above),
            readout=readout,
        )

    def step_name(step: int) -> str:
        return "and cut" if step > 10 else percent(step / 10)

    return Interactive(
        draw,
        [Slider("step", "Lift", range(12), start=11, text=step_name)],
        description="Two concentric circles rise onto a bowl, each point by its squared distance "
        "from the centre. The outer circle rises further, and a level plane passes between the "
        "two. Seen from above, the plane meets the bowl in a circle.",
        stages=[{"step": step} for step in (0, 4, 10, 11)],
        columns=(3, 2),
    )


def polynomial_cost(spirals: PlaneSplit, degree: int) -> Interactive:
    """The spirals, beside how many features their degree of polynomial takes."""
    dimensions = (2, 10, 100, 1000)
    counts = [n_polynomial_features(P, degree) for P in dimensions]
    texts = [f"{n:,}" if n < 10**6 else as_html(number(n)) for n in counts]
    bars = plots.bars(
        [f"{P:,}" for P in dimensions],
        np.array(counts, dtype=float),
        PURPLE,
        text=texts,
        textposition="outside",
        textfont={"size": 16},
    )
    return still(
        plane.plane_panel(
            f"These need degree {degree}", plane.class_points(spirals.X, spirals.y, 6)
        ),
        plots.panel(
            f"Polynomial features up to degree {degree}",
            [bars],
            plots.axis("input coordinates P", type="category"),
            plots.axis("log scale", (1, 300.0 * counts[-1]), type="log", dtick=6),
            height=320,
        ),
        description=f"Two spirals, which polynomials of degree {degree} can split, and a bar chart "
        f"of how many features that takes: {counts[0]} with two inputs, {number(counts[-1])} with "
        "a thousand.",
    )
