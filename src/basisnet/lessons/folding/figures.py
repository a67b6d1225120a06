"""From one crease to a closed boundary: a ReLU network's score, built up a unit at a time."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from basisnet._arrays import Array
from basisnet.activations import sigmoid
from basisnet.datasets import PLANE
from basisnet.figures import plane, plots, surfaces
from basisnet.figures.interactive import Interactive, Slider, Toggle, View, still
from basisnet.figures.palette import BLUE, FAINT, GOLD, INK, MUTED, RED, TEAL
from basisnet.figures.plots import Attributes
from basisnet.figures.text import number, percent
from basisnet.lessons.common.caching import cached_figure
from basisnet.lessons.common.creases import creases, only_units
from basisnet.lessons.common.two_classes import Classifier
from basisnet.network import Network
from basisnet.regions import Region, linear_regions

CONSTANT, PROBABILITY, BOUNDARY = "constant", "probability", "boundary"
BUILD_UP_HEIGHT = 255


@cached_figure
def one_crease() -> Interactive:
    """A single unit, scaled by its output weight, in 3-D and from above."""

    def draw(angle: int, offset: float, weight: float) -> View:
        unit = creases([angle], offset, weight)
        regions = linear_regions(unit, PLANE)
        w = unit.weights[0][:, 0]
        colour = BLUE if weight > 0 else RED
        sloping = [r.vertices for r in regions if r.slope.any()]
        arrow = np.outer([offset, offset + 0.5], w)
        head = {"symbol": "arrow", "angleref": "previous", "size": [0, 14], "color": INK}
        above = [
            plane.tinted(sloping, colour, 0.2 * abs(weight), uid="on"),
            plane.strokes(plane.crease_paths(regions), colour=GOLD, width=4, name="crease, z = 0"),
            plots.line(*arrow.T, width=2.5, mode="lines+markers", marker=head),
        ]
        frame = np.array([w, [-w[1], w[0]]])  # along w, and along the crease
        places = np.array([[offset + 0.3, 0.2], [offset + 0.35, -0.7], [offset - 0.35, -0.7]])
        labels = [
            plots.label(x, y, text)
            for (x, y), text in zip(places @ frame, ("<b>w</b>", "on", "off"), strict=True)
        ]
        surface = [
            surfaces.score_surface(unit, regions),
            *surfaces.levels({0: "0"}),
            _creases_on(unit, regions, 0.02, GOLD, 7),
        ]
        return View(
            surfaces.landscape("c · max(0, z)", surface, (-4.4, 4.4), (0.2, -1.4, 0.75), tall=1.15),
            plane.plane_panel("From above", above, annotations=labels),
            readout=f"w = ({_signed(w[0])}, {_signed(w[1])}), β = {_signed(-offset)}. "
            f"The on side {'rises' if weight > 0 else 'falls'} with slope {abs(weight):g}.",
        )

    return Interactive(
        draw,
        [
            Slider("angle", "Angle of w", range(0, 360, 30), text="{}°".format),
            Slider("offset", "Offset −β", [-0.8, -0.4, 0, 0.4, 0.8], start=0),
            Slider("weight", "Weight c", [-1.5, -1, -0.5, 0.5, 1, 1.5], start=1),
        ],
        description="One ReLU unit over the plane, like a sheet of paper with one fold: flat on "
        "one side of a straight crease, and a ramp on the other. The angle turns the crease, the "
        "offset slides it, and the weight tips the ramp up, in blue, or down, in red.",
        stages=[{}, {"weight": -1}, {"angle": 300}, {"offset": 0.4}],
        columns=(3, 2),
    )


@cached_figure
def build_up(fit: Classifier, description: str, every_unit: bool = True) -> Interactive:
    """Add the units one by one, then take the sigmoid, then mark the boundary.

    Without `every_unit`, the clicker skips the middle of the sum; the slider still has it.
    """
    net, data, width = fit.network, fit.data, fit.network.sizes[1]
    constant = float(net.biases[-1][0])
    terms = [only_units(net, [j], 0) for j in range(width)]
    sums = [only_units(net, range(k + 1), constant) for k in range(width)]
    flat = Network([np.zeros((2, 1))], [[constant]], "relu")
    corners = np.vstack([r.vertices for r in linear_regions(net, PLANE)])
    heights = np.concatenate([part(corners) for part in (flat, *terms, *sums)])
    clearance = 0.012 * np.ptp(heights)  # so that lines and points are not half buried
    limits = (heights.min() - clearance, heights.max() + 3 * clearance)

    def solid_panel(
        title: str, part: Network, term: bool = False, boundary: bool = False, is_left: bool = True
    ) -> Attributes:
        regions = linear_regions(part, PLANE)
        (riders,) = surfaces.raised([data.X], part, 2 * clearance)
        traces = [
            surfaces.score_surface(part, regions),
            *surfaces.levels({0: "0"}, to_come=["1"]),
            _creases_on(part, regions, clearance / 2, *((GOLD, 7) if term else (MUTED, 3))),
            *plane.class_points(riders, data.y, 2.6, visible=not term),
            _boundary_at(clearance, regions, boundary),
        ]
        return _filling(title, traces, limits, is_left)

    def draw(step: int | str) -> View:
        if step == CONSTANT:
            return View(
                solid_panel("The constant c₀", flat, term=True),
                solid_panel("The sum so far", flat, is_left=False),
                _from_above(fit, flat),
                readout=f"The score starts level, at c₀ = {number(constant)}.",
            )
        if isinstance(step, int):
            term, total = terms[step - 1], sums[step - 1]
            slope = term.weights[1][0, 0] * np.linalg.norm(term.weights[0])
            return View(
                solid_panel(f"Unit {step}, times its weight", term, term=True),
                solid_panel(
                    "The score s" if step == width else "The sum so far", total, is_left=False
                ),
                _from_above(fit, total, newest=term),
                readout=f"Unit {step} folds its side of the crease "
                f"{'up' if slope > 0 else 'down'}, with slope {number(abs(slope))}.",
            )
        marked = step == BOUNDARY
        return View(
            solid_panel("The score s", net, boundary=marked),
            _probability_panel(fit, marked),
            _from_above(fit, net, last_step=step),
            readout=f"The boundary is s = 0, where p = ½. "
            f"Test accuracy: {percent(fit.test_accuracy, 1)}."
            if marked
            else "The sigmoid squeezes the score between 0 and 1.",
        )

    def step_name(step: int | str) -> str:
        return f"add unit {step}" if isinstance(step, int) else step

    steps: list[int | str] = [CONSTANT, *range(1, width + 1), PROBABILITY, BOUNDARY]
    clicks = steps if every_unit or width <= 4 else [1, 2, 3, width, PROBABILITY, BOUNDARY]
    return Interactive(
        draw,
        [Slider("step", "Step", steps, start=BOUNDARY, text=step_name)],
        description,
        stages=[{"step": step} for step in clicks],
        columns=(3.4, 5, 2.9),
    )


def _filling(
    title: str, traces: list[Attributes], limits: Sequence[float], is_left: bool = False
) -> Attributes:
    """A 3-D panel that reaches up to its heading. The middle one is wider, and so comes closer."""
    eye = np.array([0.14, -1.6, 1.2]) * (1 if is_left else 0.87)
    panel = surfaces.landscape(title, traces, limits, eye.tolist(), height=BUILD_UP_HEIGHT)
    panel["layout"]["scene"]["camera"]["center"]["z"] = -0.14 if is_left else -0.08
    panel["layout"]["scene"]["domain"] = {"y": [0.2 * is_left, 1]}
    return panel


def _signed(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}".replace("-", "−")  # adding zero turns −0 into 0


def _creases_on(
    net: Network, regions: list[Region], clearance: float, colour: str, width: float
) -> Attributes:
    paths = surfaces.raised(plane.crease_paths(regions, whole=False), net, clearance)
    return plane.strokes(paths, 3, colour=colour, width=width, uid="creases")


def _boundary_at(height: float, regions: list[Region], visible: bool) -> Attributes:
    paths = [np.insert(path, 2, height, axis=1) for path in plane.boundary_paths(regions)]
    return plane.strokes(paths, 3, width=8, visible=visible, uid="boundary")


def _probability_panel(fit: Classifier, boundary: bool) -> Attributes:
    p = surfaces.with_sigmoid(fit.network)
    (riders,) = surfaces.raised([fit.data.X], p, 0.025)
    traces = [
        surfaces.probability_surface(p, linear_regions(p, PLANE)),
        *surfaces.levels({0.5: "", 0: "0", 1: "1"}),
        plane.strokes([], 3, colour=MUTED, width=3, uid="creases"),
        *plane.class_points(riders, fit.data.y, 2.6, visible=True),
        _boundary_at(0.52, linear_regions(fit.network, PLANE), boundary),
    ]
    return _filling("The probability σ(s)", traces, (-0.3, 1.15))


def _from_above(
    fit: Classifier, total: Network, newest: Network | None = None, last_step: str = ""
) -> Attributes:
    regions = linear_regions(total, PLANE)
    grid = np.linspace(*PLANE[0], 61)
    p = sigmoid(fit.network(np.array(list(product(grid, grid))))).reshape(len(grid), -1).T
    shaded = last_step == PROBABILITY
    new_crease = plane.crease_paths(linear_regions(newest, PLANE)) if newest else []
    traces = [
        plots.heatmap(p - 0.5, 1.6, x=grid, y=grid, zsmooth="best", visible=shaded),
        *plane.class_areas(regions, visible=not shaded),
        plane.crease_lines(regions, 1.5),
        *plane.class_points(fit.data.X, fit.data.y, 5),
        plane.strokes(new_crease, colour=GOLD, width=3.5, uid="newest"),
        plane.boundary_line(regions, visible=last_step == BOUNDARY),
    ]
    titles = {PROBABILITY: "The probability from above", BOUNDARY: "The boundary, s = 0"}
    title = titles.get(last_step, "The sum from above")
    panel = plane.plane_panel(title, traces, labels=None, height=BUILD_UP_HEIGHT, margin={"l": 2})
    panel["layout"]["yaxis"]["constraintoward"] = "top"
    return panel


@cached_figure
def hidden_space(fit: Classifier) -> Interactive:
    """The plane, carried into the space of three units: flat before the ReLU, folded after it."""
    net, data = fit.network, fit.data
    regions = linear_regions(net, ((-1.2, 1.2), (-1.2, 1.2)))
    (W, c), (beta, (c0,)) = net.weights, net.biases

    # Turn and scale the space, so that the last layer's plane is level and the inputs face front.
    upright, R = np.linalg.qr(np.column_stack([-c, W.T]))
    view = (upright * np.sign(np.diag(R)))[:, [1, 2, 0]] / np.linalg.norm(W, axis=0).mean()
    level = float(-c0 * c[:, 0] / (c**2).sum() @ view[:, 2])
    tips = 2.3 * view / np.linalg.norm(view[0])

    def draw(fold: float, cutting: bool) -> View:
        zoom = 1 + 0.9 * fold  # folding shrinks the sheet

        def carried(X: Array) -> Array:
            Z = X @ W + beta
            return zoom * np.maximum(Z, (1 - fold) * Z) @ view

        cut = cutting and fold == 1
        folds = map(carried, plane.crease_paths(regions, whole=False))
        solid = [
            surfaces.facets([carried(r.vertices) for r in regions], color=FAINT, opacity=0.3),
            plane.strokes(folds, 3, colour=MUTED, width=1.5),
            plane.strokes((np.array([np.zeros(3), tip]) for tip in tips), 3, width=3),
            surfaces.words(tips, [f"unit {j}" for j in (1, 2, 3)], textposition="top center"),
            *plane.class_points(carried(data.X), data.y, 3.6),
            surfaces.level_plane(
                zoom * level, reach=1.2, color=TEAL, opacity=0.35, visible=cutting, uid="plane"
            ),
            plane.strokes(map(carried, plane.boundary_paths(regions)), 3, width=7, visible=cut),
        ]
        inputs = [
            plane.crease_lines(linear_regions(net, PLANE), 1.5),
            *plane.class_points(data.X, data.y, 6),
            plane.boundary_line(regions, visible=cut),
        ]
        if fold < 1:
            readout = "Before the ReLU the sheet is flat." if fold == 0 else "The sheet is folding."
        elif cutting:
            readout = f"One plane cuts off the tip. Test accuracy: {percent(fit.test_accuracy, 1)}."
        else:
            readout = "The sheet is a cone, with the inner class in its tip."
        return View(
            plane.plane_panel("The inputs", inputs, labels=None),
            surfaces.landscape(
                "One axis for each unit",
                solid,
                (-0.4, 2.1),
                (0.27, -0.98, 0.15),
                reach=2.2,
                tall=0.62,
            ),
            readout=readout,
        )

    return Interactive(
        draw,
        [
            Slider("fold", "ReLU", [0, 0.2, 0.4, 0.6, 0.8, 1], start=1, text=percent),
            Toggle("cutting", "Last layer's plane", start=True),
        ],
        description="The two circles, and the same points with one axis for each of three hidden "
        "units. Before the ReLU they lie on a flat sheet. The ReLU folds it into a cone with the "
        "inner circle near the tip, and a flat plane cuts the tip off.",
        stages=[{"fold": 0, "cutting": False}, {"fold": 0.6}, {"fold": 1}, {"cutting": True}],
        columns=(2, 3),
    )


@cached_figure
def fits_side_by_side(fits: Mapping[str, Classifier], description: str) -> Interactive:
    panels = [
        plane.plane_panel(
            f"{name}: {percent(fit.test_accuracy)} right",
            plane.classified(linear_regions(fit.network, PLANE), fit.data.X, fit.data.y, 5),
            labels=None,
            height=260,
        )
        for name, fit in fits.items()
    ]
    return still(*panels, description=description)
